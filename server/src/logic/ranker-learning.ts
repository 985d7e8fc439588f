import { type Random, seededRandom, shuffle } from './random';
import { type Choice, NONE_ROW, OUTPUT_ROW, Ranker, softmax } from './ranker';

export interface Lesson extends Choice {
  /** For each option, whether it is right. With none right, the choice of none is. */
  readonly right: readonly boolean[];
}

export interface Schedule {
  readonly epochs: number;
  readonly rate: number;
  readonly seed?: number;
  /** The share of a mention's own features that a lesson leaves out, so that no single word is leaned on. */
  readonly dropout: number;
}

const NONE = Int32Array.of(NONE_ROW);
const NEGLIGIBLE = 2e-3;
const SHRINKAGE = 2e-3;

export function untrainedTable(rows: number, width: number, seed: number): Float32Array {
  const random = seededRandom(seed);
  const spread = (cell: number): number => (width === 1 ? 0 : cell < width ? 1 : 0.2);
  return new Float32Array(rows * width).map((_, cell) => (random() - 0.5) * spread(cell));
}

/** Maximises the summed probability of the right options by AdaGrad, and averages the later epochs' weights. */
export function trainRanker(
  ranker: Ranker,
  lessons: readonly Lesson[],
  schedule: Schedule,
  onEpoch: () => void,
): Ranker {
  const [order, random] = [[...lessons], seededRandom(schedule.seed ?? 1)];
  const learner = new Learner(ranker, schedule, random);
  const average = new Float32Array(ranker.table.length);
  const averaged = Math.ceil(schedule.epochs / 2);
  for (let left = schedule.epochs; left > 0; left--) {
    for (const lesson of shuffle(order, random)) learner.learn(lesson);
    if (left <= averaged) ranker.table.forEach((weight, cell) => (average[cell] += weight / averaged));
    onEpoch();
  }
  return new Ranker(ranker.width, average);
}

class Learner {
  /** AdaGrad's sums, one a row. */
  private readonly squares: Float32Array;
  private sums = new Float32Array(0);
  private readonly hidden: Float32Array;
  private readonly ownGradient: Float32Array;
  private readonly outputGradient: Float32Array;

  constructor(
    private readonly ranker: Ranker,
    private readonly schedule: Schedule,
    private readonly random: Random,
  ) {
    this.squares = new Float32Array(ranker.table.length / ranker.width).fill(ranker.width === 1 ? 1 : 0.2);
    this.hidden = new Float32Array(ranker.width);
    this.ownGradient = new Float32Array(ranker.width);
    this.outputGradient = new Float32Array(ranker.width);
  }

  learn({ own, options, right }: Lesson): void {
    const { ranker, hidden, ownGradient, outputGradient } = this;
    const { width, table } = ranker;
    if (this.sums.length < (options.length + 1) * width) this.sums = new Float32Array((options.length + 1) * width);
    const { sums } = this;
    const chooser = this.thinned(own);
    ranker.add(chooser, 0, chooser.length, hidden.fill(0), 0);
    const inputs = [...options.map((option) => [this.thinned(option.own), option.shared]), [NONE]];
    const scores = inputs.map((lists, k) => {
      // A linear model's terms for the chooser would cancel if every option had them.
      if (width === 1 && k === options.length) sums[k] = 0;
      else sums.set(hidden, k * width);
      for (const features of lists) ranker.add(features, 0, features.length, sums, k * width);
      return ranker.output(sums, k * width);
    });
    const isRight = [...right, !right.includes(true)];
    const wanted = softmax(scores.map((score, k) => (isRight[k] ? score : -Infinity)));
    const probabilities = softmax(scores);

    ownGradient.fill(0);
    outputGradient.fill(0);
    let erred = false;
    inputs.forEach((lists, k) => {
      const error = probabilities[k] - wanted[k];
      if (Math.abs(error) < NEGLIGIBLE) return;
      erred = true;
      for (let u = 0; u < width; u++) {
        const sum = sums[k * width + u];
        hidden[u] = width === 1 ? error : sum > 0 ? error * table[u] : 0;
        if (width > 1 || k < options.length) ownGradient[u] += hidden[u];
        if (sum > 0) outputGradient[u] += error * sum;
      }
      for (const features of lists) this.descend(features, hidden);
    });
    if (!erred) return;
    this.descend(chooser, ownGradient);
    if (width > 1) this.descend([OUTPUT_ROW], outputGradient);
  }

  private thinned(features: Int32Array): Int32Array {
    return features.filter(() => this.random() >= this.schedule.dropout);
  }

  private descend(rows: ArrayLike<number>, gradient: Float32Array): void {
    const { width, table } = this.ranker;
    let square = 0;
    for (let u = 0; u < width; u++) square += gradient[u] * gradient[u];
    for (let k = 0; k < rows.length; k++) {
      const step = this.schedule.rate / Math.sqrt((this.squares[rows[k]] += square / width));
      const [row, kept] = [rows[k] * width, 1 - step * SHRINKAGE * Math.sqrt(square / width)];
      for (let u = 0; u < width; u++) table[row + u] = table[row + u] * kept - step * gradient[u];
    }
  }
}
