/** A search's outcome as the command line prints it and the editor saves it. */
import { csvRows } from '../formats/csv';
import { oneLine } from '../formats/one-line';
import { STATUS_WORDS } from '../ide/wording';
import type { NoteHit, SearchOutcome } from './search';

const SCHEMA = 1;
const COLUMNS = [
  'file',
  'id',
  'date',
  'line',
  'start',
  'end',
  'text',
  'type',
  'status',
  'literal',
  'section',
  'quotation',
] as const;

type Cell = string | number | boolean | null | undefined;

function cellsOf(hit: NoteHit): Cell[] {
  return COLUMNS.map((name) => (name === 'line' ? hit.range.start.line + 1 : hit[name]));
}

export function searchCsv({ hits }: SearchOutcome): string {
  const rows = hits.map((hit) => cellsOf(hit).map((cell) => (typeof cell === 'boolean' ? String(cell) : cell)));
  return csvRows([[...COLUMNS], ...rows]);
}

export function searchJson({ hits, read, skipped }: SearchOutcome): string {
  const rows = hits.map((hit) => Object.fromEntries(cellsOf(hit).map((cell, i) => [COLUMNS[i], cell])));
  return `${JSON.stringify({ schema: SCHEMA, read, skipped: skipped.map(({ message }) => message), hits: rows })}\n`;
}

/** A line a hit, which opens with the place as compilers write it, so that a terminal makes a link of it. */
export function searchText(outcome: SearchOutcome): string {
  const hits = outcome.hits.map(({ file, id, range: { start }, text, literal, status, section, date, quotation }) => {
    const place = `${file}${id === undefined ? '' : ` (id ${id})`}:${start.line + 1}:${start.character + 1}`;
    const finding = literal ? 'literal match' : status && STATUS_WORDS[status];
    const details = [finding, section, date].filter((detail) => detail !== null).join('; ');
    return `${place}: ${text}${details && ` [${details}]`} "${quotation}"`;
  });
  const skipped = outcome.skipped.filter(({ failed }) => !failed).map(({ message }) => `Skipped ${message}`);
  return [...hits, ...skipped, searchSummary(outcome)].map((line) => `${oneLine(line)}\n`).join('');
}

export function searchSummary({ hits, read, skipped }: SearchOutcome): string {
  const counted = (count: number, noun: string): string =>
    `${count.toLocaleString('en-US')} ${noun}${count === 1 ? '' : 's'}`;
  const notes = new Set(hits.map(({ file, id }) => `${file}\0${id}`)).size;
  return `${counted(hits.length, 'hit')} in ${counted(notes, 'note')}. Read ${counted(read, 'note')}, skipped ${skipped.length}.`;
}
