import type { Analysis } from '../types';

/** Where a note came from. */
export interface Source {
  /** The path as given. */
  readonly file: string;
  /** Of a row in a table. */
  readonly id?: string;
  /** What the note's files are called in an output folder: a safe relative path, with `/` and no extension. */
  readonly name: string;
}

export interface OutputFile {
  /** Relative to the output folder, with `/`. */
  readonly path: string;
  readonly content: string;
}

export interface Format {
  /** Of the file that holds the result. */
  readonly extension: string;
  /** The note's text comes first and `name + extension` last, so a note whose last file exists is whole. */
  files(analysis: Analysis, source: Source): OutputFile[];
  /** What an output folder needs once. */
  readonly folderFiles: readonly OutputFile[];
  /** How notes follow one another on standard output; null for a format that needs a folder. */
  readonly stream: {
    readonly header: string;
    /** A second note would spoil the first, as with two pages in one file. */
    readonly holdsOneNote?: boolean;
    note(analysis: Analysis, source: Source): string;
  } | null;
}

/** Names a note to a reader. */
export function titleOf({ file, id }: Pick<Source, 'file' | 'id'>): string {
  return id === undefined ? file : `${file}, id ${id}`;
}
