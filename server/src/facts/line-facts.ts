import type { NoteText, TokenRange } from '../types';
import { levelOfWord, sideOfWord, siteAt } from './anatomy';
import { readDate } from './dates';
import { formatQuantity, readQuantity } from './doses';
import { isNumeral } from './numbers';
import { toPassage } from './passage';
import { wordSet } from './phrases';

/** What a stretch of text holds, whichever mention it belongs to. Values are normalised as attributes are. */
export interface LineFacts {
  readonly doses: string[];
  /** Sides and levels. */
  readonly spatialModifiers: string[];
  readonly bodyParts: string[];
  readonly hasDate: boolean;
  /** A weekday, a counted day, or "today" and the like. */
  readonly hasDay: boolean;
}

const DAYS = wordSet('monday tuesday wednesday thursday friday saturday sunday today yesterday tomorrow tonight');

export function factsOfTokens(note: NoteText, range: TokenRange): LineFacts {
  const passage = toPassage(note.tokens, range.firstToken, range.endToken, []);
  const { words } = passage;
  const [doses, modifiers, bodyParts] = [new Set<string>(), new Set<string>(), new Set<string>()];
  let [hasDate, hasDay] = [false, false];
  for (let at = 0; at < words.length;) {
    const word = words[at];
    const quantity = readQuantity(passage, at);
    if (quantity !== undefined && quantity.unit !== '') {
      doses.add(formatQuantity(quantity));
      at = quantity.end;
      continue;
    }
    const date = readDate(passage, at);
    const isCountedDay = date !== undefined && /^[a-z]/.test(date.value);
    hasDate ||= date !== undefined && !isCountedDay;
    hasDay ||= isCountedDay || DAYS.has(word) || (word === 'day' && isNumeral(words[at + 1]));
    const modifier = word === 'both' ? undefined : (sideOfWord(word) ?? levelOfWord(word)?.level);
    if (modifier !== undefined) modifiers.add(modifier);
    const site = siteAt(words, at, words.length);
    if (site !== undefined) bodyParts.add(site.value);
    at = date?.end ?? site?.end ?? at + 1;
  }
  return { doses: [...doses], spatialModifiers: [...modifiers], bodyParts: [...bodyParts], hasDate, hasDay };
}
