import { asGiven } from '../../server/src/analyze';
import { describeMentions } from '../../server/src/facts/mentions';
import { readMarkup } from '../../server/src/formats/markup';
import { Pace } from '../../server/src/pace';
import { parseNote } from '../../server/src/text/note';
import { SentenceCache } from '../../server/src/text/sentence-cache';
import type { Analysis, FilteredPair, FoundSpan } from '../../server/src/types';

/**
 * An analysis whose mentions and chains are just those marked up, so that a test of an editor feature needs no model.
 * Instances whose first mentions end in the same word are one concept.
 */
export async function withGivenChains(
  markup: string,
  filtered: Partial<FilteredPair>[] = [],
  found: Partial<FoundSpan> = {},
): Promise<Analysis> {
  const gold = readMarkup('fixture', markup);
  const note = parseNote(gold.text);
  const spans = gold.mentions.map((mention) => ({ ...asGiven(mention), ...found }));
  const mentions = await describeMentions(note, spans, new SentenceCache(), new Pace());
  const chainOf = mentions.map((): number | null => null);
  gold.chains.forEach((chain, id) => chain.forEach((index) => (chainOf[index] = id)));

  const byKey = new Map<string, (readonly number[])[]>();
  for (const { index, text } of mentions) {
    const instance = gold.chains[chainOf[index] ?? -1] ?? [index];
    const key = text.toLowerCase().split(/\s/).at(-1)!;
    if (instance[0] === index) byKey.set(key, [...(byKey.get(key) ?? []), instance]);
  }
  const concepts = [...byKey].map(([key, instances]) => ({
    key,
    name: key,
    type: mentions[instances[0][0]].type,
    instances,
  }));
  const conceptOf = mentions.map(() => 0);
  concepts.forEach(({ instances }, id) => instances.flat().forEach((index) => (conceptOf[index] = id)));

  return {
    note,
    mentions,
    chainOf,
    concepts,
    conceptOf,
    chains: gold.chains.map((chain, id) => ({ id, type: mentions[chain[0]].type, mentions: chain })),
    links: gold.chains.flatMap((chain) =>
      chain.slice(1).map((mention, i) => ({ mention, other: chain[i], rule: 'given', explanation: 'marked so' })),
    ),
    filtered: filtered.map((pair) => ({
      ...{ mention: 1, other: 0, reason: 'dose', rule: 'given', values: null, explanation: 'marked apart' },
      ...pair,
    })),
    lostCorrections: [],
    resolver: 'rules',
    modelVersion: 'none',
  };
}
