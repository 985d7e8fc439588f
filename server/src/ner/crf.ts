import { canEnd, canFollow, canStart } from './labels';

export interface CrfWeights {
  readonly labels: readonly string[];
  /** `transitions[from][to]`. */
  readonly transitions: readonly (readonly number[])[];
  readonly starts: readonly number[];
  readonly ends: readonly number[];
}

/** The legal transitions, in one flat list. Those of a label begin at its offset, and name the label at the other end. */
interface Steps {
  readonly offsets: Int32Array;
  readonly others: Int32Array;
  readonly scores: Float64Array;
  readonly factors: Float64Array;
}

/** A label that scores this far under the best path's is left out, which on the dev notes moves no confidence by more than 0.01. */
const NEGLIGIBLE = -8;

/** A linear-chain CRF over BMES labels. `scores` holds a row of label scores for each token. */
export class Crf {
  private readonly size: number;
  private readonly starts: Float64Array;
  private readonly ends: Float64Array;
  private readonly transitions: CrfWeights['transitions'];
  private readonly incoming: Steps;
  private readonly outgoing: Steps;
  /** Reused, since making typed arrays costs more than decoding a short sentence. */
  private tables: Float64Array[] = [];

  constructor({ labels, transitions, starts, ends }: CrfWeights) {
    this.size = labels.length;
    this.starts = Float64Array.from(labels, (label, i) => (canStart(label) ? starts[i] : -Infinity));
    this.ends = Float64Array.from(labels, (label, i) => (canEnd(label) ? ends[i] : -Infinity));
    this.transitions = transitions;
    const scoreOf = (from: number, to: number): number =>
      canFollow(labels[from], labels[to]) ? transitions[from][to] : -Infinity;
    this.outgoing = stepsOf(this.size, scoreOf);
    this.incoming = stepsOf(this.size, (to, from) => scoreOf(from, to));
  }

  viterbi(scores: Float32Array): number[] {
    const { size, starts, ends, incoming } = this;
    const { offsets, others, scores: transitions } = incoming;
    const [best] = this.tablesFor(scores.length);
    for (let label = 0; label < size; label++) best[label] = starts[label] + scores[label];
    for (let row = size; row < scores.length; row += size) {
      for (let label = 0, k = 0; label < size; label++) {
        let most = -Infinity;
        for (const end = offsets[label + 1]; k < end; k++) {
          const score = best[row - size + others[k]] + transitions[k];
          if (score > most) most = score;
        }
        best[row + label] = most + scores[row + label];
      }
    }
    const path = new Array<number>(scores.length / size);
    const lastRow = scores.length - size;
    let label = 0;
    for (let other = 1; other < size; other++) {
      if (best[lastRow + other] + ends[other] > best[lastRow + label] + ends[label]) label = other;
    }
    // Finding the one path's steps again costs less than remembering every label's.
    for (let t = path.length - 1, row = lastRow - size; t > 0; t--, row -= size) {
      path[t] = label;
      let step = offsets[label];
      for (let k = step + 1; k < offsets[label + 1]; k++) {
        if (best[row + others[k]] + transitions[k] > best[row + others[step]] + transitions[step]) step = k;
      }
      label = others[step];
    }
    path[0] = label;
    return path;
  }

  /**
   * By forward-backward: the probability that the tokens from `first` up to `end` have the labels of `path`.
   * The function holds until the next sentence is decoded.
   */
  marginals(scores: Float32Array, path: readonly number[]): (first: number, end: number) => number {
    const { size, transitions } = this;
    const [emissions, forward, backward, scales] = this.tablesFor(scores.length);
    this.sweepForward(scores, path, emissions, forward, scales);
    this.sweepBackward(path.length, emissions, backward, scales);
    let total = 0;
    for (let i = scores.length - size; i < scores.length; i++) total += forward[i] * backward[i];
    return (first, end) => {
      let probability = forward[first * size + path[first]] / scales[first];
      for (let t = first + 1; t < end; t++) probability *= Math.exp(transitions[path[t - 1]][path[t]]) / scales[t];
      return (probability * backward[(end - 1) * size + path[end - 1]] * scales[path.length - 1]) / total;
    };
  }

  /** Relative to the best path's label, and rescaled at each token, so that nothing overflows. */
  private sweepForward(
    scores: Float32Array,
    path: readonly number[],
    emissions: Float64Array,
    forward: Float64Array,
    scales: Float64Array,
  ): void {
    const { size, starts, incoming } = this;
    for (let t = 0, row = 0; t < path.length; t++, row += size) {
      const reference = scores[row + path[t]];
      let scale = 0;
      for (let label = 0; label < size; label++) {
        const score = scores[row + label] - reference;
        const emission = (emissions[row + label] = score < NEGLIGIBLE ? 0 : Math.exp(score));
        if (emission === 0) forward[row + label] = 0;
        else {
          const reached =
            t === 0 ? Math.exp(starts[label]) : sumOver(incoming, label, forward, row - size) / scales[t - 1];
          scale += forward[row + label] = reached * emission;
        }
      }
      scales[t] = scale;
    }
  }

  /** Overwrites each emission with its product with the backward sum. */
  private sweepBackward(length: number, emissions: Float64Array, backward: Float64Array, scales: Float64Array): void {
    const { size, ends, outgoing } = this;
    for (let t = length - 1, row = t * size; t >= 0; t--, row -= size) {
      for (let label = 0; label < size; label++) {
        backward[row + label] = 0;
        if (emissions[row + label] === 0) continue;
        const sum =
          t === length - 1 ? Math.exp(ends[label]) : sumOver(outgoing, label, emissions, row + size) / scales[t + 1];
        emissions[row + label] *= backward[row + label] = sum;
      }
    }
  }

  private tablesFor(cells: number): Float64Array[] {
    if (!(this.tables[0]?.length >= cells)) this.tables = [0, 1, 2, 3].map(() => new Float64Array(cells));
    return this.tables;
  }
}

function sumOver({ offsets, others, factors }: Steps, label: number, values: Float64Array, row: number): number {
  let sum = 0;
  for (let k = offsets[label], end = offsets[label + 1]; k < end; k++) sum += factors[k] * values[row + others[k]];
  return sum;
}

function stepsOf(size: number, scoreOf: (label: number, other: number) => number): Steps {
  const offsets = new Int32Array(size + 1);
  const others: number[] = [];
  const scores: number[] = [];
  for (let label = 0; label < size; label++) {
    for (let other = 0; other < size; other++) {
      if (scoreOf(label, other) === -Infinity) continue;
      others.push(other);
      scores.push(scoreOf(label, other));
    }
    offsets[label + 1] = others.length;
  }
  return {
    offsets,
    others: Int32Array.from(others),
    scores: Float64Array.from(scores),
    factors: Float64Array.from(scores, Math.exp),
  };
}
