import { type CsvError, type Options, parse } from 'csv-parse';
import { type Column, findHeader, type Header, plainName } from './table-header';
import { prepend, type StreamOptions, streamText } from './text-stream';

export type { Column } from './table-header';

/** `line` is where the row starts, counted from 1. A cell is untrimmed, and absent where the table lacks its column. */
export type TableRow<Key extends string> =
  | {
      readonly line: number;
      readonly cells: Partial<Record<Key, string>>;
      /** It has fewer cells than the header: its last ones are empty, or the rest have slipped. */
      readonly isShort?: true;
      readonly problem?: undefined;
    }
  | { readonly line: number; readonly problem: string };

type CsvRecord = { line: number; values: string[]; problem?: string };

const HEAD_LENGTH = 65_536;
/** Far above any note; it bounds the memory that an unclosed quote can take. */
export const MAX_ROW_BYTES = 32 * 2 ** 20;

/**
 * Streams a CSV or TSV file, gzipped or not, leaving out empty rows and whatever stands above the header.
 * A bad row comes as a `problem` that quotes no cell; an unreadable file or a missing column throws an `InputError`.
 */
export async function* readTable<Key extends string>(
  path: string,
  columns: Readonly<Record<Key, Column>>,
  options: StreamOptions = {},
): AsyncGenerator<TableRow<Key>> {
  const text = streamText(path, options);
  try {
    const head = await readHead(text);
    const header = findHeader(path, head, columns);
    let row = 0;
    for await (const record of readRecords(prepend(head, text), header.dialect)) {
      if (row++ <= header.row) continue;
      if (record.problem) yield { line: record.line, problem: record.problem };
      else if (!isEmptyOrHeader(record.values, header.cells)) yield toRow(record, header, columns);
    }
  } finally {
    await text.return(undefined);
  }
}

async function readHead(text: AsyncGenerator<string>): Promise<string> {
  let head = '';
  while (head.length < HEAD_LENGTH) {
    const piece = await text.next();
    if (piece.done) break;
    head += piece.value;
  }
  return head;
}

/** Tables joined end to end repeat their header. */
function isEmptyOrHeader(values: readonly string[], header: readonly string[]): boolean {
  return (
    values.every((value) => value.trim() === '') ||
    header.every(
      (name, i) => (values[i] ?? '').length <= name.length + 1 && plainName(values[i] ?? '') === plainName(name),
    )
  );
}

function toRow<Key extends string>(
  { line, values }: CsvRecord,
  header: Header<Key>,
  columns: Readonly<Record<Key, Column>>,
): TableRow<Key> {
  const [width, filled] = [header.cells, values].map((row) => row.findLastIndex((cell) => cell.trim() !== '') + 1);
  const places = [...header.places];
  if (filled > width || places.some(([key, place]) => place >= values.length && !columns[key].optional)) {
    const remedy = 'A cell that holds the delimiter or a line end needs quotes around it.';
    return { line, problem: `the header has ${width} columns and this row has ${values.length}. ${remedy}` };
  }
  const cells = Object.fromEntries(places.map(([key, place]) => [key, values[place] ?? '']));
  return { line, cells: cells as Partial<Record<Key, string>>, ...(values.length < width && { isShort: true }) };
}

/** Feeds the parser by hand, because a stream that fails drops the good records that it still holds. */
async function* readRecords(text: AsyncIterable<string>, dialect: Options): AsyncGenerator<CsvRecord> {
  const ready: CsvRecord[] = [];
  // csv-parse's own count takes a CRLF inside quotes for two lines.
  let line = 1;
  const collect = (parsed: unknown): null => {
    const { record: values, raw } = parsed as { record: string[]; raw: string };
    const lineEnds = values.reduce((count, value) => count + (value.match(/\r\n?|\n/g)?.length ?? 0), 0);
    const record: CsvRecord = { line, values };
    // TSV is often written with no quoting at all, so within one line its quotes are text.
    if ((lineEnds > 0 || dialect.delimiter !== '\t') && values.some((value) => isMisquoted(value, raw))) {
      const lost = lineEnds > 0 ? `, so lines ${line} to ${line + lineEnds} are left out` : '';
      record.problem = `a quoted cell is not closed, or a quote inside it is not doubled${lost}.`;
    }
    ready.push(record);
    line += lineEnds + 1;
    return null;
  };
  const parser = parse({ ...dialect, raw: true, max_record_size: MAX_ROW_BYTES, on_record: collect });
  parser.on('error', () => {});

  let error: unknown;
  for await (const piece of text) {
    error = await new Promise((resolve) => parser.write(piece, resolve));
    yield* ready.splice(0);
    if (error) break;
  }
  error ||= await new Promise((resolve) => parser.end(resolve as () => void));
  yield* ready;
  if (error) {
    const tooLong = (error as CsvError).code === 'CSV_MAX_RECORD_SIZE';
    const cause = tooLong ? `the row is over ${MAX_ROW_BYTES / 2 ** 20} MB, or ` : '';
    yield { line, values: [], problem: `${cause}a quote is never closed, so the rest of the table is left out.` };
  }
}

/** The lenient parser keeps the opening quote of a cell that it could not close properly. */
function isMisquoted(value: string, raw: string): boolean {
  return value.startsWith('"') && !raw.includes(`"${value.replaceAll('"', '""')}"`);
}
