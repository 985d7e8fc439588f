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

const generalTerms: Record<ConceptType, Map<string, string>> = {
  problem: new Map(),
  test: new Map(),
  treatment: new Map(),
};

/** The loose names that a writer may use for a thing, as joined terms: "mass" for a carcinoma, "antibiotic" for Zosyn. */
export function generalNames(name: CanonicalName, type: ConceptType): string[] {
  const terms: string[] = [];
  const add = (general: string): void => {
    const known = generalTerms[type];
    if (!known.has(general)) known.set(general, canonicalName(searchWords(general), type).terms.join(' '));
    addOnce(terms, known.get(general) as string);
  };
  name.drug?.classes.concat(DRUG_WORDS).forEach(add);
  const text = ` ${name.words.join(' ')} `;
  for (const word of name.words) {
    for (const key of [word, `*${word.slice(-3)}`]) {
      kinds()
        .get(key)
        ?.forEach((kind) => kind.type === type && text.includes(kind.phrase) && kind.general.forEach(add));
    }
  }
  return terms;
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
