import kindTable from '../../../data/kinds.tsv';
import oppositeTable from '../../../data/opposites.tsv';
import { readTable, splitList } from '../../text/table';
import type { ConceptType } from '../../types';
import { type CanonicalName, canonicalName } from './canonical';
import { addOnce, once, searchWords, singular } from './phrases';

const DRUG_WORDS = ['drug', 'medication', 'medicine', 'agent', 'pill'];

interface Kind {
  readonly type: string;
  readonly general: readonly string[];
  /** The specific name's words between spaces. */
  readonly phrase: string;
}

/** By the first word of the specific name, and for a suffix, `*ectomy`, by its last three letters. */
const kinds = once(() => {
  const [byWord, byEnding] = [new Map<string, Kind[]>(), new Map<string, Kind[]>()];
  for (const row of readTable<'type' | 'general' | 'specific'>(kindTable)) {
    const general = splitList(row.general);
    for (const name of splitList(row.specific)) {
      const words = searchWords(name);
      const [index, key, opening] = name[0] === '*' ? [byEnding, words[0].slice(-3), ''] : [byWord, words[0], ' '];
      index.set(key, [...(index.get(key) ?? []), { type: row.type, general, phrase: `${opening}${words.join(' ')} ` }]);
    }
  }
  return { byWord, byEnding };
});

/** By one of the tables' lists of general names. */
const generalTerms: Record<ConceptType, Map<readonly string[], readonly string[]>> = {
  problem: new Map(),
  test: new Map(),
  treatment: new Map(),
};

/** The loose names that a writer may use for a thing, as joined terms: "mass" for a carcinoma, "antibiotic" for Zosyn. */
export function generalNames({ drug, words }: CanonicalName, type: ConceptType): string[] {
  const terms: string[] = [];
  if (drug !== undefined) for (const names of [drug.classes, DRUG_WORDS]) addTerms(terms, names, type);
  const { byWord, byEnding } = kinds();
  let text: string | undefined;
  for (const word of words) {
    for (const found of [byWord.get(word), byEnding.get(word.slice(-3))]) {
      if (found === undefined) continue;
      for (const kind of found) {
        if (kind.type !== type || !(text ??= ` ${words.join(' ')} `).includes(kind.phrase)) continue;
        addTerms(terms, kind.general, type);
      }
    }
  }
  return terms;
}

function addTerms(terms: string[], names: readonly string[], type: ConceptType): void {
  let known = generalTerms[type].get(names);
  if (known === undefined) generalTerms[type].set(names, (known = termsOf(names, type)));
  for (const term of known) addOnce(terms, term);
}

function termsOf(names: readonly string[], type: ConceptType): string[] {
  return names.map((name) => canonicalName(searchWords(name), type).terms.join(' '));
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
  const found: Exclusive[] = [];
  words.forEach((word, i) => {
    if (i > 0 && LETTERED.test(words[i - 1]) && /^(?:[a-z]\d*|\d+|i+|iv)$/.test(word)) {
      found.push({ set: words[i - 1], word: ROMAN.get(word) ?? word });
    } else
      oppositeSets()
        .get(word)
        ?.forEach((set) => found.push({ set, word }));
  });
  return found;
}

export function excludeEachOther(ones: readonly Exclusive[], others: readonly Exclusive[]): boolean {
  for (const { set } of ones) {
    const rivals = others.filter((other) => other.set === set);
    if (rivals.length > 0 && !rivals.some(({ word }) => ones.some((one) => one.word === word))) return true;
  }
  return false;
}
