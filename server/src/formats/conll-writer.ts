import { firstIndex, sentenceAt } from '../text/positions';
import type { Analysis, Span } from '../types';
import type { Source } from './format';

interface Word extends Span {
  /** The types of the mentions that start here, outermost first. */
  typesOpened: string;
  typesClosed: string;
  readonly chainMarks: string[];
  /** A sentence may not end inside a mention, since brackets do not cross sentences. */
  continued: boolean;
}

/** Twelve columns: chains are in the last, and every mention's type is in the named-entity column before it. */
export function writeConll(analysis: Analysis, source: Source): string {
  const { note } = analysis;
  const document = source.name.replace(/[\s\p{Cc}()]|^#/gu, '_');
  const lines = [`#begin document (${document}); part 000`];
  const words = markWords(analysis);
  let place = 0;
  words.forEach(({ start, end, typesOpened, typesClosed, chainMarks, continued }, i) => {
    const [word, types, chains] = [note.text.slice(start, end), `${typesOpened}*${typesClosed}`, chainMarks.join('|')];
    lines.push([document, 0, place++, word, '-', '*', '-', '-', '-', '-', types, chains || '-'].join('\t'));
    if (i + 1 < words.length && (continued || sentenceAt(note, start) === sentenceAt(note, words[i + 1].start))) return;
    lines.push('');
    place = 0;
  });
  return `${lines.join('\n')}\n#end document\n`;
}

function markWords(analysis: Analysis): Word[] {
  const words = splitWords(analysis);
  for (const { start, end, type, index } of analysis.mentions) {
    const first = firstIndex(words.length, (i) => words[i].start >= start);
    const last = firstIndex(words.length, (i) => words[i].start >= end) - 1;
    if (last < first) continue;
    words[first].typesOpened += `(${type}`;
    words[last].typesClosed += ')';
    for (let i = first; i < last; i++) words[i].continued = true;

    const chain = analysis.chainOf[index];
    if (chain === null) continue;
    words[first].chainMarks.push(first === last ? `(${chain})` : `(${chain}`);
    if (first < last) words[last].chainMarks.unshift(`${chain})`);
  }
  return words;
}

/** Tokens, cut again at the blanks inside a placeholder and at the edges of given mentions. */
function splitWords({ note, mentions }: Analysis): Word[] {
  const edges = new Set(mentions.flatMap(({ start, end }) => [start, end]));
  const words: Word[] = [];
  const add = (start: number, end: number): void => {
    if (start < end) words.push({ start, end, typesOpened: '', typesClosed: '', chainMarks: [], continued: false });
  };
  for (const token of note.tokens) {
    for (const { index, 0: run } of token.text.matchAll(/\S+/g)) {
      let start = token.start + index;
      const end = start + run.length;
      for (let offset = start + 1; offset < end; offset++) {
        if (!edges.has(offset)) continue;
        add(start, offset);
        start = offset;
      }
      add(start, end);
    }
  }
  return words;
}
