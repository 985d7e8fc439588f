import { basename, sep } from 'node:path';
import type { Corrections } from '../corrections/correction';
import { InputError } from '../errors';
import type { Source } from '../formats/format';
import type { TypedSpan } from '../types';
import { readGivenMentions } from './labelled';
import { readNoteFile } from './note-file';
import { withoutNoteExtension } from './note-folder';
import { type NoteInput, pathInFolder } from './note-inputs';
import { fileNameOf, NoteNames } from './note-names';
import { type NoteTableOptions, readNoteTable } from './note-table';
import { readCorrections } from './sidecar';
import { STANDARD_INPUT } from './text-stream';

/** All that a note's result depends on, besides the engine and the flags. */
export interface Note {
  readonly source: Source;
  readonly text: string;
  readonly given?: readonly TypedSpan[];
  readonly corrections?: Corrections;
}

export interface ReadNote {
  /** Names the note in a message. */
  readonly where: string;
  /** Absent if it could not be read. */
  readonly note?: Note;
  /** In an output folder. */
  readonly name?: string;
  /** Why the note is absent, or lacks its corrections. */
  readonly error?: string;
  readonly warnings: readonly string[];
}

export interface NoteOptions extends NoteTableOptions {
  readonly mentions?: 'given';
  readonly labelMap?: string;
  /** With an output folder, a clash of names is worth telling. */
  readonly out?: string;
}

/** Reads notes one at a time, in order. What cannot be read comes as an error in its place. */
export async function* readNotes(inputs: readonly NoteInput[], options: NoteOptions): AsyncGenerator<ReadNote> {
  const names = new NoteNames(options.out !== undefined);
  for (const input of inputs) {
    if (input.kind === 'table') yield* readRows(input.path, names, options);
    else if (input.kind === 'note') yield readFile(input.path, basename(input.path), names, options);
    else for (const note of input.notes) yield readFile(pathInFolder(input.path, note), note, names, options);
  }
}

/** How many results `readNotes` will give; null if that cannot be known or is no longer wanted. */
export async function countNotes(
  inputs: readonly NoteInput[],
  options: NoteTableOptions,
  signal: AbortSignal,
): Promise<number | null> {
  if (inputs.some((input) => input.kind === 'table' && input.isPipe)) return null;
  let count = 0;
  for (const input of inputs) {
    if (input.kind !== 'table') count += input.kind === 'note' ? 1 : input.notes.length;
    else {
      const rows = readNoteTable(input.path, options);
      // A broken table counts as one error, which `readNotes` reports.
      while (!signal.aborted && !(await rows.next().catch(() => ({ done: false }))).done) count++;
      await rows.return(undefined);
    }
  }
  return signal.aborted ? null : count;
}

async function readFile(file: string, relative: string, names: NoteNames, options: NoteOptions): Promise<ReadNote> {
  const warnings: string[] = [];
  const warn = (message: string): void => void warnings.push(message);
  const name = names.claim(withoutNoteExtension(relative).replaceAll(sep, '/'), file, warn);
  let note: Note | undefined;
  try {
    const text = await readNoteFile(file, options.encoding);
    checkDecoding(text, file, warn);
    const given = options.mentions && (await readGivenMentions(file, text, { ...options, warn }));
    note = { source: { file, name }, text, given };
    return { where: file, name, warnings, note: { ...note, corrections: await readCorrections(file) } };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const consequence = note ? ' The note is analysed without its corrections.' : '';
    return { where: file, name, warnings, note, error: error.message + consequence };
  }
}

async function* readRows(file: string, names: NoteNames, options: NoteOptions): AsyncGenerator<ReadNote> {
  const table = file === STANDARD_INPUT ? 'standard input' : file;
  let count = 0;
  try {
    if (options.mentions) throw new InputError(`${table}: --mentions given needs note files, with labels beside them.`);
    for await (const row of readNoteTable(file, options)) {
      count++;
      let where = `${table}, line ${row.line}`;
      const warnings: string[] = [];
      const warn = (message: string): void => void warnings.push(message);
      if (row.problem !== undefined || row.cells.id?.trim() === '') {
        yield { where, warnings, error: `${where}: ${row.problem ?? 'the id is empty.'}` };
        continue;
      }
      const { text = '', id = String(count) } = row.cells;
      if (row.cells.id === undefined && count === 1) {
        warn(`${table}: there is no id column, so rows are numbered from 1. Name one with --id-column.`);
      }
      // A longer id may be a piece of a note that slipped into the wrong column.
      if (/^\S{1,64}$/.test(id)) where += ` (id ${id})`;
      if (row.isShort) warn(`${where}: the row has fewer cells than the header. Its last ones are taken as empty.`);
      checkDecoding(text, where, warn);
      if (names.isRepeatedId(file, id)) warn(`${where}: an earlier row has the same id.`);
      const name = names.claim(fileNameOf(id), where, warn);
      yield { where, name, warnings, note: { source: { file, id, name }, text } };
    }
    if (count === 0 && file !== STANDARD_INPUT) yield { where: table, warnings: [`${table} has no rows.`] };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    yield { where: table, warnings: [], error: error.message };
  }
}

function checkDecoding(text: string, where: string, warn: (message: string) => void): void {
  if (text.includes('\ufffd')) {
    warn(`${where}: some bytes are not valid text (U+FFFD). Name the encoding, as in --encoding windows-1252.`);
  }
}
