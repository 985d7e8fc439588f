import { firstIndex } from '../text/positions';
import type { Analysis, Mention, MentionType, Span } from '../types';

/** The innermost mention that holds an offset, or else one that ends there, as a cursor after a word does. */
export function mentionAt({ mentions }: Analysis, offset: number): Mention | undefined {
  let ending: Mention | undefined;
  for (let i = firstIndex(mentions.length, (i) => mentions[i].start > offset) - 1; i >= 0; i--) {
    if (mentions[i].end > offset) return mentions[i];
    if (mentions[i].end === offset) ending ??= mentions[i];
  }
  return ending;
}

/** The mention with just this span, or else the one at its start. */
export function mentionOf(analysis: Analysis, span: Span): Mention | undefined {
  const exact = analysis.mentions.find(({ start, end }) => start === span.start && end === span.end);
  return exact ?? mentionAt(analysis, span.start);
}

/** Where to put the cursor so that it is on this mention: "her Lasix" is not at "her", which is a person. */
export function cursorOn(analysis: Analysis, mention: Mention): number {
  const tokens = analysis.note.tokens.slice(mention.firstToken, mention.endToken);
  return tokens.find(({ start }) => mentionAt(analysis, start) === mention)?.start ?? mention.start;
}

/** The mentions of its chain, or itself alone. */
export function instanceOf({ chains, chainOf }: Analysis, { index }: Mention): readonly number[] {
  const chain = chainOf[index];
  return chain === null ? [index] : chains[chain].mentions;
}

/** Every instance of its concept, its own included, and the place of its own. */
export function instancesOf(analysis: Analysis, mention: Mention): { all: (readonly number[])[]; own: number } {
  const concept = analysis.conceptOf[mention.index];
  const all = concept === null ? [instanceOf(analysis, mention)] : [...analysis.concepts[concept].instances];
  return { all, own: all.findIndex((instance) => instance.includes(mention.index)) };
}

/** A linked pronoun is of the type that it stands for. */
export function referentType({ chains, chainOf }: Analysis, { index, type }: Mention): MentionType {
  const chain = chainOf[index];
  return chain === null ? type : chains[chain].type;
}

/** These are mentions of type person. */
const PERSONAL_PRONOUN =
  /^(?:i|me|my|you|your|he|him|his|she|her|hers|we|us|our|they|them|their|who|whom|whose|(?:my|your|him|her)self|themselves)$/i;

export function isPronoun({ type, text }: Mention): boolean {
  return type === 'pronoun' || (type === 'person' && PERSONAL_PRONOUN.test(text));
}

/** At most `limit` consecutive items, with the one at `centre` as near their middle as can be. */
export function around<Item>(items: readonly Item[], centre: number, limit: number): Item[] {
  const first = Math.max(0, Math.min(centre - (limit >> 1), items.length - limit));
  return items.slice(first, first + limit);
}
