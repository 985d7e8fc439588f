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

/** So a pair wins with both networks, or with one of them and two of the other three voters. */
const NETWORK_VOTES = 2;

/** Like a user's rules, these are not outvoted: they are nearly always right, and too rare for a learner to know it. */
const DECISIVE_RULES = new Set(['defined-abbreviation', 'misspelling']);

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

  const chains = result.list().map(({ type, mentions: members }, id) => ({ id, type, mentions: members }));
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

  const decisive = rules.links.all.filter((rule) => !rule.shipped || DECISIVE_RULES.has(rule.name));
  const newChains = (): Chains => {
    const chains = new Chains(scene.mentions, vetoes, constraints);
    return linkByRules(pairs, decisive, chains);
  };
  const byMarkovLogic = (): Promise<Chains> =>
    linkByMarkovLogic(scene, pairs, rules.weighted, weights.formulas, newChains(), pace);
  if (resolver === 'mln') return [await byMarkovLogic()];
  const byRules = linkByRules(pairs, rules.links.all, newChains());
  if (resolver === 'rules') return [byRules];
  if (pace.due()) await pace.rest();
  const features = new Features(scene, pairs, byRules, weights.features);
  if (resolver === 'maxent') return linkByRanking(pairs, features, [weights.maxent], newChains, pace);

  const [maxent, ...networks] = await linkByRanking(
    pairs,
    features,
    [weights.maxent, ...weights.networks],
    newChains,
    pace,
  );
  const voted = [...networks, maxent, await byMarkovLogic(), byRules];
  const voters = voted.map((chains) => ({
    votes: networks.includes(chains) ? NETWORK_VOTES : 1,
    find: (mention: number) => chains.find(mention),
    merges: chains.merges,
  }));
  const result = newChains();
  await linkByVote(scene.mentions.length, voters, result, pace);
  return [...voted, result];
}
