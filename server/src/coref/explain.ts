import { DisjointSets } from '../logic/disjoint-sets';
import type { Value } from '../logic/syntax';
import type { Pace } from '../pace';
import type { Chain, FilteredPair, Link, Mention, PairConstraint, ResolverName } from '../types';
import type { Chains } from './chains';
import type { Pair, Pairs } from './pairs';
import { Relation } from './relations';
import type { Rule } from './rule';
import type { Scene } from './scene';
import { Trait } from './traits';

const LONGEST_QUOTE = 60;
const DECIDERS: Record<ResolverName, string> = {
  exact: 'exact match',
  rules: 'the rules',
  maxent: 'the learned model',
  mln: 'the weighted formulas',
  ensemble: 'the learned models',
};

/** What a link that no rule gives has going for it. The first that holds is named. */
const GROUNDS: readonly (readonly [relations: number, words: string])[] = [
  [Relation.stemMatch, 'they have the same words'],
  [Relation.sameDrug, 'they name the same drug'],
  [Relation.synonym | Relation.sameKnownName, 'they are names of the same thing'],
  [Relation.sameName, 'they share a name'],
  [Relation.sameRole, 'they name the same role'],
  [Relation.samePronoun, 'they are forms of one pronoun'],
  [Relation.abbreviation, 'one abbreviates the other'],
  [Relation.generalises | Relation.specialises, 'one is a general word for the other'],
  [Relation.sameHead | Relation.sharesWord | Relation.sharesRoot, 'they share a word'],
  [Relation.bracketed | Relation.apposition | Relation.copula, 'one stands right beside the other'],
];

export function quote({ text }: Mention): string {
  return `“${(text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE).toWellFormed()}…` : text).replace(/\s+/g, ' ')}”`;
}

/** A rule's explanation for a pair that it holds for, and the values that it compared, as `here` and `there`. */
export function explainRule(
  scene: Scene,
  rule: Rule,
  later: number,
  earlier: number,
): Pick<FilteredPair, 'explanation' | 'values'> {
  const bindings = rule.bindings(scene, later, earlier) ?? [later, earlier];
  const [first, second] = [scene.mentions[bindings[0] as number], scene.mentions[bindings[1] as number]];
  const [here, there] = [rule.grounder.slots.get('here'), rule.grounder.slots.get('there')];
  const show = (slot: number): string =>
    slot < 2 ? quote(slot === 0 ? first : second) : asWritten(bindings[slot], slot === there ? second : first);
  const explanation = rule.explain(show);
  if (here === undefined || there === undefined) return { explanation, values: null };
  const [ofLater, ofEarlier] = first.index === later ? [here, there] : [there, here];
  return { explanation, values: { here: show(ofLater), there: show(ofEarlier) } };
}

/** Numbers are shown as the note has them, and sides and sites in plain words. */
function asWritten(value: Value, { attributes }: Mention): string {
  const evidence = [attributes.dose, attributes.value, attributes.date].find((attribute) => attribute?.value === value);
  return evidence?.text.replace(/\s+/g, ' ') ?? String(value).replace(/\+/g, ' and ');
}

interface Sources {
  readonly pairs: Pairs;
  /** Whose merges may serve as reasons, the most telling first. */
  readonly voters: readonly Chains[];
  readonly constraints: readonly PairConstraint[];
  readonly resolver: ResolverName;
}

/** Links that connect each chain: a reader's first, then those that a rule explains, then the learned ones. */
export async function explainChains(
  scene: Scene,
  chains: readonly Chain[],
  chainOf: readonly (number | null)[],
  sources: Sources,
  pace: Pace,
): Promise<Link[]> {
  const { pairs, voters, constraints, resolver } = sources;
  const connected = new DisjointSets(chainOf.length);
  const hasAntecedent = new Uint8Array(chainOf.length);
  const links: Link[] = [];
  const connects = (later: number, earlier: number): boolean => {
    const isNew = chainOf[later] !== null && chainOf[later] === chainOf[earlier] && connected.unite(later, earlier);
    if (isNew) hasAntecedent[later] = 1;
    return isNew;
  };
  const addLearned = (mention: number, other: number): void => {
    if (connects(mention, other))
      links.push({ mention, other, rule: resolver, explanation: describeGrounds(scene, mention, other, resolver) });
  };

  for (const constraint of constraints) {
    const [mention, other] = [
      Math.max(constraint.mention, constraint.other),
      Math.min(constraint.mention, constraint.other),
    ];
    if (constraint.same && connects(mention, other))
      links.push({ mention, other, rule: 'correction', explanation: 'a reader linked them' });
  }
  for (const own of pairs) {
    let best: Pair | undefined;
    for (const pair of own) {
      if (pair.rule === null || chainOf[pair.later] !== chainOf[pair.earlier]) continue;
      if (best?.rule == null || (pair.rule !== best.rule && outranks(pair.rule, best.rule))) best = pair;
    }
    if (best?.rule == null || hasAntecedent[best.later] || !connects(best.later, best.earlier)) continue;
    scene.remember(best.later, best.earlier, best.relations, best.likeness);
    const { explanation } = explainRule(scene, best.rule, best.later, best.earlier);
    links.push({ mention: best.later, other: best.earlier, rule: best.rule.name, explanation });
    if (links.length % 16 === 0 && pace.due()) await pace.rest();
  }
  for (const { merges } of voters)
    for (const [later, earlier] of merges) if (!hasAntecedent[later]) addLearned(later, earlier);
  for (const { merges } of voters) for (const [later, earlier] of merges) addLearned(later, earlier);
  for (const { mentions } of chains) for (let k = 1; k < mentions.length; k++) addLearned(mentions[k], mentions[k - 1]);
  return links.sort((a, b) => a.mention - b.mention);
}

function outranks(one: Rule, other: Rule): boolean {
  return one.shipped === other.shipped ? one.formula.place.line < other.formula.place.line : other.shipped;
}

function describeGrounds(scene: Scene, later: number, earlier: number, resolver: ResolverName): string {
  if (resolver === 'exact') return 'they have the same words';
  const [one, other] = [quote(scene.mentions[later]), quote(scene.mentions[earlier])];
  if (scene.traits[later] & (Trait.pronoun | Trait.personalPronoun | Trait.personalRelativePronoun)) {
    return `${other} is what ${one} most likely stands for, by ${DECIDERS[resolver]}`;
  }
  const relations = scene.relations(later, earlier);
  const grounds = GROUNDS.find(([needed]) => relations & needed)?.[1];
  const similar =
    scene.likeness(later, earlier).similarity >= 0.5 ? 'their words are close in meaning' : 'from their context alone';
  return `${DECIDERS[resolver]} took ${one} for ${other}: ${grounds ?? similar}`;
}
