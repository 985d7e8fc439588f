import { describeMentions } from '../../server/src/facts/mentions';
import { readMarkup } from '../../server/src/formats/markup';
import { Pace } from '../../server/src/pace';
import { parseNote } from '../../server/src/text/note';
import { SentenceCache } from '../../server/src/text/sentence-cache';

/** Describes the marked mentions, without the tagger or co-reference. */
export async function describeMarkup(markup: string, cache = new SentenceCache()) {
  const gold = readMarkup('fixture', markup);
  const spans = gold.mentions.map(({ start, end, type }) => ({
    start,
    end,
    type,
    source: 'given' as const,
    confidence: null,
  }));
  return { gold, mentions: await describeMentions(parseNote(gold.text), spans, cache, new Pace()) };
}
