import { type Cue, type Signal, SIGNALS } from './cues';
import type { Item, Passage } from './passage';
import { wordSet } from './phrases';

/** A passage as status sees it: an item, a phrase of the cue tables, or any other word. */
export interface Step {
  readonly first: number;
  readonly end: number;
  /** An index into the passage's items, or -1. */
  readonly item: number;
  readonly signal: Signal | undefined;
}

export interface CueMatch {
  readonly first: number;
  readonly end: number;
  readonly cue: Cue;
}

export function readSteps({ words, items }: Passage): Step[] {
  const steps: Step[] = [];
  let item = 0;
  for (let at = 0; at < words.length || item < items.length;) {
    const limit = item < items.length ? items[item].first : words.length;
    if (at >= limit) {
      at = Math.max(at, items[item].end);
      steps.push({ first: limit, end: items[item].end, item: item++, signal: undefined });
      continue;
    }
    const match = SIGNALS.at(words, at, limit);
    const end = match?.end ?? at + 1;
    steps.push({ first: at, end, item: -1, signal: match?.value });
    at = end;
  }
  return steps;
}

const DEFINITE = wordSet('the this these that those his her your their my patient');

/** "The pain" and "her pain" are spoken of as known. */
export function isDefinite(words: readonly string[], item: Item): boolean {
  return DEFINITE.has(words[item.first]) && item.end > item.first + 1;
}
