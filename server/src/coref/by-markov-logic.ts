import type { FeatureIndex } from '../logic/feature-index';
import type { Bindings } from '../logic/grounding';
import { type Edge, inferPartition } from '../logic/map-inference';
import type { Pace } from '../pace';
import { ROOT } from '../text/trie';
import type { Chains } from './chains';
import type { Pair, Pairs } from './pairs';
import type { Rule } from './rule';
import type { RuleList } from './rule-file';
import type { Scene } from './scene';

/** Learned weights, by a formula's name and the constants of its `+` variables. Each is for the link. */
export interface FormulaWeights {
  readonly index: FeatureIndex;
  readonly weights: Float32Array;
}

/** Unlikely pairs are many, and at full weight they would outvote the one good link between two long chains. */
const DOUBT = 0.2;
/** A mention needs one link, but its pairs are weighed one by one, which undersells each. Tuned on the dev notes. */
const LEANING = 1.1;

export function writtenWeight({ formula }: Rule): number {
  return formula.headIsNegated ? -formula.weight : formula.weight;
}

/** Makes a function that tells `found` of each true grounding for a pair, with its feature or -1. */
export function groundings(
  scene: Scene,
  rules: RuleList,
  index: FeatureIndex,
  found: (rule: Rule, feature: number) => void,
): (pair: Pair) => void {
  const nodes = new Map(rules.all.map((rule) => [rule, index.child(ROOT, rule.name)]));
  let rule: Rule;
  const report = (bindings: Bindings): boolean => {
    let node = nodes.get(rule) as number;
    for (const slot of rule.grounder.perConstant) node = index.child(node, bindings[slot]);
    found(rule, index.feature(node));
    return !rule.grounder.branches;
  };
  return ({ later, earlier, relations, likeness }) => {
    scene.remember(later, earlier, relations, likeness);
    for (rule of rules.concerning(scene.traits[later])) {
      rule.ground(scene, later, earlier, relations, report);
    }
  };
}

/** Each formula has one unknown atom, so the network collapses to a weight for each pair. */
export async function linkByMarkovLogic(
  scene: Scene,
  pairs: Pairs,
  rules: RuleList,
  learned: FormulaWeights,
  chains: Chains,
  pace: Pace,
): Promise<Chains> {
  let weight = 0;
  const weigh = groundings(scene, rules, learned.index, (rule, feature) => {
    weight += feature < 0 ? writtenWeight(rule) : learned.weights[feature];
  });
  const edges: Edge[] = [];
  for (let later = 0; later < pairs.length; later++) {
    for (const pair of pairs[later]) {
      if (pair.veto !== null) continue;
      weight = LEANING;
      weigh(pair);
      edges.push({ a: later, b: pair.earlier, weight: weight < 0 ? weight * DOUBT : weight });
    }
    if (later % 16 === 0 && pace.due()) await pace.rest();
  }
  await inferPartition(pairs.length, edges, chains, pace);
  return chains;
}
