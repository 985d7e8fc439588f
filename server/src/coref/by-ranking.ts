import { NONE_ROW, type Ranker, softmax } from '../logic/ranker';
import type { Pace } from '../pace';
import type { Chains } from './chains';
import { type Features, readsAlike } from './features';
import type { Pair, Pairs } from './pairs';

/** A mention joins a chain when the candidates in it hold this much of the probability. */
const SURE_ENOUGH = 0.4;
const UNLIKELY = 0.02;
const NONE = Int32Array.of(NONE_ROW);

/** Each ranker gives every mention a probability over its candidates, and builds its own chains from the left. */
export async function linkByRanking(
  pairs: Pairs,
  features: Features,
  rankers: readonly Ranker[],
  newChains: () => Chains,
  pace: Pace,
): Promise<Chains[]> {
  const voters = rankers.map((ranker) => ({
    ranker,
    chains: newChains(),
    asEarlier: new Float32Array(pairs.length * ranker.width),
    asLater: new Float32Array(ranker.width),
    scores: [] as number[],
  }));
  const { found } = features;
  for (let later = 0; later < pairs.length; later++) {
    const options = pairs[later].filter(({ veto }) => veto === null);
    let count = features.ofMention(later, 'earlier');
    for (const { ranker, asEarlier } of voters) ranker.add(found, count, asEarlier, later * ranker.width);
    if (options.length === 0) continue;

    count = features.ofMention(later, 'later');
    for (const { ranker, asLater } of voters) ranker.add(found, count, asLater.fill(0), 0);
    let alikeBetween = 0;
    for (const pair of options) {
      count = features.ofPair(pair, alikeBetween);
      alikeBetween += readsAlike(pair);
      for (const { ranker, asEarlier, asLater, scores } of voters) {
        const { hidden, width } = ranker;
        for (let u = 0, at = pair.earlier * width; u < width; u++) hidden[u] = asLater[u] + asEarlier[at + u];
        ranker.add(found, count, hidden, 0);
        scores.push(ranker.output(hidden, 0));
      }
    }
    for (const voter of voters) {
      const { ranker, asLater, scores } = voter;
      ranker.add(NONE, 1, ranker.width === 1 ? asLater.fill(0) : asLater, 0);
      scores.push(ranker.output(asLater, 0));
      joinLikeliest(options, softmax(scores), voter.chains);
      voter.scores = [];
    }
    if (later % 16 === 0 && pace.due()) await pace.rest();
  }
  return voters.map(({ chains }) => chains);
}

function joinLikeliest(options: readonly Pair[], probabilities: number[], chains: Chains): void {
  const none = probabilities[options.length];
  // Twice, since a veto against the likeliest chain leaves its share to the others.
  for (let attempt = 0, remaining = 1; attempt < 2 && none < remaining * (1 - SURE_ENOUGH); attempt++) {
    let best = 0;
    let most = 0;
    const roots = options.map(({ earlier }) => chains.find(earlier));
    for (let k = 0; k < roots.length; k++) {
      if (probabilities[k] < UNLIKELY) continue;
      let sum = 0;
      for (let other = 0; other < roots.length; other++) if (roots[other] === roots[k]) sum += probabilities[other];
      if (sum < most || (sum === most && probabilities[k] <= probabilities[best])) continue;
      best = k;
      most = sum;
    }
    if (most < remaining * SURE_ENOUGH || chains.join(options[best].later, options[best].earlier)) return;
    roots.forEach((root, k) => (probabilities[k] *= Number(root !== roots[best])));
    remaining -= most;
  }
}
