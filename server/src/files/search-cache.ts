import type { Searchable } from '../ide/search-hits';

/** In characters of the notes that the results are of: some 4,000 discharge summaries. */
const CAPACITY = 20_000_000;
/** What even an empty note's entry costs. */
const LEAST_WEIGHT = 500;

/** Analysed notes by the digest of their content, so that the next query analyses only what has changed. */
export class SearchCache {
  private readonly entries = new Map<string, { mentions: readonly Searchable[]; weight: number }>();
  private weight = 0;

  constructor(private readonly capacity = CAPACITY) {}

  get(digest: string): readonly Searchable[] | undefined {
    const entry = this.entries.get(digest);
    // A Map keeps the order of insertion, so the entry longest unused comes first.
    if (entry && this.entries.delete(digest)) this.entries.set(digest, entry);
    return entry?.mentions;
  }

  set(digest: string, mentions: readonly Searchable[], noteLength: number): void {
    if (this.entries.has(digest)) return;
    const weight = Math.max(noteLength, LEAST_WEIGHT);
    this.entries.set(digest, { mentions, weight });
    this.weight += weight;
    for (const [oldest, entry] of this.entries) {
      if (this.weight <= this.capacity) break;
      this.entries.delete(oldest);
      this.weight -= entry.weight;
    }
  }
}
