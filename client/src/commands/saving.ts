import { homedir } from 'node:os';
import { type TextDocument, Uri, workspace } from 'vscode';

/** The folder that a document is in, if it is in one. */
export function folderOf(document: TextDocument | undefined): Uri | undefined {
  return document && !document.isUntitled ? Uri.joinPath(document.uri, '..') : undefined;
}

/** Where a save dialog starts. */
export function startingFolder(document?: TextDocument): Uri {
  return folderOf(document) ?? workspace.workspaceFolders?.[0].uri ?? Uri.file(homedir());
}

export async function save(uri: Uri, content: string): Promise<void> {
  await workspace.fs.writeFile(uri, Buffer.from(content));
}

export function exists(uri: Uri): Thenable<boolean> {
  return workspace.fs.stat(uri).then(
    () => true,
    () => false,
  );
}
