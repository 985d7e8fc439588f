import { FeatureIndex, type FeatureKey } from '../logic/feature-index';
import { Ranker } from '../logic/ranker';
import type { FormulaWeights } from './by-markov-logic';

export const WEIGHTS_FORMAT = 1;

/** All that co-reference learns. */
export interface Weights {
  readonly features: FeatureIndex;
  readonly maxent: Ranker;
  readonly network: Ranker;
  readonly formulas: FormulaWeights;
}

/** The content of `coreference.json`. Features go by name, so weights outlive changes to the features. */
export interface StoredWeights {
  readonly format: number;
  readonly features: readonly FeatureKey[];
  readonly maxent: readonly number[];
  /** Rows of int8 in base 64, each with its scale. */
  readonly network: { readonly width: number; readonly scales: readonly number[]; readonly rows: string };
  readonly formulas: readonly FeatureKey[];
  readonly formulaWeights: readonly number[];
}

export function storeWeights({ features, maxent, network: { width, table }, formulas }: Weights): StoredWeights {
  const rounded = (values: Float32Array): number[] => Array.from(values, (value) => Number(value.toFixed(3)));
  const peakOf = (row: number): number =>
    Math.max(1e-6, ...table.subarray(row * width, (row + 1) * width).map(Math.abs));
  const scales = features.keys.map((_, row) => Number((peakOf(row) / 126).toPrecision(3)));
  const rows = Int8Array.from(table, (weight, cell) => Math.round(weight / scales[Math.floor(cell / width)]));
  return {
    format: WEIGHTS_FORMAT,
    features: features.keys,
    maxent: rounded(maxent.table),
    network: { width, scales, rows: Buffer.from(rows.buffer).toString('base64') },
    formulas: formulas.index.keys,
    formulaWeights: rounded(formulas.weights),
  };
}

/** Throws when the parts do not fit together. */
export function restoreWeights({ features, maxent, network, formulas, formulaWeights }: StoredWeights): Weights {
  const { width, scales } = network;
  const rows = new Int8Array(Buffer.from(network.rows, 'base64'));
  const sizes = [maxent.length, scales.length, rows.length / width];
  const numbers = [maxent, scales, formulaWeights].every((values) => values.every(Number.isFinite));
  if (!numbers || sizes.some((size) => size !== features.length) || formulas.length !== formulaWeights.length) {
    throw new RangeError('The weights do not match their features.');
  }
  const table = new Float32Array(rows.length);
  for (let cell = 0; cell < table.length; cell++) table[cell] = rows[cell] * scales[(cell / width) | 0];
  return {
    features: new FeatureIndex(features),
    maxent: new Ranker(1, Float32Array.from(maxent)),
    network: new Ranker(width, table),
    formulas: { index: new FeatureIndex(formulas), weights: Float32Array.from(formulaWeights) },
  };
}
