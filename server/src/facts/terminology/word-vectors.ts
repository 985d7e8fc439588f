export const VECTOR_SIZE = 48;

export class WordVectors {
  private readonly rows = new Map<string, number>();

  constructor(
    words: readonly string[],
    private readonly table: Int8Array,
  ) {
    words.forEach((word, row) => this.rows.set(word, row));
  }

  /** The mean of the words' vectors at unit length, or undefined when none has one. */
  of(words: readonly string[]): Float32Array | undefined {
    let sum: Float32Array | undefined;
    for (const word of words) {
      const row = this.rows.get(word);
      if (row === undefined) continue;
      sum ??= new Float32Array(VECTOR_SIZE);
      for (let k = 0; k < VECTOR_SIZE; k++) sum[k] += this.table[row * VECTOR_SIZE + k];
    }
    if (sum === undefined) return undefined;
    const length = Math.sqrt(cosine(sum, sum));
    for (let k = 0; k < VECTOR_SIZE; k++) sum[k] /= length;
    return sum;
  }
}

export function cosine(a: Float32Array | undefined, b: Float32Array | undefined): number {
  if (a === undefined || b === undefined) return 0;
  let sum = 0;
  for (let k = 0; k < VECTOR_SIZE; k++) sum += a[k] * b[k];
  return sum;
}
