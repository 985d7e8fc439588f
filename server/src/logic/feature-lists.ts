import type { Ranker } from './ranker';

/** Lists of features in one array, since making a typed array for each costs more than scoring it. */
export class FeatureLists {
  private features = new Int32Array(256);
  private readonly starts = [0];
  private count = 0;

  /** Copies the first `length` of `found` as the next list. */
  push(found: Int32Array, length: number): void {
    const start = this.starts[this.count];
    if (start + length > this.features.length) {
      const larger = new Int32Array(2 * (start + length));
      larger.set(this.features);
      this.features = larger;
    }
    for (let k = 0; k < length; k++) this.features[start + k] = found[k];
    this.starts[++this.count] = start + length;
  }

  clear(): void {
    this.count = 0;
  }

  /** Adds the ranker's rows for a list to `sums` at `offset`. */
  addTo(sums: Float32Array, offset: number, list: number, ranker: Ranker): void {
    ranker.add(this.features, this.starts[list], this.starts[list + 1], sums, offset);
  }
}
