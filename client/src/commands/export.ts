import { type TextDocument, Uri, window } from 'vscode';
import type { ExportedFile } from '../../../server/src/lsp/protocol';
import { requireNote } from '../notes/active-note';
import type { Server } from '../server/server';
import { exists, save, startingFolder } from './saving';

const DESCRIPTIONS: Readonly<Record<string, string>> = {
  text: 'A report to read',
  json: 'Every mention, chain and reason',
  brat: 'Standoff annotations, with a copy of the text',
  i2b2: 'The 2011 challenge’s files, with a copy of the text',
  conll: 'CoNLL-2012',
  csv: 'A row for each mention',
  html: 'A self-contained page',
  fhir: 'A FHIR R4 Bundle',
};

/** Asks for what it is not given. `target` is a file, or a folder for a format of several files. */
export async function exportNote(server: Server, format?: string, target?: Uri): Promise<void> {
  const note = requireNote().document;
  format ??= await pickFormat(server);
  if (format === undefined) return;
  const result = await server.ask('clinicalCoref/export', note, { format });
  if (result === null) throw new Error('This note has not been analysed, so there is nothing to export.');
  const saved =
    result.files.length === 1 ? saveOne(note, result.files[0], target) : saveAll(note, result.files, target);
  if (await saved) window.setStatusBarMessage(`Exported the note as ${format}.`, 5000);
}

async function pickFormat(server: Server): Promise<string | undefined> {
  const formats = await server.request('clinicalCoref/exportFormats', {});
  const items = formats.map((label) => ({ label, description: DESCRIPTIONS[label] }));
  return (await window.showQuickPick(items, { title: 'Export Note', placeHolder: 'Choose a format' }))?.label;
}

async function saveOne(note: TextDocument, { name, content }: ExportedFile, target?: Uri): Promise<boolean> {
  target ??= await window.showSaveDialog({
    title: 'Export Note',
    defaultUri: Uri.joinPath(startingFolder(note), name),
  });
  if (target === undefined) return false;
  if (target.toString() === note.uri.toString())
    throw new Error('The export would replace the note. Choose another name.');
  await save(target, content);
  return true;
}

async function saveAll(note: TextDocument, files: readonly ExportedFile[], target?: Uri): Promise<boolean> {
  const dialog = { openLabel: 'Export Here', canSelectFolders: true, canSelectFiles: false };
  const folder = target ?? (await window.showOpenDialog({ ...dialog, defaultUri: startingFolder(note) }))?.[0];
  if (folder === undefined) return false;
  const isNote = ({ name }: ExportedFile): boolean => Uri.joinPath(folder, name).toString() === note.uri.toString();
  if (files.some((file) => isNote(file) && (note.isDirty || file.content !== note.getText()))) {
    throw new Error('The export would replace the note. Choose another folder.');
  }
  const wanted = files.filter((file) => !isNote(file));
  const present = await Promise.all(wanted.map(({ name }) => exists(Uri.joinPath(folder, name))));
  const detail = wanted.flatMap(({ name }, index) => (present[index] ? name : [])).join('\n');
  if (detail && !(await window.showWarningMessage('Replace these files?', { modal: true, detail }, 'Replace')))
    return false;
  for (const { name, content } of wanted) await save(Uri.joinPath(folder, name), content);
  return true;
}
