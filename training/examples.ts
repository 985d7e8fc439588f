import { writeFileSync } from 'node:fs';
import { PART_OF_SPEECH_VERSION, TAGS } from '../server/src/ner/part-of-speech';
import { sentenceFeatures } from '../server/src/ner/features';
import { encodeLabels, LABELS } from '../server/src/ner/labels';
import { parseNote } from '../server/src/text/note';
import { tokensOf } from '../server/src/text/positions';
import { TOKENIZER_VERSION } from '../server/src/text/tokens';
import type { LabelledNote } from '../server/src/types';

/** Writes what Python trains on: a header line, then each sentence's features and labels. */
export function writeExamples(file: string, notes: readonly LabelledNote[]): void {
  const header = { labels: LABELS, tags: TAGS, tokenizer: TOKENIZER_VERSION, partOfSpeech: PART_OF_SPEECH_VERSION };
  const examples = notes.flatMap(({ text, mentions }) => {
    const note = parseNote(text);
    const ranges = mentions.map((mention) => ({ ...tokensOf(note, mention), type: mention.type }));
    return note.sentences.map(({ firstToken, endToken }) => {
      const within = ranges.map((range) => ({
        type: range.type,
        firstToken: Math.max(range.firstToken, firstToken) - firstToken,
        endToken: Math.min(range.endToken, endToken) - firstToken,
      }));
      const labels = encodeLabels(endToken - firstToken, within);
      return { ...sentenceFeatures(note.tokens.slice(firstToken, endToken)), labels };
    });
  });
  writeFileSync(file, [header, ...examples].map((row) => `${JSON.stringify(row)}\n`).join(''));
}
