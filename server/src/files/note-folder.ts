import { opendir } from 'node:fs/promises';
import { join, relative, sep } from 'node:path';
import { causeOf } from './text-file';

export interface NoteFolder {
  /** Relative to the folder, sorted. */
  readonly notes: string[];
  /** Files that might hold notes but are not named as notes are, and links to folders. */
  readonly passedOver: string[];
  /** A message for each folder that could not be listed. */
  readonly errors: string[];
}

const NOTE = /\.(?:txt|text|note)(?:\.gz)?$/i;
const RESULT = /(?:\.fhir)?\.\w+$/;
/** Labels, corrections and the files that systems and editors leave about. Nobody takes these for notes. */
const NEVER_A_NOTE =
  /\.(?:ann|con|chains|pairs|\w*conll|conf|report|corrections\.json|bak)$|~$|^(?:readme|licen[cs]e)(?:\.md)?$|^(?:thumbs\.db|desktop\.ini)$/i;

/** Lists the notes under a folder. It leaves out what is hidden, and the folder `except`, where results go. */
export async function listNoteFolder(root: string, except?: string): Promise<NoteFolder> {
  const found: NoteFolder = { notes: [], passedOver: [], errors: [] };
  const skipped = except === undefined ? undefined : relative(root, except) + sep;
  const folders = [''];
  for (const folder of folders) {
    try {
      for await (const entry of await opendir(join(root, folder), { bufferSize: 512 })) {
        const path = folder + entry.name;
        if (entry.name.startsWith('.') || path + sep === skipped) continue;
        if (entry.isDirectory()) folders.push(path + sep);
        else if (NOTE.test(entry.name) && (entry.isFile() || entry.isSymbolicLink())) found.notes.push(path);
        else if (!NEVER_A_NOTE.test(entry.name)) found.passedOver.push(path);
      }
    } catch (error) {
      found.errors.push(`${join(root, folder)}: ${causeOf(error)}`);
    }
  }
  return { ...found, notes: found.notes.sort(), passedOver: withoutCompanions(found).sort() };
}

/** `a.json` beside `a.txt` is that note's result or its original. */
function withoutCompanions({ notes, passedOver }: NoteFolder): string[] {
  if (passedOver.length === 0) return [];
  const stems = new Set(notes.map((path) => path.replace(NOTE, '')));
  return passedOver.filter((path) => !stems.has(path.replace(RESULT, '')));
}

export function withoutNoteExtension(path: string): string {
  return path.replace(NOTE, '');
}
