import abbreviationTable from '../../../data/abbreviations.tsv';
import synonymTable from '../../../data/synonyms.tsv';
import { readTable, splitList } from '../../text/table';
import type { ConceptType } from '../../types';
import { Names, once } from './phrases';

const synonymRows = once(() => readTable<'type' | 'names'>(synonymTable));

function namesOfType(type: ConceptType): Names<string[]> {
  return new Names(() =>
    synonymRows().flatMap((row) =>
      row.type === type ? splitList(row.names).map((name, _, all) => [name, all] as const) : [],
    ),
  );
}

/** For each type, every name leads to all the names of its thing, the preferred one first. */
export const synonyms = {
  problem: namesOfType('problem'),
  test: namesOfType('test'),
  treatment: namesOfType('treatment'),
};

interface Sense {
  readonly type: string;
  readonly expansion: string;
  readonly context: readonly string[];
}

const senses = once(() => {
  const byAbbreviation = new Map<string, Sense[]>();
  for (const { abbreviation, type, expansion, context } of readTable<keyof Sense | 'abbreviation'>(abbreviationTable)) {
    const known = byAbbreviation.get(abbreviation) ?? [];
    byAbbreviation.set(abbreviation, [...known, { type, expansion, context: splitList(context) }]);
  }
  return byAbbreviation;
});

/** Words that are more often plain English than an abbreviation, unless they are the whole mention. */
const PLAIN_WORDS = new Set([
  'as',
  'all',
  'he',
  'me',
  'hit',
  'or',
  'at',
  'in',
  'on',
  'no',
  'us',
  'it',
  'is',
  'be',
  'am',
]);
const SPELLED_OUT = 3;

/** What an ambiguous abbreviation means in a note: the sense that the note spells out, or else hints at most. */
export function expandAbbreviation(
  word: string,
  type: string,
  isWhole: boolean,
  noteHas: (word: string) => boolean,
): string | undefined {
  const possible = senses()
    .get(word)
    ?.filter((sense) => sense.type === type);
  if (possible === undefined || (!isWhole && PLAIN_WORDS.has(word))) return undefined;
  if (possible.length <= 1) return possible[0]?.expansion;
  const support = possible.map(
    ({ expansion, context }) =>
      context.filter(noteHas).length + (expansion.split(' ').every(noteHas) ? SPELLED_OUT : 0),
  );
  return possible[support.indexOf(Math.max(...support))].expansion;
}
