import type { Value } from './syntax';

export type FeatureKey = readonly Value[];

/** Numbers features by their keys, as a trie, so that a look-up builds no string. */
export class FeatureNode {
  id = -1;
  private children: Map<Value, FeatureNode> | undefined;

  constructor(
    private readonly index: FeatureIndex,
    private readonly parent: FeatureNode | null,
    private readonly value: Value,
  ) {}

  /** Undefined for a key that is not known, unless the index still grows. */
  child(value: Value): FeatureNode | undefined {
    let child = this.children?.get(value);
    if (child === undefined && this.index.grows) {
      child = new FeatureNode(this.index, this, value);
      (this.children ??= new Map()).set(value, child);
    }
    return child;
  }

  /** -1 for a feature that is not known. */
  feature(): number {
    if (this.id < 0 && this.index.grows) this.id = this.index.keys.push(this.key()) - 1;
    return this.id;
  }

  private key(): FeatureKey {
    return this.parent === null ? [] : [...this.parent.key(), this.value];
  }
}

export class FeatureIndex {
  readonly keys: FeatureKey[] = [];
  readonly root: FeatureNode = new FeatureNode(this, null, '');
  grows = true;

  /** Without keys, an index grows as it is used: that is for learning. */
  constructor(keys?: readonly FeatureKey[]) {
    for (const key of keys ?? []) {
      let node = this.root;
      for (let k = 0; k < key.length; k++) node = node.child(key[k]) as FeatureNode;
      node.id = this.keys.push(key) - 1;
    }
    this.grows = keys === undefined;
  }
}
