import { readJsonLines } from './json-lines';
import { type Column, readTable, type TableRow } from './table';
import { STANDARD_INPUT } from './text-stream';

export interface NoteTableOptions {
  readonly encoding?: string;
  readonly textColumn?: string;
  readonly idColumn?: string;
}

const CSV = /\.(?:csv|tsv|tab)(?:\.gz)?$/i;
const JSON_LINES = /\.(?:jsonl|ndjson|json)(?:\.gz)?$/i;

export function isNoteTable(path: string): boolean {
  return path === STANDARD_INPUT || CSV.test(path) || JSON_LINES.test(path);
}

/** The default names cover MIMIC's note tables and OMOP's. A row lacks `id` only where a CSV table has no such column. */
export function readNoteTable(path: string, options: NoteTableOptions): AsyncGenerator<TableRow<'id' | 'text'>> {
  const { encoding, textColumn, idColumn } = options;
  const isJson = path === STANDARD_INPUT || JSON_LINES.test(path);
  const text: Column = {
    names: textColumn === undefined ? ['text', 'note_text'] : [textColumn],
    remedy: 'Name the right one with --text-column.',
  };
  const id: Column = {
    names: idColumn === undefined ? ['id', 'note_id', 'row_id'] : [idColumn],
    remedy: 'Name the right one with --id-column.',
    optional: idColumn === undefined && !isJson,
    numeric: true,
  };
  return (isJson ? readJsonLines : readTable)(path, { text, id }, { encoding });
}
