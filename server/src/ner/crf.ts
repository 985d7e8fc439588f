import { canEnd, canFollow, canStart } from './labels';

export interface CrfWeights {
  readonly labels: readonly string[];
  /** `transitions[from][to]`. */
  readonly transitions: readonly (readonly number[])[];
  readonly starts: readonly number[];
  readonly ends: readonly number[];
}

/** A label that scores this far under the best path's adds nothing to a probability that we show. */
const NEGLIGIBLE = -14;

/** A linear-chain CRF over BMES labels. `scores` holds a row of label scores for each token. */
export class Crf {
  private readonly size: number;
  private readonly starts: Float64Array;
  private readonly ends: Float64Array;
  /** For each label, those that may follow it. */
  private readonly successors: readonly (readonly number[])[];
  private readonly transitions: Float64Array;
  private readonly factors: Float64Array;
  private readonly startFactors: Float64Array;
  private readonly endFactors: Float64Array;
  /** Reused, since making typed arrays costs more than decoding a short sentence. */
  private tables: Float64Array[] = [];

  constructor({ labels, transitions, starts, ends }: CrfWeights) {
    this.size = labels.length;
    this.starts = Float64Array.from(labels, (label, i) => (canStart(label) ? starts[i] : -Infinity));
    this.ends = Float64Array.from(labels, (label, i) => (canEnd(label) ? ends[i] : -Infinity));
    this.successors = labels.map((label) => labels.flatMap((next, j) => (canFollow(label, next) ? [j] : [])));
    this.transitions = Float64Array.from(transitions.flat());
    this.factors = this.transitions.map(Math.exp);
    this.startFactors = this.starts.map(Math.exp);
    this.endFactors = this.ends.map(Math.exp);
  }

  viterbi(scores: Float32Array): number[] {
    const { size, successors, transitions } = this;
    const [best, cameFrom] = this.tablesFor(scores.length);
    best.fill(-Infinity, size, scores.length).set(this.starts);
    const lastRow = scores.length - size;
    for (let row = 0; row < lastRow; row += size) {
      for (let from = 0; from < size; from++) {
        const reached = best[row + from] + scores[row + from];
        const next = successors[from];
        for (let k = 0; k < next.length; k++) {
          const score = reached + transitions[from * size + next[k]];
          if (score <= best[row + size + next[k]]) continue;
          best[row + size + next[k]] = score;
          cameFrom[row + size + next[k]] = from;
        }
      }
    }
    const total = (label: number): number => best[lastRow + label] + scores[lastRow + label] + this.ends[label];
    let label = 0;
    for (let other = 1; other < size; other++) if (total(other) > total(label)) label = other;
    const path = new Array<number>(scores.length / size);
    for (let t = path.length - 1; t >= 0; t--) {
      path[t] = label;
      label = cameFrom[t * size + label] | 0;
    }
    return path;
  }

  /**
   * By forward-backward: the probability that the tokens from `first` up to `end` have the labels of `path`.
   * The function holds until the next sentence is decoded.
   */
  marginals(scores: Float32Array, path: readonly number[]): (first: number, end: number) => number {
    const { size, successors, factors } = this;
    const [emissions, forward, backward, scales] = this.tablesFor(scores.length);
    const lastRow = scores.length - size;
    forward.fill(0, size, scores.length);
    forward.set(this.startFactors);
    backward.set(this.endFactors, lastRow);
    for (let t = 0, row = 0; row <= lastRow; t++, row += size) {
      // Relative to the best path's label, and rescaled at each token, so that nothing overflows.
      const reference = scores[row + path[t]];
      scales[t] = 0;
      for (let i = row; i < row + size; i++) {
        emissions[i] = scores[i] - reference < NEGLIGIBLE ? 0 : Math.exp(scores[i] - reference);
        scales[t] += forward[i] *= emissions[i];
      }
      for (let from = 0; from < size; from++) {
        const reached = (forward[row + from] /= scales[t]);
        if (reached === 0 || row === lastRow) continue;
        const next = successors[from];
        for (let k = 0; k < next.length; k++) forward[row + size + next[k]] += reached * factors[from * size + next[k]];
      }
    }
    let total = 0;
    for (let i = lastRow; i < scores.length; i++) total += forward[i] * backward[i];
    for (let t = path.length - 1, row = lastRow; t > 0; t--, row -= size) {
      for (let from = 0; from < size; from++) {
        let sum = 0;
        const next = successors[from];
        for (let k = 0; k < next.length && emissions[row - size + from] > 0; k++) {
          sum += factors[from * size + next[k]] * emissions[row + next[k]] * backward[row + next[k]];
        }
        backward[row - size + from] = sum / scales[t];
      }
    }
    return (first, end) => {
      let probability = forward[first * size + path[first]];
      for (let t = first + 1; t < end; t++) probability *= factors[path[t - 1] * size + path[t]] / scales[t];
      return (probability * backward[(end - 1) * size + path[end - 1]]) / total;
    };
  }

  private tablesFor(cells: number): Float64Array[] {
    if (!(this.tables[0]?.length >= cells)) this.tables = [0, 1, 2, 3].map(() => new Float64Array(cells));
    return this.tables;
  }
}
