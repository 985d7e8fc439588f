import { NO_NODE, ROOT, Trie } from '../text/trie';
import type { Value } from './syntax';

export type FeatureKey = readonly Value[];

/** Numbers features by their keys. A key is followed part by part from `ROOT`, so that a look-up builds no string. */
export class FeatureIndex {
  readonly keys: FeatureKey[] = [];
  /** Whether unknown keys are added as they are used: that is for learning. */
  readonly grows: boolean;
  private readonly trie: Trie;
  /** By node: its feature, or -1. */
  private readonly features = [-1];
  /** By node, while the index grows. */
  private readonly paths: FeatureKey[] = [[]];

  constructor(keys: readonly FeatureKey[], { grows = false } = {}) {
    this.grows = grows;
    this.trie = new Trie(keys.length);
    for (const key of keys) {
      let node = ROOT;
      for (let k = 0; k < key.length; k++) node = this.add(node, key[k]);
      this.features[node] = this.keys.push(key) - 1;
    }
  }

  child(node: number, value: Value): number {
    return this.grows ? this.add(node, value) : this.trie.child(node, value);
  }

  /** -1 for a feature that is not known. */
  feature(node: number): number {
    if (node === NO_NODE) return -1;
    if (this.grows && this.features[node] < 0) this.features[node] = this.keys.push(this.paths[node]) - 1;
    return this.features[node];
  }

  private add(parent: number, value: Value): number {
    const node = this.trie.grow(parent, value);
    if (node < this.features.length) return node;
    this.features.push(-1);
    if (this.grows) this.paths.push([...this.paths[parent], value]);
    return node;
  }
}
