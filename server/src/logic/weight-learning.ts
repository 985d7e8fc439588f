import { seededRandom, shuffle } from './random';

/** One unknown atom: the formulas that have true groundings for it, and whether it holds. */
export interface Observation {
  readonly features: Int32Array;
  readonly holds: boolean;
}

const EPOCHS = 6;
const RATE = 0.12;
const SHRINKAGE = 2e-4;

/** Maximises the pseudo-likelihood by AdaGrad. With one unknown atom a formula, that is logistic regression. */
export function learnWeights(observations: readonly Observation[], initial: readonly number[]): Float32Array {
  const weights = Float32Array.from(initial);
  const squares = new Float32Array(weights.length).fill(1);
  const [order, random] = [[...observations], seededRandom(1)];
  for (let epoch = 0; epoch < EPOCHS; epoch++) {
    for (const { features, holds } of shuffle(order, random)) {
      let score = 0;
      for (const feature of features) score += weights[feature];
      const error = 1 / (1 + Math.exp(-score)) - Number(holds);
      for (const feature of features) {
        const gradient = error + SHRINKAGE * (weights[feature] - initial[feature]);
        squares[feature] += gradient * gradient;
        weights[feature] -= (RATE * gradient) / Math.sqrt(squares[feature]);
      }
    }
  }
  return weights;
}
