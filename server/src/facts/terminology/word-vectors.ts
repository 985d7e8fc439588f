import type { WordList } from '../../text/word-list';

export const VECTOR_SIZE = 48;

/** A plain array, since a typed one of this size is slow to make. */
export type Vector = readonly number[];
const ZEROS = Array.from(new Float64Array(VECTOR_SIZE).fill(-0));

export class WordVectors {
  constructor(
    private readonly words: WordList,
    private readonly table: Int8Array,
  ) {}

  /** The mean of the words' vectors at unit length, or undefined when none has one. */
  of(words: readonly string[]): Vector | undefined {
    let sum: number[] | undefined;
    for (const word of words) {
      const row = this.words.lineOf(word);
      if (row === undefined) continue;
      sum ??= ZEROS.slice();
      for (let k = 0; k < VECTOR_SIZE; k++) sum[k] += this.table[row * VECTOR_SIZE + k];
    }
    if (sum === undefined) return undefined;
    const length = Math.sqrt(cosine(sum, sum));
    for (let k = 0; k < VECTOR_SIZE; k++) sum[k] /= length;
    return sum;
  }
}

export function cosine(a: Vector | undefined, b: Vector | undefined): number {
  if (a === undefined || b === undefined) return 0;
  let sum = 0;
  // Four at a time, so that few additions wait for each other.
  for (let k = 0; k < VECTOR_SIZE; k += 4) {
    sum += a[k] * b[k] + a[k + 1] * b[k + 1] + (a[k + 2] * b[k + 2] + a[k + 3] * b[k + 3]);
  }
  return sum;
}
