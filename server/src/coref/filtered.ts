import type { FilteredPair } from '../types';
import type { Chains } from './chains';
import { explainRule } from './explain';
import type { Pair, Pairs } from './pairs';
import { Relation } from './relations';
import type { Scene } from './scene';
import { Trait } from './traits';

/** These part things that nobody would take for one, so they are not worth a reader's attention. */
const PLAIN_REASONS = new Set(['name', 'person']);
const DIAGNOSED_REASONS = new Set(['dose', 'side', 'site']);
const NAMES_ONE_THING = Relation.stemMatch | Relation.synonym | Relation.sameDrug;

/** The look-alikes that vetoes kept apart: two chains once, and a chain once for dose, side or site and once otherwise. */
export function findFiltered(scene: Scene, pairs: Pairs, chains: Chains): FilteredPair[] {
  const filtered: FilteredPair[] = [];
  const told = new Set<string>();
  for (const own of pairs) {
    const parted = own.filter((pair) => pair.veto !== null && isWorthTelling(scene, pair));
    // The closest match says most: the other knee before the hip.
    for (const { later, earlier, veto } of parted.sort(
      (a, b) => (b.relations & Relation.synonym) - (a.relations & Relation.synonym),
    )) {
      const [chain, otherChain] = [chains.find(later), chains.find(earlier)];
      if (veto === null || chain === otherChain) continue;
      const reason = veto.formula.reason ?? veto.name;
      const kind = DIAGNOSED_REASONS.has(reason);
      const keys = [`${kind} ${chain}`, `${kind} ${Math.min(chain, otherChain)} ${Math.max(chain, otherChain)}`];
      if (keys.some((key) => told.has(key))) continue;
      for (const key of keys) told.add(key);
      filtered.push({
        mention: later,
        other: earlier,
        reason,
        rule: veto.name,
        ...explainRule(scene, veto, later, earlier),
      });
    }
  }
  return filtered;
}

function isWorthTelling({ traits }: Scene, { later, earlier, veto, relations, rule }: Pair): boolean {
  const reason = veto?.formula.reason ?? '';
  if (PLAIN_REASONS.has(reason)) return false;
  // That a denied pain is not the pain elsewhere, or someone else's, needs no telling.
  const bothPresent = ((traits[later] | traits[earlier]) & Trait.notPresent) === 0;
  if (DIAGNOSED_REASONS.has(reason) && bothPresent && relations & Relation.sameButForSite) return true;
  return (relations & NAMES_ONE_THING) !== 0 || (rule !== null && !(rule.shipped && veto?.shipped));
}
