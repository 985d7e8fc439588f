import type { Passage } from './passage';
import { wordSet } from './phrases';

export interface WrittenNumber {
  readonly amount: number;
  readonly end: number;
}

const NUMBER_WORDS = new Map<string, number>([
  ...'one two three four five six seven eight nine ten eleven twelve'
    .split(' ')
    .map((word, i) => [word, i + 1] as const),
  ...'twenty thirty forty fifty sixty seventy eighty ninety'.split(' ').map((word, i) => [word, 10 * i + 20] as const),
  ['fifteen', 15],
  ['half', 0.5],
]);
const LONGEST_NUMBER = 15;

/** A number before one of these is a time or a count, and neither a dose nor a result. */
export const COUNTED_WORDS = wordSet(`
  second seconds minute minutes min mins hour hours hr hrs h day days d week weeks wk wks w month months mo mos year years yr yrs y
  yo y/o am pm a.m. p.m. time times x dose doses cycle cycles course courses session sessions views view of out more vessel
`);

export function isNumeral(word: string | undefined): boolean {
  if (word === undefined || word.length > LONGEST_NUMBER) return false;
  const [first, last] = [word.charCodeAt(0), word.charCodeAt(word.length - 1)];
  return first >= 48 && first <= 57 && last >= 48 && last <= 57;
}

/** Reads `1,000`, `.5` and `2,5`. */
export function readNumeral({ words, joined }: Passage, at: number): WrittenNumber | undefined {
  const word = words[at];
  if (word === '.' && !joined[at] && joined[at + 1] && isNumeral(words[at + 1]) && !words[at + 1].includes('.')) {
    return { amount: Number(`.${words[at + 1].replaceAll(',', '')}`), end: at + 2 };
  }
  if (!isNumeral(word)) return undefined;
  if (words[at + 1] === ',' && joined[at + 1] && joined[at + 2] && /^\d+,\d\d?$/.test(`${word},${words[at + 2]}`)) {
    return { amount: Number(`${word}.${words[at + 2]}`), end: at + 3 };
  }
  const amount = Number(word.includes(',') ? word.replaceAll(',', '') : word);
  return Number.isNaN(amount) ? undefined : { amount, end: at + 1 };
}

/** Also reads `two`, `one-half` and `Twenty Five (25)`. */
export function readNumber(passage: Passage, at: number): WrittenNumber | undefined {
  const { words } = passage;
  let amount = NUMBER_WORDS.get(words[at]);
  if (amount === undefined) return readNumeral(passage, at);
  let end = at + 1;
  const second = words[end] === '-' ? end + 1 : end;
  const rest = NUMBER_WORDS.get(words[second]);
  if (rest !== undefined && (amount >= 20 || rest === 0.5))
    [amount, end] = [rest === 0.5 ? rest : amount + rest, second + 1];
  const inFigures = words[end] === '(' ? readNumeral(passage, end + 1) : undefined;
  return inFigures && words[inFigures.end] === ')'
    ? { amount: inFigures.amount, end: inFigures.end + 1 }
    : { amount, end };
}

/** Without the noise of binary fractions: 0.3 × 1000 is `300`. */
export function formatNumber(amount: number): string {
  return Number.isInteger(amount) ? String(amount) : amount.toFixed(9).replace(/\.?0+$/, '');
}
