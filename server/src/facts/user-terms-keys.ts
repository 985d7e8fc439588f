/** The form in which a name and the words of a note are compared: without case, hyphens, plurals or `'s`. */
import lexicon from '../../data/parts-of-speech.tsv';
import type { Token } from '../types';

/** What a token adds to a key; empty for one that does not count. */
export function keyWord(text: string, tokens: readonly Token[], i: number): string {
  const { word, start, end } = tokens[i];
  if (word === "'s" || word === "'") return '';
  // The hyphen of "HER2- tumor" means negative.
  if (word === '-') return tokens[i - 1]?.end === start && (text[end] ?? ' ') === ' ' ? word : '';
  return /\d/.test(word) ? word.replace(/(?<=[a-z])(?=\d)|(?<=\d)(?=[a-z])/g, ' ') : numberless(word);
}

/** The same for a word's singular and its plural, though not always a word itself. */
export function numberless(word: string): string {
  if (word.length < 4 || !'sei'.includes(word[word.length - 1])) return word;
  if (/(?:ss|us)$/.test(word)) return word;
  if (/ies?$/.test(word)) return word.replace(/ies?$/, 'y');
  if (word.endsWith('i')) return word.replace(/(?<=[bhlc])i$/, 'us');
  return word.replace(/(?<=[sxz]|[cs]h)es?$|(?<=s)is$|(?<=a)e$|(?<!i)s$/, '');
}

/** A name that is told from an ordinary word by its capitals alone. */
export function isAbbreviation(name: string): boolean {
  return /^[A-Z]{1,5}$/.test(name);
}

let commonWords: Set<string> | undefined;

/** Whether it is among the few thousand words most used in notes. */
export function isCommonWord(word: string): boolean {
  commonWords ??= new Set(lexicon.match(/(?<=^word\t)[^\t]+/gm));
  return word.length < 3 || commonWords.has(word);
}
