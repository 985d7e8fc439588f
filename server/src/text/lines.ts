import type { Token, TokenRange } from '../types';
import { type Header, readHeader } from './headers';

/** A line as its author meant it: the stored lines that hard wrapping made of it are joined again. */
export interface LogicalLine extends TokenRange {
  readonly header: Header | null;
  readonly afterBlankLine: boolean;
}

interface StoredLine extends LogicalLine {
  readonly width: number;
}

const NARROWEST_WRAP = 48;
const WIDEST_WRAP = 132;
const CANNOT_END_A_LINE = new Set(
  'the an of and or with for to in on at by from was were is are has had his her that but than , ( &'.split(' '),
);
const BULLETS = new Set('-*•·◦▪●○–#>+');

export function findLogicalLines(text: string, tokens: readonly Token[], lineStarts: readonly number[]): LogicalLine[] {
  const stored = findStoredLines(tokens, lineStarts);
  const wrapWidth = findWrapWidth(text, tokens, stored);
  const lines: (LogicalLine & { endToken: number })[] = [];
  stored.forEach((line, i) => {
    if (i > 0 && continues(text, tokens, stored[i - 1], line, wrapWidth)) {
      lines[lines.length - 1].endToken = line.endToken;
    } else {
      const { firstToken, endToken, header, afterBlankLine } = line;
      lines.push({ firstToken, endToken, header, afterBlankLine });
    }
  });
  return lines;
}

/** The number of tokens in the bullet or item number at `first`. */
export function listMarkLength(tokens: readonly Token[], first: number, end: number): number {
  const { word } = tokens[first];
  if (BULLETS.has(word)) return 1;
  const closer = first + 1 < end && tokens[first + 1].start === tokens[first].end ? tokens[first + 1].word : '';
  if (/^\d\d?$/.test(word) && (closer === '.' || closer === ')')) return 2;
  return /^[a-h]$/.test(word) && closer === ')' ? 2 : 0;
}

function findStoredLines(tokens: readonly Token[], lineStarts: readonly number[]): StoredLine[] {
  const lines: StoredLine[] = [];
  let number = 0;
  for (let firstToken = 0, endToken = 0; firstToken < tokens.length; firstToken = endToken) {
    const previousNumber = number;
    while (lineStarts[number + 1] <= tokens[firstToken].start) number++;
    const afterBlankLine = number > previousNumber + 1;
    // A placeholder may itself be wrapped, and then carries its line on.
    for (; endToken < tokens.length && !(tokens[endToken].start >= lineStarts[number + 1]); endToken++) {
      while (lineStarts[number + 1] < tokens[endToken].end) number++;
    }
    const width = tokens[endToken - 1].end - lineStarts[number];
    lines.push({ firstToken, endToken, width, afterBlankLine, header: readHeader(tokens, firstToken, endToken) });
  }
  return lines;
}

/** The column at which the note was wrapped: the one that explains the most breaks within sentences. */
function findWrapWidth(text: string, tokens: readonly Token[], lines: readonly StoredLine[]): number | null {
  const votes = new Int32Array(WIDEST_WRAP + 1);
  lines.forEach((line, i) => {
    const next = lines[i + 1] as StoredLine | undefined;
    for (let width = NARROWEST_WRAP; width < line.width && width <= WIDEST_WRAP; width++) votes[width]--;
    if (next === undefined || startsAnew(tokens, next) || tokens[line.endToken - 1].word === '.') return;
    const reach = Math.min(WIDEST_WRAP, line.width + firstWordLength(text, tokens, next));
    for (let width = Math.max(line.width, NARROWEST_WRAP); width <= reach; width++) votes[width]++;
  });
  const most = Math.max(...votes);
  return most >= 2 ? votes.indexOf(most) : null;
}

function continues(
  text: string,
  tokens: readonly Token[],
  line: StoredLine,
  next: StoredLine,
  wrapWidth: number | null,
): boolean {
  if (next.afterBlankLine || (line.header?.alone && line.width < NARROWEST_WRAP)) return false;
  const last = tokens[line.endToken - 1];
  const opening = tokens[next.firstToken].text;
  const dangling = CANNOT_END_A_LINE.has(last.word) && last.text !== 'OR';
  const lowerCase = /^\p{Ll}+$/u.test(opening);
  const reach = line.width + 1 + firstWordLength(text, tokens, next);
  if (startsAnew(tokens, next)) {
    // "...rose to\n12. She" and "...were as\nfollows: ..." only look like an item and a label.
    const lookAlike = next.header === null ? dangling && /^\d/.test(opening) : dangling || lowerCase;
    return lookAlike && last.word !== ',' && wrapWidth !== null && reach > wrapWidth;
  }
  if (dangling) return true;
  // A lone "STOP" heads what follows, and says nothing of the line above.
  if (next.endToken === next.firstToken + 1 && /^\p{Lu}{4,}$/u.test(opening)) return false;
  // Wrapping by hand is ragged, so a lower-case word counts as a continuation well short of the margin.
  if (lowerCase && line.width >= NARROWEST_WRAP - 8 && line.width <= WIDEST_WRAP) return true;
  const capitalised = /^\p{Lu}\p{Ll}/u.test(opening);
  if (wrapWidth !== null) return reach > wrapWidth - (capitalised ? 0 : 6) && line.width <= wrapWidth + 12;
  return !capitalised && reach > 70 && line.width <= 80;
}

function startsAnew(tokens: readonly Token[], line: StoredLine): boolean {
  if (line.afterBlankLine || listMarkLength(tokens, line.firstToken, line.endToken) > 0) return true;
  const startsLabRow = tokens[line.firstToken].word === '<date>' && tokens[line.firstToken + 2]?.word === ':';
  return line.header !== null || startsLabRow;
}

function firstWordLength(text: string, tokens: readonly Token[], line: TokenRange): number {
  const { start } = tokens[line.firstToken];
  return /^\S*/.exec(text.slice(start, start + 40))?.[0].length ?? 0;
}
