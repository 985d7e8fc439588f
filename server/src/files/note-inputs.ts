import { realpath, stat } from 'node:fs/promises';
import { join, relative, sep } from 'node:path';
import { listNoteFolder } from './note-folder';
import { isNoteTable } from './note-table';
import { causeOf } from './text-file';
import { STANDARD_INPUT } from './text-stream';

/** What a PATH on the command line turned out to be. */
export type NoteInput =
  | { readonly kind: 'note'; readonly path: string }
  | { readonly kind: 'folder'; readonly path: string; readonly notes: readonly string[] }
  /** A pipe can be read only once, so its rows cannot be counted first. */
  | { readonly kind: 'table'; readonly path: string; readonly isPipe: boolean };

export interface Reporter {
  /** A note, row or file is left out. */
  fail(message: string): void;
  warn(message: string): void;
}

/** `out` is the real path of the output folder, which holds no input. */
export async function findInputs(paths: readonly string[], report: Reporter, out?: string): Promise<NoteInput[]> {
  const inputs: NoteInput[] = [];
  for (const path of paths) {
    if (path === STANDARD_INPUT) {
      inputs.push({ kind: 'table', path, isPipe: true });
      continue;
    }
    const stats = await stat(path).catch((error: unknown) => report.fail(`${path}: ${causeOf(error)}`));
    if (!stats) continue;
    if (stats.isDirectory()) inputs.push({ kind: 'folder', path, notes: await listNotes(path, report, out) });
    else inputs.push(isNoteTable(path) ? { kind: 'table', path, isPipe: !stats.isFile() } : { kind: 'note', path });
  }
  return inputs;
}

async function listNotes(folder: string, report: Reporter, out?: string): Promise<string[]> {
  const except = out && join(folder, relative(await realpath(folder), out));
  const { notes, passedOver, errors } = await listNoteFolder(folder, except);
  for (const error of errors) report.fail(error);
  if (passedOver.length > 0) {
    const others = passedOver.length > 1 ? ` and ${passedOver.length - 1} more` : '';
    const rule =
      'In a folder, a note ends in .txt, .text or .note. Name a table or any other file as a PATH of its own.';
    report.warn(`passed over ${pathInFolder(folder, passedOver[0])}${others}. ${rule}`);
  }
  if (notes.length === 0 && errors.length === 0) report.fail(`${folder}: there are no notes (.txt) in this folder.`);
  return notes;
}

/** Unlike `join`, keeps the folder as the user gave it. */
export function pathInFolder(folder: string, name: string): string {
  return folder.endsWith(sep) || folder.endsWith('/') ? folder + name : folder + sep + name;
}
