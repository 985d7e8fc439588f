/** The two fractions of a measure. Tallies add up over notes, as in the CoNLL reference scorer. */
export interface Tally {
  /** The credit towards recall, out of `gold`. */
  readonly recalled: number;
  readonly gold: number;
  /** The credit towards precision, out of `found`. */
  readonly correct: number;
  readonly found: number;
}

export interface Score {
  readonly recall: number;
  readonly precision: number;
  readonly f1: number;
}

export function sumTallies(tallies: readonly Tally[]): Tally {
  const sum = { recalled: 0, gold: 0, correct: 0, found: 0 };
  for (const { recalled, gold, correct, found } of tallies) {
    sum.recalled += recalled;
    sum.gold += gold;
    sum.correct += correct;
    sum.found += found;
  }
  return sum;
}

/** A fraction of nothing is 0, as in the reference scorer. */
export function scoreOf({ recalled, gold, correct, found }: Tally): Score {
  const recall = gold === 0 ? 0 : recalled / gold;
  const precision = found === 0 ? 0 : correct / found;
  return { recall, precision, f1: recall + precision === 0 ? 0 : (2 * recall * precision) / (recall + precision) };
}

export function sum<Item>(items: Iterable<Item>, valueOf: (item: Item) => number): number {
  let total = 0;
  for (const item of items) total += valueOf(item);
  return total;
}

export function recordOf<Key extends string, Value>(
  keys: readonly Key[],
  valueOf: (key: Key) => Value,
): Record<Key, Value> {
  return Object.fromEntries(keys.map((key) => [key, valueOf(key)])) as Record<Key, Value>;
}
