import type { Attributes, ConceptType, Token } from '../types';

/** A problem, test or treatment, by its words in a passage, `end` excluded. */
export interface Item {
  readonly first: number;
  readonly end: number;
  readonly type: ConceptType;
}

/** A sentence with its items in text order. Nothing in it says where it stands, so what is read from it can be cached. */
export interface Passage {
  readonly words: readonly string[];
  /** Whether each word follows the one before it with no space between. */
  readonly joined: readonly boolean[];
  readonly items: readonly Item[];
}

/** Evidence, by its words in a passage. */
export interface Finding {
  readonly first: number;
  readonly end: number;
  readonly value: string;
}

export type Findings = { -readonly [Name in keyof Attributes]: Finding | undefined };

export function toPassage(tokens: readonly Token[], first: number, end: number, items: readonly Item[]): Passage {
  const words: string[] = [];
  const joined: boolean[] = [];
  for (let i = first; i < end; i++) {
    const { word, text, start } = tokens[i];
    // A date's placeholder often keeps its digits, which tell one date from another.
    words.push(word === '<date>' ? word + text.toLowerCase().replace(/\s+/g, ' ') : word);
    joined.push(i > first && tokens[i - 1].end === start);
  }
  return { words, joined, items };
}

/** Where the words that may describe an item end: at the next item, and never far off. */
export function limitAfter({ words, items }: Passage, index: number, reach: number): number {
  const next = index + 1 < items.length ? items[index + 1].first : words.length;
  return Math.min(next, items[index].end + reach);
}

/** Where the words that may describe an item begin. */
export function limitBefore({ items }: Passage, index: number, reach: number): number {
  return Math.max(index > 0 ? items[index - 1].end : 0, items[index].first - reach);
}
