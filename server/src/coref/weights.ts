import { FeatureIndex, type FeatureKey } from '../logic/feature-index';
import { Ranker } from '../logic/ranker';
import type { FormulaWeights } from './by-markov-logic';

export const WEIGHTS_FORMAT = 1;

/** All that co-reference learns. */
export interface Weights {
  readonly features: FeatureIndex;
  readonly maxent: Ranker;
  readonly networks: readonly Ranker[];
  readonly formulas: FormulaWeights;
}

/** Rows of int8 in base 64, each with its scale. */
interface StoredNetwork {
  readonly width: number;
  readonly scales: readonly number[];
  readonly rows: string;
}

/** The content of `coreference.json`. Features go by name, so weights outlive changes to the features. */
export interface StoredWeights {
  readonly format: number;
  readonly features: readonly FeatureKey[];
  readonly maxent: readonly number[];
  readonly networks: readonly StoredNetwork[];
  readonly formulas: readonly FeatureKey[];
  readonly formulaWeights: readonly number[];
}

export function storeWeights({ features, maxent, networks, formulas }: Weights): StoredWeights {
  const rounded = (values: Float32Array): number[] => Array.from(values, (value) => Number(value.toFixed(3)));
  return {
    format: WEIGHTS_FORMAT,
    features: features.keys,
    maxent: rounded(maxent.table),
    networks: networks.map(storeNetwork),
    formulas: formulas.index.keys,
    formulaWeights: rounded(formulas.weights),
  };
}

/** Throws when the parts do not fit together. */
export function restoreWeights({ features, maxent, networks, formulas, formulaWeights }: StoredWeights): Weights {
  return {
    features: new FeatureIndex(features),
    maxent: new Ranker(1, checked(maxent, features.length)),
    networks: networks.map((network) => restoreNetwork(network, features.length)),
    formulas: { index: new FeatureIndex(formulas), weights: checked(formulaWeights, formulas.length) },
  };
}

function storeNetwork({ width, table }: Ranker): StoredNetwork {
  const scales = Array.from({ length: table.length / width }, (_, row) => {
    const peak = Math.max(1e-6, ...table.subarray(row * width, (row + 1) * width).map(Math.abs));
    return Number((peak / 126).toPrecision(3));
  });
  const rows = Int8Array.from(table, (weight, cell) => Math.round(weight / scales[Math.floor(cell / width)]));
  return { width, scales, rows: Buffer.from(rows.buffer).toString('base64') };
}

function restoreNetwork(network: StoredNetwork, features: number): Ranker {
  const { width } = network;
  const scales = checked(network.scales, features);
  const table = new Float32Array(new Int8Array(Buffer.from(network.rows, 'base64')));
  if (table.length !== features * width) throw new RangeError('The rows do not match their features.');
  for (let row = 0; row < features; row++) {
    for (let cell = row * width; cell < (row + 1) * width; cell++) table[cell] *= scales[row];
  }
  return new Ranker(width, table);
}

function checked(values: readonly number[], count: number): Float32Array {
  if (values.length !== count || !values.every(Number.isFinite))
    throw new RangeError('The weights do not match their features.');
  return new Float32Array(values);
}
