import { asGiven } from '../../server/src/analyze';
import { describeMentions } from '../../server/src/facts/mentions';
import { readMarkup } from '../../server/src/formats/markup';
import { Pace } from '../../server/src/pace';
import { parseNote } from '../../server/src/text/note';
import { SentenceCache } from '../../server/src/text/sentence-cache';
import type { LabelledNote } from '../../server/src/types';

/** Describes the labelled mentions, without the tagger or co-reference. */
export async function describeLabelled(gold: LabelledNote, cache = new SentenceCache()) {
  const note = parseNote(gold.text);
  const spans = gold.mentions.map(asGiven);
  return { gold, note, mentions: await describeMentions(note, spans, cache, new Pace()) };
}

export function describeMarkup(markup: string, cache = new SentenceCache()) {
  return describeLabelled(readMarkup('fixture', markup), cache);
}
