/** More than a note can have sentences. Results for pairs can be more still, and a `Map` has a largest size. */
const MOST_RESULTS = 2 ** 21;
/** Finding the unused results means copying the used ones, so it waits until a shelf has grown this much. */
const GROWTH_BEFORE_SWEEP = 1.25;

/** One kind of result, by the text that it was computed from. */
export class Shelf<Value> {
  private current = new Map<string | number, Value>();
  /** While set, what the analysis uses is carried over from it. */
  private previous: Map<string | number, Value> | undefined;
  /** How many results one analysis used, when they were last counted. */
  private used: number | undefined;

  get(key: string | number): Value | undefined {
    const recent = this.current.get(key);
    if (recent !== undefined || this.previous === undefined) return recent;
    const older = this.previous.get(key);
    if (older !== undefined) this.current.set(key, older);
    return older;
  }

  set(key: string | number, value: Value): void {
    if (this.current.size >= MOST_RESULTS) this.renew();
    this.current.set(key, value);
  }

  sweep(): void {
    this.previous = undefined;
    this.used ??= this.current.size;
    if (this.current.size > this.used * GROWTH_BEFORE_SWEEP) this.renew();
  }

  private renew(): void {
    this.previous = this.current;
    this.current = new Map();
    this.used = undefined;
  }
}

/** What one document's last analysis computed for each sentence, so that an edit redoes only what it touched. */
export class SentenceCache {
  private readonly shelves = new Map<object, Shelf<unknown>>();
  private ids = 0;

  /** `owner` is whatever computes the results, so that another model never sees them. */
  shelf<Value>(owner: object): Shelf<Value> {
    let shelf = this.shelves.get(owner);
    if (shelf === undefined) this.shelves.set(owner, (shelf = new Shelf()));
    return shelf as Shelf<Value>;
  }

  /** A number for a result, which no other result in this cache has. */
  newId(): number {
    return this.ids++;
  }

  /** Called when an analysis ends, so that unused results do not pile up. */
  sweep(): void {
    for (const shelf of this.shelves.values()) shelf.sweep();
  }
}

/** One key for two ids. It stays a small integer while they are small, which a map finds fastest. */
export function pairKey(a: number, b: number): number {
  return a >= b ? a * a + a + b : b * b + a;
}
