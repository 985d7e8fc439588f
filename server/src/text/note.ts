import type { NoteText } from '../types';
import { findLogicalLines } from './lines';
import { findLineStarts } from './positions';
import { findSections } from './sections';
import { splitSentences } from './sentences';
import { tokenize } from './tokens';

/** Never fails: any string has tokens, sentences and sections, if only none. */
export function parseNote(text: string): NoteText {
  const tokens = tokenize(text);
  const lineStarts = findLineStarts(text);
  const lines = findLogicalLines(text, tokens, lineStarts);
  const sentences = splitSentences(tokens, lines);
  return { text, tokens, sentences, sections: findSections(text, tokens, lines, sentences), lineStarts };
}
