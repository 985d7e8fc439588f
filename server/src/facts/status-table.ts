import { NO_NODE, ROOT, Trie } from '../text/trie';
import { STATUSES } from '../types';

/** The first row of `status-weights.tsv` records this. Raise it when the features or the columns change. */
export const STATUS_WEIGHTS_VERSION = 1;

/** By group, feature name and value, a weight for each status. A row stays text until it is needed, since few ever are. */
export class StatusTable {
  readonly cells: Float64Array;
  private readonly keys: Trie;
  private readonly unparsed: string[] = [];
  private readonly isParsed: Uint8Array;

  constructor(table: string) {
    const [versionRow, , ...rows] = table.trimEnd().split('\n');
    if (versionRow !== `version\t${STATUS_WEIGHTS_VERSION}`) {
      throw new Error('status-weights.tsv was learned for other features. Run training/train-status.ts again.');
    }
    const keys = (this.keys = new Trie(rows.length));
    // The rows are sorted, so those of one feature stand together.
    let prefix = '\n';
    let feature = ROOT;
    for (const row of rows) {
      if (!row.startsWith(prefix)) {
        const [group, name] = row.split('\t', 2);
        [prefix, feature] = [`${group}\t${name}\t`, keys.grow(keys.grow(ROOT, group), name)];
      }
      const tab = row.indexOf('\t', prefix.length);
      this.unparsed[keys.grow(feature, row.slice(prefix.length, tab))] = row.slice(tab + 1);
    }
    this.cells = new Float64Array(keys.size * STATUSES.length);
    this.isParsed = new Uint8Array(keys.size);
  }

  group(name: string): number {
    return this.keys.child(ROOT, name);
  }

  /** Where the row begins in `cells`, or -1. */
  rowOf(group: number, name: string, value: string): number {
    const node = this.keys.child(this.keys.child(group, name), value);
    if (node === NO_NODE) return -1;
    if (!this.isParsed[node]) this.cells.set(this.unparsed[node].split('\t').map(Number), node * STATUSES.length);
    this.isParsed[node] = 1;
    return node * STATUSES.length;
  }
}
