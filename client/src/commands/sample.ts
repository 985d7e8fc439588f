import { type ExtensionContext, Uri, ViewColumn, window, workspace } from 'vscode';
import type { Recognizer } from '../notes/recognizer';
import { exists } from './saving';

const SAMPLE = 'discharge-summary.txt';

/** Opens a copy, so that the user can edit and correct it. */
export async function openSample(context: ExtensionContext, recognizer: Recognizer): Promise<void> {
  const copy = Uri.joinPath(Uri.file(context.globalStorageUri.fsPath), SAMPLE);
  if (!(await exists(copy))) {
    const original = await workspace.fs.readFile(Uri.joinPath(context.extensionUri, 'examples', SAMPLE));
    await workspace.fs.writeFile(copy, original);
  }
  const document = await workspace.openTextDocument(copy);
  await recognizer.chooseFile(document, true);
  // Beside the walkthrough, which is no text editor.
  const isBeside = window.activeTextEditor === undefined && window.tabGroups.activeTabGroup.activeTab !== undefined;
  await window.showTextDocument(document, { preview: false, viewColumn: isBeside ? ViewColumn.Beside : undefined });
}
