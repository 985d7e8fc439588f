import { bestAssignment } from './assignment';
import { type Score, scoreOf, sum, sumTallies, type Tally } from './tally';

/** Chains of mentions, each mention named by a key that is equal on both sides. A singleton is a chain of one. */
export type Partition = readonly (readonly string[])[];

export interface ChainTallies {
  readonly muc: Tally;
  readonly bcubed: Tally;
  readonly ceafe: Tally;
  readonly ceafm: Tally;
  /** The two halves of BLANC. */
  readonly linkedPairs: Tally;
  readonly unlinkedPairs: Tally;
}

export interface ChainScores {
  /** The mean F1 of MUC, B-cubed and entity CEAF. */
  readonly mean: number;
  readonly muc: Score;
  readonly bcubed: Score;
  readonly ceafe: Score;
  readonly ceafm: Score;
  readonly blanc: Score;
}

/** How a chain's mentions are spread over the chains of the other side. */
interface Spread {
  readonly size: number;
  /** The number of mentions shared, by the other side's chain. */
  readonly shared: ReadonlyMap<number, number>;
}

/** The measures as Pradhan et al. (ACL 2014) define them for predicted mentions: neither side is added to or cut. */
export function tallyChains(goldChains: Partition, foundChains: Partition): ChainTallies {
  const [goldSets, foundSets] = [withoutRepeats(goldChains), withoutRepeats(foundChains)];
  const [gold, found] = [spread(goldSets, foundSets), spread(foundSets, goldSets)];
  const bothWays = (credit: (chain: Spread) => number, outOf: (chain: Spread) => number): Tally => ({
    recalled: sum(gold, credit),
    gold: sum(gold, outOf),
    correct: sum(found, credit),
    found: sum(found, outOf),
  });
  const aligned = (similarity: (shared: number, sizes: number) => number, outOf: (chain: Spread) => number): Tally => {
    const weights = gold.map(
      ({ size, shared }) => new Map([...shared].map(([i, count]) => [i, similarity(count, size + found[i].size)])),
    );
    const best = bestAssignment(weights);
    return { recalled: best, gold: sum(gold, outOf), correct: best, found: sum(found, outOf) };
  };

  const linkedPairs = bothWays(
    ({ shared }) => sum(shared.values(), pairs),
    ({ size }) => pairs(size),
  );
  return {
    muc: bothWays(
      ({ shared }) => sum(shared.values(), (count) => count - 1),
      ({ size }) => size - 1,
    ),
    bcubed: bothWays(({ size, shared }) => sum(shared.values(), (count) => count ** 2) / size, sizeOf),
    ceafe: aligned(
      (shared, sizes) => (2 * shared) / sizes,
      () => 1,
    ),
    ceafm: aligned((shared) => shared, sizeOf),
    linkedPairs,
    unlinkedPairs: tallyUnlinkedPairs(gold, found, linkedPairs),
  };
}

export function scoreChains(notes: readonly ChainTallies[]): ChainScores {
  const total = (measure: keyof ChainTallies): Tally => sumTallies(notes.map((note) => note[measure]));
  const [muc, bcubed, ceafe, ceafm] = (['muc', 'bcubed', 'ceafe', 'ceafm'] as const).map(total).map(scoreOf);
  // BLANC averages its halves, leaving out one of which the gold has no pairs.
  const halves = [total('linkedPairs'), total('unlinkedPairs')].filter(({ gold }) => gold > 0).map(scoreOf);
  const average = (part: keyof Score): number => sum(halves, (half) => half[part] / halves.length);
  const blanc = { recall: average('recall'), precision: average('precision'), f1: average('f1') };
  return { mean: (muc.f1 + bcubed.f1 + ceafe.f1) / 3, muc, bcubed, ceafe, ceafm, blanc };
}

/** Counted by inclusion and exclusion over the mentions that both sides have, never pair by pair. */
function tallyUnlinkedPairs(gold: readonly Spread[], found: readonly Spread[], linked: Tally): Tally {
  const common = ({ shared }: Spread): number => sum(shared.values(), (count) => count);
  const linkedAmongCommon = (side: readonly Spread[]): number => sum(side, (chain) => pairs(common(chain)));
  const agreed = pairs(sum(gold, common)) - linkedAmongCommon(gold) - linkedAmongCommon(found) + linked.correct;
  return {
    recalled: agreed,
    gold: pairs(sum(gold, sizeOf)) - linked.gold,
    correct: agreed,
    found: pairs(sum(found, sizeOf)) - linked.found,
  };
}

/** A mention that is listed twice stays where it came first. */
function withoutRepeats(chains: Partition): Partition {
  const seen = new Set<string>();
  return chains
    .map((chain) => chain.filter((key) => !seen.has(key) && seen.add(key)))
    .filter(({ length }) => length > 0);
}

function spread(chains: Partition, others: Partition): Spread[] {
  const otherOf = new Map(others.flatMap((chain, i) => chain.map((key) => [key, i])));
  return chains.map((chain) => {
    const shared = new Map<number, number>();
    for (const key of chain) {
      const other = otherOf.get(key);
      if (other !== undefined) shared.set(other, (shared.get(other) ?? 0) + 1);
    }
    return { size: chain.length, shared };
  });
}

function sizeOf({ size }: Spread): number {
  return size;
}

function pairs(count: number): number {
  return (count * (count - 1)) / 2;
}
