import { stringify } from 'csv-stringify/sync';
import type { Analysis, Attributes } from '../types';
import type { Source } from './format';
import { resultMentions } from './json';

const ATTRIBUTES: readonly (keyof Attributes)[] = [
  'dose',
  'route',
  'frequency',
  'value',
  'unit',
  'side',
  'level',
  'site',
  'date',
];

const COLUMNS = [
  ...['file', 'id', 'mention', 'start', 'end', 'line', 'text', 'type', 'status', 'chain', 'concept', 'section'],
  ...ATTRIBUTES,
  ...['cue', 'confidence', 'linked_to', 'rule', 'explanation', 'code', 'code_system', 'model'],
];

export const CSV_HEADER = `${COLUMNS.join(',')}\n`;

/** A row a mention. */
export function writeCsv(analysis: Analysis, { file, id }: Source): string {
  const rows = resultMentions(analysis).map((mention, index) => ({
    ...mention,
    ...Object.fromEntries(ATTRIBUTES.map((name) => [name, mention.attributes[name]?.value])),
    file,
    id,
    mention: index,
    concept: mention.concept === null ? null : analysis.concepts[mention.concept].name,
    section: mention.section?.title,
    cue: mention.cue?.text,
    linked_to: mention.link?.other,
    rule: mention.link?.rule,
    explanation: mention.link?.explanation,
    code: mention.term?.code,
    code_system: mention.term?.system,
    model: analysis.modelVersion,
  }));
  return stringify(rows, { columns: COLUMNS, cast: { string: withoutFormula }, quoted_match: /[;\t\r\n]/ });
}

/**
 * A spreadsheet reads a cell as a formula even after leading blanks, and one set to semicolons starts a new cell
 * inside ours; csv-stringify's own `escape_formulas` covers neither.
 */
function withoutFormula(cell: string): string {
  return cell.replace(/^(?=\s*[=+\-@＝＋－＠]|[\t\r])|(?<=[;\t\r\n])(?=[ "]*[=+\-@＝＋－＠])/g, "'");
}
