import { type Options, parse } from 'csv-parse/sync';
import { InputError } from '../errors';

export interface Column {
  /** What the header may call it, the preferred name first. Case, blanks, `_` and `-` do not count. */
  readonly names: readonly string[];
  readonly optional?: boolean;
  /** JSON may give it as a whole number. */
  readonly numeric?: boolean;
  /** Added to the message when the column is missing. */
  readonly remedy?: string;
}

export interface Header<Key extends string> {
  readonly dialect: Options;
  /** How many records stand above it. */
  readonly row: number;
  readonly cells: readonly string[];
  readonly places: ReadonlyMap<Key, number>;
}

const DELIMITERS = [',', '\t', ';', '|'];
const MAX_ROWS_ABOVE = 50;

/** Tries each delimiter on the first rows, and takes the earliest row that names the most of the wanted columns. */
export function findHeader<Key extends string>(
  path: string,
  head: string,
  columns: Readonly<Record<Key, Column>>,
): Header<Key> {
  const wanted = Object.entries(columns) as [Key, Column][];
  const missingFrom = (header?: Header<Key>): Column[] =>
    wanted.filter(([key, { optional }]) => !optional && !header?.places.has(key)).map(([, column]) => column);

  const best = delimitersOf(path, head)
    .flatMap((delimiter) => candidates(head, delimiter, wanted))
    .sort(
      (a, b) =>
        missingFrom(a).length - missingFrom(b).length ||
        b.places.size - a.places.size ||
        a.row - b.row ||
        b.cells.length - a.cells.length,
    )
    .at(0);

  const [missing] = missingFrom(best);
  if (best === undefined || missing) throw new InputError(`${path}: ${whyNoHeader(head, missing)}`);
  for (const place of best.places.values()) {
    const name = best.cells[place].trim();
    if (best.cells.filter((cell) => plainName(cell) === plainName(name)).length > 1) {
      throw new InputError(`${path}: more than one column is named "${name}". Rename or remove the others.`);
    }
  }
  return best;
}

export function plainName(name: string): string {
  return name.toLowerCase().replace(/[\s_\-\u200b]+|^#/g, '');
}

function delimitersOf(path: string, head: string): readonly string[] {
  const declared = /^"?sep=(.)"?[,;\t]*[\r\n]/i.exec(head)?.[1];
  if (declared) return [declared];
  // A table of one column shows no delimiter, so the first here stands.
  return /\.(?:tsv|tab)(?:\.gz)?$/i.test(path) ? [...new Set(['\t', ...DELIMITERS])] : DELIMITERS;
}

function candidates<Key extends string>(head: string, delimiter: string, wanted: [Key, Column][]): Header<Key>[] {
  const dialect = { delimiter, record_delimiter: ['\r\n', '\n', '\r'], relax_quotes: true, relax_column_count: true };
  const rows = parse(head, { ...dialect, to: MAX_ROWS_ABOVE, skip_records_with_error: true });
  return rows.map((cells, row) => {
    const plain = cells.map((cell) => plainName(cell.replaceAll('"', '')));
    const places = wanted.flatMap(([key, { names }]): [Key, number][] => {
      const place = names.map((name) => plain.indexOf(plainName(name))).find((index) => index >= 0);
      return place === undefined ? [] : [[key, place]];
    });
    // Blanks before a cell are part of its text, unless the header shows that they are this table's style.
    const ltrim = delimiter !== '\t' && cells.length > 1 && cells.slice(1).every((cell) => cell.startsWith(' '));
    return { dialect: { ...dialect, ltrim }, row, cells, places: new Map(places) };
  });
}

/** The first row may be a note, so the message quotes nothing from the file. */
function whyNoHeader(head: string, missing?: Column): string {
  if (head.includes('\0')) {
    return 'this is not a text table: it holds NUL characters, as a workbook or undeclared UTF-16 does. Save it as CSV.';
  }
  if (head.trim() === '' || !missing) return 'the table is empty. It needs a header row.';
  return `no header row has a column named ${missingColumn(missing)}`;
}

export function missingColumn({ names, remedy }: Column): string {
  return `${names.map((name) => `"${name}"`).join(' or ')}.${remedy ? ` ${remedy}` : ''}`;
}
