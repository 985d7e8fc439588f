/** A choice among options, or of none. Features are rows of a ranker's table. */
export interface Choice {
  readonly own: Int32Array;
  /** For each option, its own features and those that it has together with the chooser. */
  readonly options: readonly { readonly own: Int32Array; readonly shared: Int32Array }[];
}

/** Row 0 weighs the hidden units, and row 1 stands for the choice of none. */
export const OUTPUT_ROW = 0;
export const NONE_ROW = 1;

/**
 * Scores options by a softmax. With a width of 1 it is linear, a maximum-entropy model; wider, it is a network with
 * one hidden layer, whose input is the sum of the features' rows.
 */
export class Ranker {
  constructor(
    readonly width: number,
    readonly table: Float32Array,
  ) {}

  /** Adds the rows of the features from `first` up to `end` to `sums` at `offset`. */
  add(features: Int32Array, first: number, end: number, sums: Float32Array, offset: number): void {
    const { table, width } = this;
    let k = first;
    // Four rows at a time, since stores cost more than loads here.
    for (; k + 3 < end; k += 4) {
      const a = features[k] * width;
      const b = features[k + 1] * width;
      const c = features[k + 2] * width;
      const d = features[k + 3] * width;
      for (let u = 0; u < width; u++) sums[offset + u] += table[a + u] + table[b + u] + table[c + u] + table[d + u];
    }
    for (; k < end; k++) {
      const row = features[k] * width;
      for (let u = 0; u < width; u++) sums[offset + u] += table[row + u];
    }
  }

  /** The score of the sums at `offset`. */
  output(sums: Float32Array, offset: number): number {
    const { table, width } = this;
    if (width === 1) return sums[offset];
    let score = 0;
    // x + |x| is twice the rectifier, and has no branch to mispredict.
    for (let u = 0; u < width; u++) score += (sums[offset + u] + Math.abs(sums[offset + u])) * table[u];
    return score / 2;
  }
}

export function softmax(scores: number[]): number[] {
  let peak = -Infinity;
  for (const score of scores) peak = Math.max(peak, score);
  let total = 0;
  for (let k = 0; k < scores.length; k++) total += scores[k] = Math.exp(scores[k] - peak);
  for (let k = 0; k < scores.length; k++) scores[k] /= total;
  return scores;
}
