import { commands, type TextDocument, window } from 'vscode';
import { PRODUCT } from '../names';
import { isNoteEditor } from '../notes/active-note';
import type { Server } from '../server/server';

type Entry = readonly [label: string, command: string];

const RECOVERY: readonly Entry[] = [
  ['Restart the language server', 'restartServer'],
  ['Show the log', 'showLog'],
];
const READING: readonly Entry[] = [
  ['Show concepts', 'concepts.focus'],
  ['Show medications', 'medications.focus'],
  ['Find a concept in the folder…', 'findConcept'],
  ['Export this note…', 'exportNote'],
];

/** What a click on the status bar item offers. */
export async function showMenu(server: Server): Promise<void> {
  const editor = window.activeTextEditor;
  if (editor === undefined) return;
  const { document } = editor;
  const failure = server.statusOf(document)?.failure ?? server.status.message;
  const entries = isNoteEditor(editor) ? [...(failure ? RECOVERY : READING), ...forNote(document)] : forText(document);
  const items = entries.map(([label, command]) => ({ label, command }));
  const chosen = await window.showQuickPick(items, { title: PRODUCT });
  if (chosen) await commands.executeCommand(`clinicalCoref.${chosen.command}`);
}

function forText({ isUntitled }: TextDocument): Entry[] {
  const file: Entry = ['Treat this file as a clinical note', 'treatFileAsNote'];
  return isUntitled ? [file] : [file, ['Treat this folder as clinical notes', 'treatFolderAsNotes']];
}

function forNote({ isUntitled }: TextDocument): Entry[] {
  const file: Entry = ['Treat this file as plain text', 'treatFileAsText'];
  if (isUntitled) return [file];
  return [
    ['Treat this folder as clinical notes', 'treatFolderAsNotes'],
    file,
    ['Treat this folder as plain text', 'treatFolderAsText'],
  ];
}
