import { canEnd, canFollow, canStart } from './labels';

export interface CrfWeights {
  readonly labels: readonly string[];
  /** `transitions[from][to]`. */
  readonly transitions: readonly (readonly number[])[];
  readonly starts: readonly number[];
  readonly ends: readonly number[];
}

/** A linear-chain CRF over BMES labels. `scores` holds a row of label scores for each token. */
export class Crf {
  private readonly size: number;
  private readonly starts: Float64Array;
  private readonly ends: Float64Array;
  /** The possible transitions alone, as parallel arrays. */
  private readonly from: Int32Array;
  private readonly to: Int32Array;
  private readonly weights: Float64Array;
  private readonly factors: Float64Array;

  constructor(private readonly learned: CrfWeights) {
    const { labels, transitions, starts, ends } = learned;
    this.size = labels.length;
    this.starts = Float64Array.from(labels, (label, i) => (canStart(label) ? starts[i] : -Infinity));
    this.ends = Float64Array.from(labels, (label, i) => (canEnd(label) ? ends[i] : -Infinity));
    const possible = labels.flatMap((a, i) => labels.flatMap((b, j) => (canFollow(a, b) ? [[i, j]] : [])));
    this.from = Int32Array.from(possible, ([i]) => i);
    this.to = Int32Array.from(possible, ([, j]) => j);
    this.weights = Float64Array.from(possible, ([i, j]) => transitions[i][j]);
    this.factors = this.weights.map(Math.exp);
  }

  viterbi(scores: Float32Array): number[] {
    const { size, from, to, weights } = this;
    const length = scores.length / size;
    const cameFrom = new Uint8Array(scores.length);
    let best = this.starts.map((start, label) => start + scores[label]);
    let next = new Float64Array(size);
    for (let row = size; row < scores.length; row += size) {
      next.fill(-Infinity);
      for (let k = 0; k < from.length; k++) {
        const score = best[from[k]] + weights[k];
        if (score > next[to[k]]) {
          next[to[k]] = score;
          cameFrom[row + to[k]] = from[k];
        }
      }
      for (let label = 0; label < size; label++) next[label] += scores[row + label];
      const swapped = best;
      best = next;
      next = swapped;
    }
    const path = new Array<number>(length);
    let label = 0;
    for (let other = 1; other < size; other++) {
      if (best[other] + this.ends[other] > best[label] + this.ends[label]) label = other;
    }
    for (let t = length - 1; t >= 0; t--) {
      path[t] = label;
      label = cameFrom[t * size + label];
    }
    return path;
  }

  /** By forward-backward: the probability that the tokens from `first` up to `end` have the labels of `path`. */
  marginals(scores: Float32Array, path: readonly number[]): (first: number, end: number) => number {
    const { size, from, to, factors } = this;
    const length = path.length;
    const emissions = new Float64Array(scores.length);
    const forward = new Float64Array(scores.length);
    const backward = new Float64Array(scores.length);
    const scales = new Float64Array(length);
    for (let t = 0, row = 0; t < length; t++, row += size) {
      // Relative to the best path's label, and rescaled at each token, so that nothing overflows.
      const reference = scores[row + path[t]];
      for (let label = 0; label < size; label++) emissions[row + label] = Math.exp(scores[row + label] - reference);
      if (t === 0) for (let label = 0; label < size; label++) forward[label] = Math.exp(this.starts[label]);
      else for (let k = 0; k < from.length; k++) forward[row + to[k]] += forward[row - size + from[k]] * factors[k];
      for (let i = row; i < row + size; i++) scales[t] += forward[i] *= emissions[i];
      for (let i = row; i < row + size; i++) forward[i] /= scales[t];
    }
    const lastRow = (length - 1) * size;
    let total = 0;
    for (let label = 0; label < size; label++) {
      backward[lastRow + label] = Math.exp(this.ends[label]);
      total += forward[lastRow + label] * backward[lastRow + label];
    }
    for (let t = length - 1, row = lastRow; t > 0; t--, row -= size) {
      for (let i = row; i < row + size; i++) emissions[i] *= backward[i] / scales[t];
      for (let k = 0; k < from.length; k++) backward[row - size + from[k]] += factors[k] * emissions[row + to[k]];
    }
    return (first, end) => {
      let probability = forward[first * size + path[first]];
      for (let t = first + 1; t < end; t++) {
        probability *= Math.exp(this.learned.transitions[path[t - 1]][path[t]]) / scales[t];
      }
      return (probability * backward[(end - 1) * size + path[end - 1]]) / total;
    };
  }
}
