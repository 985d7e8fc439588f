import { pairKey, type SentenceCache, type Shelf } from '../text/sentence-cache';
import type { Rule } from './rule';
import type { RuleList } from './rule-file';
import type { Scene } from './scene';
import { COMPARED_ATTRIBUTES, Trait } from './traits';

const ALWAYS = (): boolean => true;
const ANY_ATTRIBUTE = COMPARED_ATTRIBUTES.reduce((bits, name) => bits | Trait[name], 0);

/** Tells which veto, if any, parts two mentions. */
export class Vetoes {
  /** Mentions with one signature fare alike under every veto, so a chain is checked by one mention of each. */
  readonly signatures: Int32Array;
  private readonly verdicts: Shelf<Rule | null>;

  constructor(
    private readonly scene: Scene,
    private readonly rules: RuleList,
    cache: SentenceCache,
  ) {
    this.verdicts = cache.shelf(rules);
    const known = cache.shelf<number>(rules.all);
    const positional = rules.all.filter((rule) => !rule.portable);
    this.signatures = Int32Array.from(scene.mentions, ({ status, attributes, term }, i) => {
      if (positional.some((rule) => rule.concerns(scene.traits[i], 0))) return cache.newId();
      let key = `${scene.wordings[i].id} ${status} ${scene.traits[i] & Trait.resolved} ${term?.name}`;
      if (scene.traits[i] & ANY_ATTRIBUTE)
        for (const name of COMPARED_ATTRIBUTES) key += `|${attributes[name]?.value ?? ''}`;
      const signature = known.get(key) ?? cache.newId();
      known.set(key, signature);
      return signature;
    });
  }

  between(a: number, b: number): Rule | null {
    const later = Math.max(a, b);
    const earlier = Math.min(a, b);
    const key = pairKey(this.signatures[later], this.signatures[earlier]);
    let verdict = this.verdicts.get(key);
    if (verdict === undefined) this.verdicts.set(key, (verdict = this.judge(later, earlier)));
    return verdict;
  }

  private judge(later: number, earlier: number): Rule | null {
    const { scene } = this;
    const relations = scene.relations(later, earlier);
    for (const rule of this.rules.concerning(scene.traits[later])) {
      if (rule.ground(scene, later, earlier, relations, ALWAYS)) return rule;
    }
    return null;
  }
}
