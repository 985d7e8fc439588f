import type { Mention, MentionType, PairConstraint } from '../types';
import type { Decision } from './correction';

/** Mentions that a reader has put together. */
interface Group {
  readonly members: Set<number>;
  type: MentionType;
}

/** What the links and unlinks come to, taken in the order made. */
export function constraintsOf(decisions: readonly Decision<Mention>[], mentions: readonly Mention[]): PairConstraint[] {
  const groups = new Map<number, Group>();
  const groupOf = ({ index, type }: Mention): Group =>
    groups.get(index) ?? groups.set(index, { members: new Set([index]), type }).get(index)!;
  const freed = new Set<number>();

  for (const decision of decisions) {
    if (decision.kind === 'unlink') {
      const { index } = decision.at;
      groups.get(index)?.members.delete(index);
      groups.delete(index);
      freed.add(index);
    } else if (decision.kind === 'link') {
      const [small, large] = [decision.at, decision.other].map(groupOf).sort((a, b) => a.members.size - b.members.size);
      if (small === large || !canShareChain(small.type, large.type)) continue;
      if (large.type === 'pronoun') large.type = small.type;
      for (const member of small.members) {
        large.members.add(member);
        groups.set(member, large);
      }
    }
  }

  const together = [...new Set(groups.values())].flatMap(({ members }) => {
    const sorted = [...members].sort((a, b) => a - b);
    return sorted.slice(1).map((mention, i) => ({ mention, other: sorted[i], same: true }));
  });
  const apart = [...freed]
    .filter((index) => (groups.get(index)?.members.size ?? 1) === 1)
    .flatMap((index) =>
      mentions
        .filter((other) => other.index !== index && canShareChain(other.type, mentions[index].type))
        .map((other) => ({ mention: Math.max(index, other.index), other: Math.min(index, other.index), same: false })),
    );
  return [...together, ...apart];
}

export function canShareChain(a: MentionType, b: MentionType): boolean {
  return a === b || a === 'pronoun' || b === 'pronoun';
}
