import kindTable from '../../../data/kinds.tsv';
import oppositeTable from '../../../data/opposites.tsv';
import { readTable, splitList } from '../../text/table';
import type { ConceptType } from '../../types';
import { type CanonicalName, canonicalName } from './canonical';
import { once, searchWords, singular } from './phrases';

const DRUG_WORDS = ['drug', 'medication', 'medicine', 'agent', 'pill'];

const kindRows = once(() =>
  readTable<'type' | 'general' | 'specific'>(kindTable).map(({ type, general, specific }) => ({
    type,
    general: splitList(general),
    specific: new RegExp(
      ` (?:${splitList(specific)
        .map((name) => (name[0] === '*' ? '\\w+' : '') + searchWords(name).join(' '))
        .join('|')}) `,
    ),
  })),
);

const generalTerms = new Map<string, string>();

/** The loose names that a writer may use for a thing, as joined terms: "mass" for a carcinoma, "antibiotic" for Zosyn. */
export function generalNames(name: CanonicalName, type: ConceptType): string[] {
  const text = ` ${name.words.join(' ')} `;
  const general = kindRows().flatMap((row) => (row.type === type && row.specific.test(text) ? row.general : []));
  if (name.drug !== undefined) general.push(...name.drug.classes, ...DRUG_WORDS);
  const terms = general.map((word) => {
    const key = `${type}:${word}`;
    if (!generalTerms.has(key)) generalTerms.set(key, canonicalName(searchWords(word), type).terms.join(' '));
    return generalTerms.get(key) as string;
  });
  return [...new Set(terms)];
}

const oppositeSets = once(() => {
  const setsOf = new Map<string, number[]>();
  readTable<'words'>(oppositeTable).forEach(({ words }, set) => {
    for (const word of splitList(words).map(singular)) setsOf.set(word, [...(setsOf.get(word) ?? []), set]);
  });
  return setsOf;
});

const LETTERED = /^(?:hepatitis|hep|vitamin|type|influenza|group|factor)$/;
const ROMAN = new Map(Object.entries({ i: '1', ii: '2', iii: '3', iv: '4' }));

/** A word that rules out the others of its set: systolic and diastolic, the B of hepatitis B and the C. */
export interface Exclusive {
  readonly set: number | string;
  readonly word: string;
}

export function exclusiveWords(words: readonly string[]): Exclusive[] {
  return words.flatMap((word, i): Exclusive[] => {
    if (i > 0 && LETTERED.test(words[i - 1]) && /^(?:[a-z]\d*|\d+|i+|iv)$/.test(word)) {
      return [{ set: words[i - 1], word: ROMAN.get(word) ?? word }];
    }
    return (oppositeSets().get(word) ?? []).map((set) => ({ set, word }));
  });
}

export function excludeEachOther(ones: readonly Exclusive[], others: readonly Exclusive[]): boolean {
  for (const { set } of ones) {
    const rivals = others.filter((other) => other.set === set);
    if (rivals.length > 0 && !rivals.some(({ word }) => ones.some((one) => one.word === word))) return true;
  }
  return false;
}
