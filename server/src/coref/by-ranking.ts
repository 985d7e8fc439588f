import { FeatureLists } from '../logic/feature-lists';
import { NONE_ROW, type Ranker, softmax } from '../logic/ranker';
import type { Pace } from '../pace';
import type { Chains } from './chains';
import { type Features, readsAlike } from './features';
import type { Pair, Pairs } from './pairs';

/** A mention joins a chain when the candidates in it hold this much of the probability. */
const SURE_ENOUGH = 0.4;
const UNLIKELY = 0.02;
/** Most candidates are hopeless, and the linear model sees that at a sixtieth of the networks' cost. */
const WORTH_A_SECOND_LOOK = 0.01;
const NONE = Int32Array.of(NONE_ROW);

/**
 * Each ranker gives every mention a probability over its candidates, and builds its own chains from the left. Those
 * after the first weigh only the candidates to which the first gives a chance.
 */
export async function linkByRanking(
  pairs: Pairs,
  features: Features,
  rankers: readonly Ranker[],
  newChains: () => Chains,
  pace: Pace,
): Promise<Chains[]> {
  const [ofEarlier, ofChoice] = [new FeatureLists(), new FeatureLists()];
  const scorers = rankers.map((ranker) => new Scorer(ranker, pairs.length, ofEarlier, ofChoice));
  const chains = rankers.map(newChains);
  const { found } = features;
  for (let later = 0; later < pairs.length; later++) {
    ofEarlier.push(found, features.ofMention(later, 'earlier'));
    const options = pairs[later].filter(({ veto }) => veto === null);
    if (options.length === 0) continue;

    ofChoice.clear();
    let alikeBetween = 0;
    for (const pair of options) {
      ofChoice.push(found, features.ofPair(pair, alikeBetween));
      alikeBetween += readsAlike(pair);
    }
    ofChoice.push(found, features.ofMention(later, 'later'));
    const chances = scorers[0].probabilities(options, null);
    if (chances[options.length] <= 1 - WORTH_A_SECOND_LOOK) {
      for (let r = 1; r < scorers.length; r++)
        joinLikeliest(options, scorers[r].probabilities(options, chances), chains[r]);
    }
    joinLikeliest(options, chances, chains[0]);
    if (later % 16 === 0 && pace.due()) await pace.rest();
  }
  return chains;
}

/** Runs one ranker over a note. A candidate's own features are summed once, when it is first weighed. */
class Scorer {
  private readonly asEarlier: Float32Array;
  private readonly isSummed: Uint8Array;
  private readonly asLater: Float32Array;
  private readonly hidden: Float32Array;

  /** `ofChoice` holds the features of the options in hand, and last those of the mention that chooses. */
  constructor(
    private readonly ranker: Ranker,
    mentions: number,
    private readonly ofEarlier: FeatureLists,
    private readonly ofChoice: FeatureLists,
  ) {
    this.asEarlier = new Float32Array(mentions * ranker.width);
    this.isSummed = new Uint8Array(mentions);
    [this.asLater, this.hidden] = [new Float32Array(ranker.width), new Float32Array(ranker.width)];
  }

  /** Of each option, and last of none. */
  probabilities(options: readonly Pair[], chances: readonly number[] | null): number[] {
    const { ranker, asEarlier, isSummed, asLater, hidden, ofEarlier, ofChoice } = this;
    const { width } = ranker;
    const scores: number[] = [];
    ofChoice.addTo(asLater.fill(0), 0, options.length, ranker);
    for (let k = 0; k < options.length; k++) {
      if (chances !== null && chances[k] < WORTH_A_SECOND_LOOK) {
        scores.push(-Infinity);
        continue;
      }
      const { earlier } = options[k];
      if (!isSummed[earlier]) ofEarlier.addTo(asEarlier, earlier * width, earlier, ranker);
      isSummed[earlier] = 1;
      for (let u = 0, at = earlier * width; u < width; u++) hidden[u] = asLater[u] + asEarlier[at + u];
      ofChoice.addTo(hidden, 0, k, ranker);
      scores.push(ranker.output(hidden, 0));
    }
    ranker.add(NONE, 0, 1, width === 1 ? asLater.fill(0) : asLater, 0);
    scores.push(ranker.output(asLater, 0));
    return softmax(scores);
  }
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
