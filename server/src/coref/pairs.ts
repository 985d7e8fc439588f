import type { Pace } from '../pace';
import { Candidates } from './candidates';
import { type Likeness, Relation } from './relations';
import type { Rule } from './rule';
import type { RuleSet } from './rule-file';
import type { Scene } from './scene';
import type { Vetoes } from './vetoes';

/** A mention and a candidate antecedent, with what the rules say of them. */
export interface Pair {
  readonly later: number;
  readonly earlier: number;
  readonly likeness: Likeness;
  readonly relations: number;
  /** The first linking rule that holds. */
  readonly rule: Rule | null;
  readonly veto: Rule | null;
}

/** For each mention, its pairs with its candidates, the nearest first. */
export type Pairs = readonly (readonly Pair[])[];

const ALWAYS = (): boolean => true;

export async function proposePairs(scene: Scene, rules: RuleSet, vetoes: Vetoes, pace: Pace): Promise<Pairs> {
  const naming = [...rules.links.all, ...rules.weighted.all].filter((rule) => rule.naming.length > 0);
  const candidates = new Candidates(scene, vetoes.signatures, naming);
  const pairs: Pair[][] = [];
  for (let later = 0; later < scene.mentions.length; later++) {
    const links = rules.links.concerning(scene.traits[later]);
    const own: Pair[] = [];
    for (const earlier of candidates.next(later)) {
      const likeness = scene.likeness(later, earlier);
      const relations = scene.relate(later, earlier, likeness);
      if (relations & Relation.overlap) continue;
      let rule = null;
      for (let k = 0; k < links.length && rule === null; k++) {
        if (links[k].ground(scene, later, earlier, relations, ALWAYS)) rule = links[k];
      }
      own.push({ later, earlier, likeness, relations, rule, veto: vetoes.between(later, earlier) });
    }
    pairs.push(own);
    if (later % 16 === 0 && pace.due()) await pace.rest();
  }
  return pairs;
}
