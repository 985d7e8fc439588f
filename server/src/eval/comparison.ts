import { type Analysis, isConceptType, type LabelledNote, type Span, type TypedSpan } from '../types';
import type { Partition } from './chain-measures';
import { spanKey } from './spans';

/** As much of an analysis as is scored. */
export type Found = Pick<Analysis, 'chains' | 'links' | 'filtered'> & { readonly mentions: LabelledNote['mentions'] };

/** Mentions, and chains of their indexes without the singletons. */
export interface Side {
  readonly mentions: readonly TypedSpan[];
  readonly chains: readonly (readonly number[])[];
}

export function sideOf({ mentions, chains }: Found): Side {
  return { mentions, chains: chains.map((chain) => chain.mentions) };
}

/** What the i2b2 measure scores: every mention, with the singletons. */
export function allChains({ mentions, chains }: Side): Partition {
  const chained = new Set(chains.flat());
  const singletons = mentions.flatMap((_, i) => (chained.has(i) ? [] : [[i]]));
  return [...chains, ...singletons].map((chain) => chain.map((i) => spanKey(mentions[i])));
}

/** What the concept score scores: chains of problems, tests or treatments with their pronouns, and no singletons. */
export function conceptChains({ mentions, chains }: Side): Partition {
  return chains
    .filter((chain) => chain.some((i) => isConceptType(mentions[i].type)))
    .map((chain) => chain.map((i) => spanKey(mentions[i])));
}

/** Tells whether one side has two spans in one chain, or undefined where it lacks either span. */
export function judgeOfPairs(side: Side): (a: Span, b: Span) => boolean | undefined {
  const chainOf = new Map<string, number>();
  allChains(side).forEach((chain, i) => chain.forEach((key) => chainOf.set(key, chainOf.get(key) ?? i)));
  return (a, b) => {
    const [first, second] = [chainOf.get(spanKey(a)), chainOf.get(spanKey(b))];
    return first === undefined || second === undefined ? undefined : first === second;
  };
}
