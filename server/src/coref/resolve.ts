import type { Pace } from '../pace';
import type { SentenceCache } from '../text/sentence-cache';
import type { Analysis, Coreference, Mention, NoteText, PairConstraint, ResolverName } from '../types';

export type Linker = object;

export interface ResolveOptions {
  readonly resolver: ResolverName;
  readonly constraints: readonly PairConstraint[];
  readonly cache: SentenceCache;
  readonly pace: Pace;
}

export async function resolve(
  note: NoteText,
  mentions: readonly Mention[],
  linker: Linker,
  options: ResolveOptions,
): Promise<Coreference & Pick<Analysis, 'concepts' | 'conceptOf'>> {
  const groups = new Map<string, number[]>();
  for (const m of mentions)
    groups.set(m.type + m.text.toLowerCase(), [...(groups.get(m.type + m.text.toLowerCase()) ?? []), m.index]);
  const all = [...groups.values()];
  const chains = all.filter((g) => g.length > 1).map((g, id) => ({ id, type: mentions[g[0]].type, mentions: g }));
  return {
    chains,
    chainOf: mentions.map((m) => chains.find((c) => c.mentions.includes(m.index))?.id ?? null),
    links: chains.flatMap((c) =>
      c.mentions
        .slice(1)
        .map((mention, i) => ({ mention, other: c.mentions[i], rule: 'exact', explanation: 'the same words' })),
    ),
    filtered: [],
    concepts: all.map((g) => ({
      key: mentions[g[0]].text.toLowerCase(),
      name: mentions[g[0]].text,
      type: mentions[g[0]].type,
      instances: [g],
    })),
    conceptOf: mentions.map((m) => all.findIndex((g) => g.includes(m.index))),
  };
}
