import TinyQueue from 'tinyqueue';
import type { Partition } from '../logic/map-inference';
import type { Pace } from '../pace';

export interface Voter {
  readonly votes: number;
  /** Names the chain that it puts a mention in. */
  find(mention: number): number;
  /** Pairs that connect each of its chains. Chains are merged only along some voter's pair. */
  readonly merges: readonly (readonly [later: number, earlier: number])[];
}

interface Tally {
  size: number;
  /** For each voter, how many members it has in each of its chains. */
  readonly counts: Map<number, number>[];
  neighbours: Bridge[];
}

interface Bridge {
  readonly later: number;
  readonly earlier: number;
}

interface Offer extends Bridge {
  readonly net: number;
  readonly size: number;
}

/** Around a chain with more neighbours than this, a merge is weighed again only when its turn comes. */
const MOST_REWEIGHED = 24;

/**
 * Merges chains by their net vote, the votes for less the votes against over all pairs between them: the strongest
 * first, while it is zero or more. A tie goes to the smaller resulting chain, and then to the earlier mentions.
 */
export async function linkByVote(size: number, voters: readonly Voter[], chains: Partition, pace: Pace): Promise<void> {
  const disputed: Bridge[] = [];
  for (const { merges } of voters) {
    for (const [later, earlier] of merges) {
      if (chains.find(later) === chains.find(earlier)) continue;
      const unanimous = voters.every((voter) => voter.find(later) === voter.find(earlier));
      if (unanimous && chains.mayUnite(later, earlier)) chains.unite(later, earlier);
      else disputed.push({ later, earlier });
      if (later % 16 === 0 && pace.due()) await pace.rest();
    }
  }
  const tallies = new Map<number, Tally>();
  for (const bridge of disputed) {
    for (const root of [chains.find(bridge.later), chains.find(bridge.earlier)]) {
      if (!tallies.has(root)) tallies.set(root, { size: 0, counts: voters.map(() => new Map()), neighbours: [] });
      tallies.get(root)?.neighbours.push(bridge);
    }
  }
  for (let mention = 0; mention < size; mention++) {
    const tally = tallies.get(chains.find(mention));
    if (tally === undefined) continue;
    tally.size++;
    tally.counts.forEach((counts, v) => addTo(counts, voters[v].find(mention), 1));
  }

  const tallyOf = (mention: number): Tally => tallies.get(chains.find(mention)) as Tally;
  const queue = new TinyQueue<Offer>(
    [],
    (a, b) => b.net - a.net || a.size - b.size || a.earlier - b.earlier || a.later - b.later,
  );
  const weigh = ({ later, earlier }: Bridge): Offer | undefined => {
    const [one, other] = [tallyOf(later), tallyOf(earlier)];
    const net = one === other ? -1 : netVote(one, other, voters);
    return net < 0 ? undefined : { later, earlier, net, size: one.size + other.size };
  };
  const offer = (bridge: Bridge): void => {
    const weighed = weigh(bridge);
    if (weighed !== undefined) queue.push(weighed);
  };
  disputed.forEach(offer);
  for (let next = queue.pop(); next !== undefined; next = queue.pop()) {
    if (pace.due()) await pace.rest();
    const now = weigh(next);
    if (now === undefined) continue;
    if (now.net < next.net) queue.push(now);
    else if (chains.mayUnite(now.later, now.earlier)) {
      const [smaller, larger] = [tallyOf(now.later), tallyOf(now.earlier)].sort((a, b) => a.size - b.size);
      chains.unite(now.later, now.earlier);
      tallies.set(chains.find(now.later), larger);
      larger.size += smaller.size;
      smaller.counts.forEach((counts, v) => counts.forEach((count, chain) => addTo(larger.counts[v], chain, count)));
      for (const bridge of smaller.neighbours) larger.neighbours.push(bridge);
      (larger.neighbours.length <= MOST_REWEIGHED ? larger : smaller).neighbours.forEach(offer);
    }
  }
}

function netVote(one: Tally, other: Tally, voters: readonly Voter[]): number {
  const [few, many] = one.size < other.size ? [one, other] : [other, one];
  let net = 0;
  voters.forEach(({ votes }, v) => {
    let together = 0;
    for (const [chain, count] of few.counts[v]) together += count * (many.counts[v].get(chain) ?? 0);
    net += votes * (2 * together - one.size * other.size);
  });
  return net;
}

function addTo(counts: Map<number, number>, key: number, count: number): void {
  counts.set(key, (counts.get(key) ?? 0) + count);
}
