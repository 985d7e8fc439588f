import { firstIndex } from '../text/positions';
import type { Analysis, Span } from '../types';
import type { OutputFile, Source } from './format';
import { I2b2Tokens } from './i2b2-tokens';

export function writeI2b2({ note, mentions, chains }: Analysis, { name }: Source): OutputFile[] {
  const { text, spans } = setMentionsOff(note.text, mentions);
  const tokens = new I2b2Tokens(text);
  const written = spans.map((span) => {
    const words = text.slice(span.start, span.end).trim().replace(/\s+/g, ' ');
    return `c="${words.toLowerCase()}" ${tokens.positionsOf(span)}`;
  });
  const concepts = mentions.map(({ type }, i) => `${written[i]}||t="${type}"\n`);
  const chainLines = chains.map(
    ({ type, mentions }) => `${mentions.map((i) => written[i]).join('||')}||t="coref ${type}"\n`,
  );
  return [
    { path: `${name}.txt`, content: text },
    { path: `${name}.txt.con`, content: concepts.join('') },
    { path: `${name}.txt.chains`, content: chainLines.join('') },
  ];
}

/**
 * i2b2 can point only at whole runs of non-blanks, so `(gout).` becomes `( gout ).`. No other character moves,
 * and a note that came tokenised keeps its positions.
 */
function setMentionsOff(text: string, mentions: readonly Span[]): { text: string; spans: Span[] } {
  const cuts = [...new Set(mentions.flatMap(({ start, end }) => [start, end]))]
    .filter((offset) => offset > 0 && /^\S\S$/.test(text.slice(offset - 1, offset + 1)))
    .sort((a, b) => a - b);
  return {
    text: [0, ...cuts].map((start, i) => text.slice(start, cuts[i])).join(' '),
    spans: mentions.map(({ start, end }) => ({
      start: start + firstIndex(cuts.length, (i) => cuts[i] > start),
      end: end + firstIndex(cuts.length, (i) => cuts[i] >= end),
    })),
  };
}
