import { InputError } from '../errors';
import { MAX_ROW_BYTES, type TableRow } from './table';
import { type Column, missingColumn, plainName } from './table-header';
import { STANDARD_INPUT, type StreamOptions, streamText } from './text-stream';

const FORM = 'JSON Lines has one object a line';

/** Reads JSON Lines as a table whose columns are the objects' keys. No message quotes a value. */
export async function* readJsonLines<Key extends string>(
  path: string,
  columns: Readonly<Record<Key, Column>>,
  options: StreamOptions = {},
): AsyncGenerator<TableRow<Key>> {
  let line = 0;
  for await (const content of readLines(streamText(path, options))) {
    if (++line === 1) refuseOtherFile(path, content ?? '');
    if (content === null) yield { line, problem: `the line is too large: the limit is ${MAX_ROW_BYTES / 2 ** 20} MB.` };
    else if (content.trim() !== '') yield toRow(line, content.trim(), columns);
  }
}

/** One message serves better than one for every line. */
function refuseOtherFile(path: string, firstLine: string): void {
  if (/^.?\0|^PK.{3}\0/s.test(firstLine)) {
    throw new InputError(`${path}: not text: it holds NUL characters, as a binary file or undeclared UTF-16 does.`);
  }
  if (path !== STANDARD_INPUT && /^\s*(?:[[{]\s*$|\[\s*\{)/.test(firstLine)) {
    throw new InputError(`${path}: this is one JSON document, but ${FORM}. An array converts with: jq -c '.[]'`);
  }
}

function toRow<Key extends string>(
  line: number,
  content: string,
  columns: Readonly<Record<Key, Column>>,
): TableRow<Key> {
  let object: unknown;
  try {
    object = JSON.parse(content);
  } catch {
    return { line, problem: `not valid JSON. ${FORM}.` };
  }
  if (typeof object !== 'object' || object === null || Array.isArray(object)) {
    return { line, problem: `not an object. ${FORM}.` };
  }
  const fields = new Map<string, unknown>(Object.entries(object).map(([name, value]) => [plainName(name), value]));
  const cells: Partial<Record<Key, string>> = {};
  for (const [key, column] of Object.entries(columns) as [Key, Column][]) {
    const name = column.names.find((name) => fields.has(plainName(name)));
    if (name === undefined) {
      if (column.optional) continue;
      return { line, problem: `no field is named ${missingColumn(column)}` };
    }
    const value = Object.hasOwn(object, name) ? (object as Record<string, unknown>)[name] : fields.get(plainName(name));
    // A larger number has already lost digits, and would name another row.
    if (typeof value === 'string' || (column.numeric && Number.isSafeInteger(value))) cells[key] = String(value);
    else return { line, problem: `"${name}" is not a string.` };
  }
  return { line, cells };
}

/** Gives null for an overlong line, which node:readline would hold whole. */
async function* readLines(text: AsyncIterable<string>): AsyncGenerator<string | null> {
  let line: string | null = '';
  let endedInReturn = false;
  for await (const piece of text) {
    if (piece === '') continue;
    const parts = piece.slice(endedInReturn && piece.startsWith('\n') ? 1 : 0).split(/\r\n?|\n/);
    endedInReturn = piece.endsWith('\r');
    for (const [i, part] of parts.entries()) {
      if (i > 0) {
        yield line;
        line = '';
      }
      line = line === null || line.length + part.length > MAX_ROW_BYTES ? null : line + part;
    }
  }
  yield line;
}
