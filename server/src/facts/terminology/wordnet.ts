import { firstIndex } from '../../text/positions';

const TAB = 9;
const NEWLINE = 10;

/** For each sense of a word, the path down to it from the root. */
export type Senses = readonly (readonly number[])[];

/** WordNet's nouns, as the build packs them. */
export class WordNet {
  /** Holds only words that WordNet has, so it is bounded. */
  private readonly found = new Map<string, Senses>();

  /**
   * @param lemmas Sorted lines of a lemma, a tab, and its senses' numbers in base 36.
   * @param hypernyms For each sense, its hypernym, or -1.
   */
  constructor(
    private readonly lemmas: string,
    private readonly hypernyms: Int32Array,
  ) {}

  sensesOf(word: string): Senses {
    return this.found.get(word) ?? this.search(word);
  }

  private search(word: string): Senses {
    const { lemmas, hypernyms } = this;
    const start = this.lineStart(
      firstIndex(lemmas.length, (offset) => this.compare(this.lineStart(offset), word) >= 0),
    );
    if (this.compare(start, word) !== 0) return [];
    const [lemma, numbers] = lemmas.slice(start, lemmas.indexOf('\n', start)).split('\t');
    const senses = numbers.split(' ').map((number) => {
      const path = [];
      for (let sense = parseInt(number, 36); sense >= 0; sense = hypernyms[sense]) path.push(sense);
      return path.reverse();
    });
    this.found.set(lemma, senses);
    return senses;
  }

  private lineStart(offset: number): number {
    while (offset > 0 && this.lemmas.charCodeAt(offset - 1) !== NEWLINE) offset--;
    return offset;
  }

  /** The order of the lemma at `start` against a word, without making a string of it. */
  private compare(start: number, word: string): number {
    let same = 0;
    while (same < word.length && this.lemmas.charCodeAt(start + same) === word.charCodeAt(same)) same++;
    return this.lemmas.charCodeAt(start + same) - (same < word.length ? word.charCodeAt(same) : TAB);
  }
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
