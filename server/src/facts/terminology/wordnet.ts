import { firstIndex } from '../../text/positions';

/** WordNet's nouns, as the build packs them. */
export interface WordNetData {
  /** Sorted lines of a lemma, a tab, and its senses' numbers in base 36. */
  readonly lemmas: string;
  /** For each sense, its hypernym, or -1. */
  readonly hypernyms: Int32Array;
}

/** For each sense of a word, the path down to it from the root. */
export type Senses = readonly (readonly number[])[];

export function sensesOf({ lemmas, hypernyms }: WordNetData, lemma: string): Senses {
  const lineAt = (offset: number): string =>
    lemmas.slice(lemmas.lastIndexOf('\n', offset - 1) + 1, lemmas.indexOf('\n', offset));
  const [found, senses] = lineAt(firstIndex(lemmas.length, (offset) => lineAt(offset) >= `${lemma}\t`)).split('\t');
  if (found !== lemma || senses === undefined) return [];
  return senses.split(' ').map((number) => {
    const path = [];
    for (let sense = parseInt(number, 36); sense >= 0; sense = hypernyms[sense]) path.push(sense);
    return path.reverse();
  });
}

/** Wu and Palmer's measure for the closest two senses: 1 for synonyms, 0 where a word is unknown. */
export function wordNetSimilarity(ones: Senses, others: Senses): number {
  let best = 0;
  for (const one of ones) {
    for (const other of others) {
      let shared = 0;
      while (shared < one.length && one[shared] === other[shared]) shared++;
      best = Math.max(best, (2 * shared) / (one.length + other.length));
    }
  }
  return best;
}
