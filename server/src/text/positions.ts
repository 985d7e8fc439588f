import type { NoteText, Span, TokenRange } from '../types';

export interface Position {
  readonly line: number;
  readonly character: number;
}

/** The first index below `length` at which `reached` holds, given that it holds from there on; else `length`. */
export function firstIndex(length: number, reached: (index: number) => boolean): number {
  let low = 0;
  let high = length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (reached(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}

export function findLineStarts(text: string): number[] {
  const starts = [0];
  for (const lineEnd of text.matchAll(/\r\n|\r|\n/g)) starts.push(lineEnd.index + lineEnd[0].length);
  return starts;
}

/** Lines count from 0, as in LSP. */
export function lineAt({ lineStarts }: Pick<NoteText, 'lineStarts'>, offset: number): number {
  return firstIndex(lineStarts.length, (i) => lineStarts[i] > offset) - 1;
}

export function positionAt(note: Pick<NoteText, 'lineStarts'>, offset: number): Position {
  const line = lineAt(note, offset);
  return { line, character: offset - note.lineStarts[line] };
}

/** The tokens that a span touches, wholly or in part. */
export function tokensOf({ tokens }: Pick<NoteText, 'tokens'>, span: Span): TokenRange {
  const firstToken = firstIndex(tokens.length, (i) => tokens[i].end > span.start);
  let endToken = firstToken;
  while (endToken < tokens.length && tokens[endToken].start < span.end) endToken++;
  return { firstToken, endToken };
}

/** The sentence that holds an offset, or else the nearest one before it. */
export function sentenceAt({ sentences }: NoteText, offset: number): number {
  return Math.max(0, firstIndex(sentences.length, (i) => sentences[i].start > offset) - 1);
}

/** The innermost section that holds an offset. */
export function sectionAt({ sections }: NoteText, offset: number): number | null {
  const last = firstIndex(sections.length, (i) => sections[i].start > offset) - 1;
  let section = last < 0 ? null : last;
  while (section !== null && sections[section].end <= offset) section = sections[section].parent;
  return section;
}

/** Text order, the longer first at equal starts. */
export function compareSpans(a: Span, b: Span): number {
  return a.start - b.start || b.end - a.end;
}

export function overlaps(a: Span, b: Span): boolean {
  return a.start < b.end && b.start < a.end;
}
