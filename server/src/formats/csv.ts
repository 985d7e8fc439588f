import { stringify } from 'csv-stringify/sync';
import type { Analysis } from '../types';
import type { Source } from './format';
import { type ResultMention, resultMentions } from './json';

interface Row {
  readonly analysis: Analysis;
  readonly source: Source;
  readonly mention: ResultMention;
  readonly index: number;
}

type Column = readonly [name: string, cell: (row: Row) => string | number | null | undefined];

const FIELDS = ['start', 'end', 'line', 'text', 'type', 'status', 'chain'] as const;
const ATTRIBUTES = ['dose', 'route', 'frequency', 'value', 'unit', 'side', 'level', 'site', 'date'] as const;

const COLUMNS: readonly Column[] = [
  ['file', ({ source }) => source.file],
  ['id', ({ source }) => source.id],
  ['mention', ({ index }) => index],
  ...FIELDS.map((name): Column => [name, ({ mention }) => mention[name]]),
  ['concept', ({ analysis, mention }) => analysis.concepts[mention.concept ?? -1]?.name],
  ['section', ({ mention }) => mention.section?.title],
  ...ATTRIBUTES.map((name): Column => [name, ({ mention }) => mention.attributes[name]?.value]),
  ['cue', ({ mention }) => mention.cue?.text],
  ['confidence', ({ mention }) => mention.confidence],
  ['linked_to', ({ mention }) => mention.link?.other],
  ['rule', ({ mention }) => mention.link?.rule],
  ['explanation', ({ mention }) => mention.link?.explanation],
  ['code', ({ mention }) => mention.term?.code],
  ['code_system', ({ mention }) => mention.term?.system],
  ['model', ({ analysis }) => analysis.modelVersion],
];

export const CSV_HEADER = `${COLUMNS.map(([name]) => name).join(',')}\n`;

/** A row a mention. */
export function writeCsv(analysis: Analysis, source: Source): string {
  const rows = resultMentions(analysis).map((mention, index) =>
    COLUMNS.map(([, cell]) => cell({ analysis, source, mention, index })),
  );
  return csvRows(rows);
}

/** Rows in which no spreadsheet finds a formula. */
export function csvRows(rows: (string | number | null | undefined)[][]): string {
  return stringify(rows, { cast: { string: withoutFormula }, quoted_match: /[;\t\r\n]/ });
}

/**
 * A spreadsheet reads a cell as a formula even after leading blanks, and one set to semicolons starts a new cell
 * inside ours; csv-stringify's own `escape_formulas` covers neither.
 */
function withoutFormula(cell: string): string {
  return cell.replace(/^(?=\s*[=+\-@＝＋－＠]|[\t\r])|(?<=[;\t\r\n])(?=[ "]*[=+\-@＝＋－＠])/g, "'");
}
