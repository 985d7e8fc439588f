import { InputError } from '../errors';
import { type TermEntry, UserTerms } from '../facts/user-terms';
import type { ConceptType } from '../types';
import { readTable } from './table';

/** Over all of a user's tables. */
export const MAX_TERM_NAMES = 500_000;
const MAX_TERM_CHARACTERS = 50_000_000;

const COLUMNS = {
  name: { names: ['name', 'term', 'preferred name', 'preferred term', 'common name', 'label'] },
  synonyms: { names: ['synonyms', 'synonym', 'exact synonyms', 'aliases'], optional: true },
  type: { names: ['type', 'category'], optional: true },
  code: { names: ['code', 'id'], optional: true },
  system: { names: ['system', 'code system'], optional: true },
  definition: { names: ['definition', 'description'], optional: true },
};
const TYPE_NAMES: Readonly<Record<ConceptType, RegExp>> = {
  problem: /^(?:problem|disease|disorder|diagnosis|condition|symptom|finding)s?$/i,
  test: /^(?:test|lab|imaging)s?$/i,
  treatment: /^(?:treatment|drug|medication|procedure|device)s?$/i,
};

type Row = Partial<Record<keyof typeof COLUMNS, string>> & { readonly name: string; readonly line: number };

/** Undefined without tables. Throws an `InputError` that names the file, the line and the cause. */
export async function loadTerms(
  paths: readonly string[],
  warn: (message: string) => void = () => {},
): Promise<UserTerms | undefined> {
  if (paths.length === 0) return undefined;
  const size = new Size();
  const tables: TermEntry[][] = [];
  for (const path of paths) {
    const rows = await readRows(path, size);
    if (rows.length === 0) warn(`${path} lists no terms.`);
    else if (rows[0].type === undefined) warn(`${path} has no "type" column, so its terms are read as problems.`);
    tables.push(toEntries(path, rows, size));
  }
  return new UserTerms(tables);
}

async function readRows(path: string, size: Size): Promise<Row[]> {
  const rows: Row[] = [];
  for await (const row of readTable(path, COLUMNS)) {
    const refuse = (cause: string): InputError => new InputError(`${path}, line ${row.line}: ${cause}`);
    if (row.problem !== undefined) throw refuse(row.problem);
    const cells = Object.entries(row.cells).map(([column, cell]) => [column, cell.replaceAll('\u200b', '').trim()]);
    const content = cells.map(([, cell]) => cell).join('');
    if (content.includes('\ufffd')) throw refuse('some bytes are not UTF-8. Save the table as CSV UTF-8.');
    const read = { ...Object.fromEntries(cells), line: row.line } as Row;
    if (read.name === '') throw refuse('the term has no name.');
    size.add(path, 1, content.length);
    rows.push(read);
  }
  return rows;
}

/** Rows that agree in name, type and code are one term, as in a table with a row for each synonym. */
function toEntries(path: string, rows: readonly Row[], size: Size): TermEntry[] {
  // A comma is often part of a name, so it divides synonyms only in a table that has no other way to.
  const divider = rows.some(({ synonyms = '' }) => /[|;]/.test(synonyms))
    ? /[|\r\n]|;(?![^()]{0,20}\))/
    : /[\r\n]|,(?!\d)/;
  const entries = new Map<string, TermEntry & { synonyms: string[] }>();
  for (const row of rows) {
    const { name, code, system, definition } = row;
    const type = typeOf(path, row);
    const key = `${type}\t${code}\t${system}\t${name}`;
    let entry = entries.get(key);
    if (entry === undefined) {
      const term = { name, type, ...(code && { code }), ...(system && { system }), ...(definition && { definition }) };
      entries.set(key, (entry = { term, synonyms: [], untyped: row.type === undefined }));
    }
    const synonyms = (row.synonyms ?? '').split(divider).flatMap((synonym) => synonym.trim() || []);
    size.add(path, synonyms.length, 0);
    for (const synonym of synonyms) entry.synonyms.push(synonym);
  }
  return [...entries.values()];
}

function typeOf(path: string, { type = 'problem', line }: Row): ConceptType {
  const known = (Object.keys(TYPE_NAMES) as ConceptType[]).find((name) => TYPE_NAMES[name].test(type));
  if (known) return known;
  const given = type === '' ? 'empty' : JSON.stringify(type.slice(0, 30));
  throw new InputError(`${path}, line ${line}: the type is ${given}. It must be problem, test or treatment.`);
}

/** Refuses as soon as a limit is passed, before the rest is read. */
class Size {
  private names = 0;
  private characters = 0;

  add(path: string, names: number, characters: number): void {
    this.names += names;
    this.characters += characters;
    if (this.names <= MAX_TERM_NAMES && this.characters <= MAX_TERM_CHARACTERS) return;
    const [limit, unit] =
      this.names > MAX_TERM_NAMES ? [MAX_TERM_NAMES, 'names and synonyms'] : [MAX_TERM_CHARACTERS, 'characters'];
    throw new InputError(
      `${path}: the term tables pass the limit of ${limit.toLocaleString('en-US')} ${unit}. Leave out the terms that you do not need.`,
    );
  }
}
