import type { Chains } from './chains';
import type { Pair, Pairs } from './pairs';
import type { Rule } from './rule';
import type { Wording } from './wording';

/** The baseline: mentions of one type with the same words, but for case and a determiner. */
export function linkByExactMatch(wordings: readonly Wording[], chains: Chains): Chains {
  const seen = new Map<string, number[]>();
  wordings.forEach(({ type, core }, i) => {
    const earlier = seen.get(type + core) ?? [];
    // The nearest may be one that a reader has unlinked.
    earlier.findLast((other) => chains.join(i, other));
    earlier.push(i);
    seen.set(type + core, earlier);
  });
  return chains;
}

/** Sieves: the rules in their order, each linking a mention that has no antecedent yet to the nearest that it may. */
export function linkByRules(pairs: Pairs, rules: readonly Rule[], chains: Chains): Chains {
  const fired = new Map<Rule | null, Pair[]>(rules.map((rule) => [rule, []]));
  for (const own of pairs)
    for (const pair of own) if (pair.rule !== null && pair.veto === null) fired.get(pair.rule)?.push(pair);
  const linked = new Uint8Array(pairs.length);
  for (const sieve of fired.values()) {
    for (const { later, earlier } of sieve) if (!linked[later] && chains.join(later, earlier)) linked[later] = 1;
  }
  return chains;
}
