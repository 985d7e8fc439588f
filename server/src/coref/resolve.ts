import type { Pace } from '../pace';
import type { SentenceCache } from '../text/sentence-cache';
import type { Analysis, Coreference, Mention, NoteText, PairConstraint, ResolverName } from '../types';
import { linkByMarkovLogic } from './by-markov-logic';
import { linkByRanking } from './by-ranking';
import { linkByExactMatch, linkByRules } from './by-rules';
import { Chains } from './chains';
import { findConcepts } from './concepts';
import { linkByVote } from './ensemble';
import { explainChains } from './explain';
import { Features } from './features';
import { findFiltered } from './filtered';
import { type Pairs, proposePairs } from './pairs';
import type { RuleSet } from './rule-file';
import { Scene } from './scene';
import { Vetoes } from './vetoes';
import type { Weights } from './weights';
import type { Lexicon } from './wording';

export interface Linker {
  readonly rules: RuleSet;
  readonly weights: Weights;
  readonly lexicon: Lexicon;
}

export interface ResolveOptions {
  readonly resolver: ResolverName;
  readonly constraints: readonly PairConstraint[];
  readonly cache: SentenceCache;
  readonly pace: Pace;
}

/** The network wins a pair with any one other voter, and loses it to all three. */
const VOTES = { network: 2, maxent: 1, mln: 1, rules: 1 };

export async function resolve(
  note: NoteText,
  mentions: readonly Mention[],
  linker: Linker,
  options: ResolveOptions,
): Promise<Coreference & Pick<Analysis, 'concepts' | 'conceptOf'>> {
  const { resolver, constraints, cache, pace } = options;
  const scene = await Scene.of(note, mentions, linker.lexicon, cache, pace);
  const vetoes = new Vetoes(scene, linker.rules.vetoes, cache);
  const pairs = resolver === 'exact' ? [] : await proposePairs(scene, linker.rules, vetoes, pace);
  const voters = await link(scene, pairs, vetoes, linker, options);
  const result = voters[voters.length - 1];
  if (pace.due()) await pace.rest();

  const chains = result.list().map((chain, id) => ({ id, ...chain }));
  const chainOf = new Array<number | null>(mentions.length).fill(null);
  for (const chain of chains) for (const mention of chain.mentions) chainOf[mention] = chain.id;
  const links = await explainChains(scene, chains, chainOf, { pairs, voters, constraints, resolver }, pace);
  if (pace.due()) await pace.rest();
  return {
    chains,
    chainOf,
    links,
    filtered: findFiltered(scene, pairs, result),
    ...findConcepts(scene, chains, chainOf),
  };
}

/** The chains of each voter, with the result last. */
async function link(
  scene: Scene,
  pairs: Pairs,
  vetoes: Vetoes,
  { rules, weights }: Linker,
  options: ResolveOptions,
): Promise<Chains[]> {
  const { resolver, constraints, pace } = options;
  if (resolver === 'exact') return [linkByExactMatch(scene.wordings, new Chains(scene.mentions, null, constraints))];

  // A user's linking rules are not outvoted.
  const usersRules = rules.links.all.filter((rule) => !rule.shipped);
  const newChains = (): Chains => {
    const chains = new Chains(scene.mentions, vetoes, constraints);
    return usersRules.length === 0 ? chains : linkByRules(pairs, usersRules, chains);
  };
  const byMarkovLogic = (): Promise<Chains> =>
    linkByMarkovLogic(scene, pairs, rules.weighted, weights.formulas, newChains(), pace);
  if (resolver === 'mln') return [await byMarkovLogic()];
  const byRules = linkByRules(pairs, rules.links.all, newChains());
  if (resolver === 'rules') return [byRules];
  if (pace.due()) await pace.rest();
  const features = new Features(scene, pairs, byRules, weights.features);
  if (resolver === 'maxent') return linkByRanking(pairs, features, [weights.maxent], newChains, pace);

  const [network, maxent] = await linkByRanking(pairs, features, [weights.network, weights.maxent], newChains, pace);
  const voted = { network, maxent, mln: await byMarkovLogic(), rules: byRules };
  const voters = Object.entries(voted).map(([name, chains]) => ({
    votes: VOTES[name as keyof typeof VOTES],
    find: (mention: number) => chains.find(mention),
    merges: chains.merges,
  }));
  const result = newChains();
  await linkByVote(scene.mentions.length, voters, result, pace);
  return [...Object.values(voted), result];
}
