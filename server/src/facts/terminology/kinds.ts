import kindTable from '../../../data/kinds.tsv';
import oppositeTable from '../../../data/opposites.tsv';
import { readTable, splitList } from '../../text/table';
import type { ConceptType } from '../../types';
import { type CanonicalName, canonicalName } from './canonical';
import { once, searchWords, singular } from './phrases';

const DRUG_WORDS = ['drug', 'medication', 'medicine', 'agent', 'pill'];

interface Kind {
  readonly type: string;
  readonly general: readonly string[];
  /** The specific name's words between spaces. */
  readonly phrase: string;
}

/** By the first word of the specific name. A suffix, `*ectomy`, is filed under its last three letters. */
const kinds = once(() => {
  const byWord = new Map<string, Kind[]>();
  for (const row of readTable<'type' | 'general' | 'specific'>(kindTable)) {
    const general = splitList(row.general);
    for (const name of splitList(row.specific)) {
      const words = searchWords(name);
      const [key, opening] = name[0] === '*' ? [`*${words[0].slice(-3)}`, ''] : [words[0], ' '];
      byWord.set(key, [
        ...(byWord.get(key) ?? []),
        { type: row.type, general, phrase: `${opening}${words.join(' ')} ` },
      ]);
    }
  }
  return byWord;
});

const generalTerms = new Map<string, string>();

/** The loose names that a writer may use for a thing, as joined terms: "mass" for a carcinoma, "antibiotic" for Zosyn. */
export function generalNames(name: CanonicalName, type: ConceptType): string[] {
  const text = ` ${name.words.join(' ')} `;
  const general = name.drug === undefined ? [] : [...name.drug.classes, ...DRUG_WORDS];
  for (const word of name.words) {
    for (const key of [word, `*${word.slice(-3)}`]) {
      for (const kind of kinds().get(key) ?? [])
        if (kind.type === type && text.includes(kind.phrase)) general.push(...kind.general);
    }
  }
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
