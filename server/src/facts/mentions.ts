import type { Pace } from '../pace';
import { sectionAt, sentenceAt, tokensOf } from '../text/positions';
import type { SentenceCache } from '../text/sentence-cache';
import { type FoundSpan, isConceptType, type Mention, type NoteText } from '../types';

/** Gives each span, in the order given, its place in the note, its status and its attributes. */
export async function describeMentions(
  note: NoteText,
  spans: readonly FoundSpan[],
  cache: SentenceCache,
  pace: Pace,
): Promise<Mention[]> {
  return spans.map((span, index) => ({
    ...span,
    ...tokensOf(note, span),
    index,
    text: note.text.slice(span.start, span.end),
    sentence: sentenceAt(note, span.start),
    section: sectionAt(note, span.start),
    status: isConceptType(span.type) ? 'present' : null,
    cue: null,
    attributes: {},
  }));
}
