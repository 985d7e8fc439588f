import type { Coreference, Mention, MentionType, PairConstraint } from '../types';
import type { Decision } from './correction';

/** What links and unlinks come to, taken in the order made. */
interface Wishes {
  /** Each in text order. */
  readonly groups: readonly (readonly number[])[];
  /** Mentions that go only where a reader puts them. */
  readonly freed: ReadonlySet<number>;
}

/** Runs `resolve` under the constraints that a reader's links and unlinks make. */
export async function resolveAsCorrected<Result extends Coreference>(
  decisions: readonly Decision<Mention>[],
  mentions: readonly Mention[],
  resolve: (constraints: PairConstraint[]) => Promise<Result>,
): Promise<Result> {
  const { groups, freed } = wishesOf(decisions);
  const keptFrom = (index: number, isWelcome: (other: number) => boolean): PairConstraint[] =>
    mentions
      .filter(
        (other) => other.index !== index && canShareChain(other.type, mentions[index].type) && !isWelcome(other.index),
      )
      .map((other) => ({ mention: Math.max(index, other.index), other: Math.min(index, other.index), same: false }));

  const withoutFreed = await resolve([
    ...groups.flatMap((group) => together(group.filter((index) => !freed.has(index)))),
    ...[...freed].flatMap((index) => keptFrom(index, () => false)),
  ]);
  const newHomes = groups.filter((group) => group.length > 1 && group.some((index) => freed.has(index)));
  if (newHomes.length === 0) return withoutFreed;

  // A mention that moves must not draw its old chain after it, so it may meet only the chains that it was linked to.
  const instanceOf = (index: number): number => withoutFreed.chainOf[index] ?? -1 - index;
  const welcome = new Map<number, Set<number>>();
  for (const group of newHomes) {
    const instances = new Set(group.map(instanceOf));
    for (const index of group) welcome.set(index, instances);
  }
  return resolve([
    ...groups.flatMap(together),
    ...[...freed].flatMap((index) => keptFrom(index, (other) => welcome.get(index)?.has(instanceOf(other)) ?? false)),
  ]);
}

/** "He" and "she" are persons: a pronoun stands for a thing. */
export function canShareChain(a: MentionType, b: MentionType): boolean {
  return a === b || ((a === 'pronoun' || b === 'pronoun') && a !== 'person' && b !== 'person');
}

function wishesOf(decisions: readonly Decision<Mention>[]): Wishes {
  const groups = new Map<number, Set<number>>();
  const groupOf = ({ index }: Mention): Set<number> =>
    groups.get(index) ?? groups.set(index, new Set([index])).get(index)!;
  const freed = new Set<number>();
  const free = ({ index }: Mention): void => {
    groups.get(index)?.delete(index);
    groups.delete(index);
    freed.add(index);
  };

  for (const decision of decisions) {
    if (decision.kind === 'unlink') free(decision.at);
    if (decision.kind !== 'link' || !canShareChain(decision.at.type, decision.other.type)) continue;
    // A pronoun stands for one thing, so a link moves it where it would otherwise join two chains.
    const pronoun = [decision.at, decision.other].find(({ type }) => type === 'pronoun');
    if (pronoun) free(pronoun);
    const [small, large] = [decision.at, decision.other].map(groupOf).sort((a, b) => a.size - b.size);
    if (small === large) continue;
    for (const member of small) {
      large.add(member);
      groups.set(member, large);
    }
  }
  return { groups: [...new Set(groups.values())].map((members) => [...members].sort((a, b) => a - b)), freed };
}

function together(group: readonly number[]): PairConstraint[] {
  return group.slice(1).map((mention, i) => ({ mention, other: group[i], same: true }));
}
