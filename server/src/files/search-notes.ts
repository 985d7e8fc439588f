import { stat } from 'node:fs/promises';
import { isAbsolute, relative, sep } from 'node:path';
import { listNoteFolder } from './note-folder';
import { findInputs, type NoteInput, pathInFolder } from './note-inputs';

/** A file, folder or row that was not searched. */
export interface Skipped {
  /** Names it and the cause. */
  readonly message: string;
  /** False for a file that is merely not named as a note. */
  readonly failed: boolean;
}

/** What to search: inputs to read, and the open notes that lie in the folders, which need not be on disk. */
export interface SearchScope {
  readonly inputs: NoteInput[];
  readonly open: { readonly file: string; readonly text: string }[];
  readonly skipped: Skipped[];
}

export async function findScope(
  paths: readonly string[],
  openTexts: ReadonlyMap<string, string>,
): Promise<SearchScope> {
  const scope: SearchScope = { inputs: [], open: [], skipped: [] };
  const fail = (message: string): void => void scope.skipped.push({ message, failed: true });
  const folders: string[] = [];
  for (const path of new Set(paths)) {
    if ((await stat(path).catch(() => undefined))?.isDirectory()) folders.push(path);
    else scope.inputs.push(...(await findInputs([path], { fail, warn: fail })));
  }

  // Workspace folders may lie in one another, and no note is to be counted twice.
  const isCovered = (folder: string, i: number): boolean =>
    folders.some((other, j) => (relative(other, folder) === '' ? j < i : isListedIn(other, folder)));
  for (const folder of folders.filter((folder, i) => !isCovered(folder, i))) {
    const { notes, passedOver, errors } = await listNoteFolder(folder);
    const open = [...openTexts].filter(([file]) => isListedIn(folder, file));
    const isOpen = new Set(open.map(([file]) => relative(folder, file)));
    scope.open.push(...open.map(([file, text]) => ({ file, text })));
    scope.inputs.push({ kind: 'folder', path: folder, notes: notes.filter((note) => !isOpen.has(note)) });
    errors.forEach(fail);
    for (const name of passedOver.filter((name) => !isOpen.has(name))) {
      const message = `${pathInFolder(folder, name)}: not named as a note (.txt, .text or .note).`;
      scope.skipped.push({ message, failed: false });
    }
  }
  return scope;
}

/** Neither outside the folder, by `..`, nor hidden in it. */
function isListedIn(folder: string, path: string): boolean {
  const within = relative(folder, path);
  return !isAbsolute(within) && !within.split(sep).some((part) => part.startsWith('.'));
}
