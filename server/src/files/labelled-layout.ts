import { readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { InputError } from '../errors';
import { causeOf } from './text-file';

export type FileRole = 'text' | 'ann' | 'con' | 'chains' | 'pairs' | 'conll' | 'json';

/** The paths of one note's files. */
export type NoteFiles = Partial<Record<FileRole, string>>;

const LABEL_FILE = /^(.+?)(?:\.txt)?\.(?:(ann|con|chains|pairs|json)|(?:\w+_)?conll)$/i;
const I2B2_FOLDER = /^(?:docs|txt|concepts?|chains|pairs)$/i;

/** The files under a folder by the name of their note, which is a relative path with `/`, in the order of those names. */
export async function findNoteFiles(folder: string): Promise<[string, NoteFiles][]> {
  const notes = new Map<string, NoteFiles>();
  for (const parts of await listFiles(folder, [])) {
    const file = parts[parts.length - 1];
    const label = LABEL_FILE.exec(file);
    const stem = label?.[1] ?? /^(.+)\.txt$/i.exec(file)?.[1];
    if (stem === undefined) continue;
    const role = (label ? (label[2]?.toLowerCase() ?? 'conll') : 'text') as FileRole;

    // i2b2 spreads one note's files over sibling folders.
    const folders = parts.slice(0, I2B2_FOLDER.test(parts.at(-2) ?? '') ? -2 : -1);
    const name = [...folders, stem.normalize()].join('/');
    const files = notes.get(name) ?? {};
    const path = join(folder, ...parts);
    if (files[role] !== undefined) throw new InputError(`${files[role]} and ${path} are of the same note. Remove one.`);
    notes.set(name, { ...files, [role]: path });
  }
  return [...notes].sort(([a], [b]) => (a < b ? -1 : 1));
}

/** Leaves out hidden files, and follows links to files but not to folders, which could form a loop. */
async function listFiles(root: string, parts: readonly string[]): Promise<string[][]> {
  const folder = join(root, ...parts);
  const entries = await readdir(folder, { withFileTypes: true }).catch((error: unknown) => {
    throw new InputError(`${folder}: ${causeOf(error)}`);
  });
  const files: string[][][] = [];
  for (const entry of entries) {
    if (entry.name.startsWith('.')) continue;
    files.push(entry.isDirectory() ? await listFiles(root, [...parts, entry.name]) : [[...parts, entry.name]]);
  }
  return files.flat();
}

/** The first of some paths that is a file. */
export async function firstFile(paths: readonly string[]): Promise<string | undefined> {
  for (const path of paths) {
    if ((await stat(path).catch(() => undefined))?.isFile()) return path;
  }
  return undefined;
}
