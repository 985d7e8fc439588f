import { type Uri, window } from 'vscode';
import type { Recognizer } from '../notes/recognizer';
import { folderOf } from './saving';

export async function treatFile(recognizer: Recognizer, isNote: boolean): Promise<void> {
  const document = window.activeTextEditor?.document;
  if (document === undefined) throw new Error('Open a file first.');
  await recognizer.chooseFile(document, isNote);
}

/** The folder is the one chosen in the Explorer, or else that of the active file. */
export async function treatFolder(recognizer: Recognizer, isNote: boolean, folder?: Uri): Promise<void> {
  folder ??= folderOf(window.activeTextEditor?.document);
  if (folder === undefined) throw new Error('Open a file in the folder first.');
  await recognizer.chooseFolder(folder, isNote);
}
