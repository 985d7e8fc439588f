import type { Random } from '../server/src/logic/random';
import type { LabelledNote, MentionType } from '../server/src/types';

type Mention = LabelledNote['mentions'][number];
export type Names = ReadonlyMap<MentionType, readonly string[]>;

const SWAP_RATE = 0.3;
const TYPO_RATE = 0.02;
const DETERMINER = /^(?:(?:the|an?|his|her|your|any|this|these|some)\s+)?/i;

/** What a swap may put in a mention's place: the notes' mentions without their determiners, and terms from tables. */
export function collectNames(notes: readonly LabelledNote[], terms: Names): Names {
  const names = new Map([...terms].map(([type, list]) => [type, new Set(list)]));
  for (const { text, mentions } of notes) {
    for (const { start, end, type } of mentions) {
      const name = text.slice(start, end).replace(DETERMINER, '').replace(/\s+/g, ' ');
      if (!name.includes("'s ")) names.get(type)?.add(name);
    }
  }
  return new Map([...names].map(([type, set]) => [type, [...set]]));
}

/** The note as another author might have written it: other entities, typos, dictation spacing, wrapping and case. */
export function augment(note: LabelledNote, names: Names, random: Random): LabelledNote {
  const pick = <Item>(items: readonly Item[]): Item => items[Math.floor(random() * items.length)];
  const dictated = random() < 0.15;
  const restyle = (piece: string): string => {
    const typed = piece.replace(/[a-z]{5,}/g, (word) => (random() < TYPO_RATE ? misspell(word, random) : word));
    return dictated ? typed.replace(/[,;:]/g, ' $&').replace(/, /g, (comma) => (random() < 0.3 ? '' : comma)) : typed;
  };
  const mentions: Mention[] = [];
  let text = '';
  let read = 0;
  for (const mention of note.mentions) {
    if (mention.start < read) continue;
    text += restyle(note.text.slice(read, mention.start));
    let words = note.text.slice(mention.start, mention.end);
    const others = names.get(mention.type);
    if (others !== undefined && random() < SWAP_RATE) {
      const determiner = DETERMINER.exec(words)?.[0] ?? '';
      const name = pick(others);
      words =
        determiner + (determiner === '' && /^\p{Lu}\p{Ll}/u.test(words) ? name[0].toUpperCase() + name.slice(1) : name);
    }
    const start = text.length;
    text += restyle(words);
    mentions.push({ ...mention, start, end: text.length });
    read = mention.end;
  }
  text += restyle(note.text.slice(read));
  if (random() < 0.15) text = wrap(text, pick([60, 66, 72, 80]));
  return { ...note, text: recase(text, random()), mentions, chains: [] };
}

/** Breaks long lines at a space, so that no offset moves. */
export function wrap(text: string, width: number): string {
  return text.replace(new RegExp(`(?=.{${width + 1}})(.{1,${width}}) `, 'g'), '$1\n');
}

function recase(text: string, draw: number): string {
  if (draw < 0.2) return text.replace(/[a-z]+/g, (letters) => letters.toUpperCase());
  return draw < 0.25 ? text.replace(/[A-Z]+/g, (letters) => letters.toLowerCase()) : text;
}

function misspell(word: string, random: Random): string {
  const at = 1 + Math.floor(random() * (word.length - 2));
  const [before, after] = [word.slice(0, at), word.slice(at + 2)];
  const slips = [word[at + 1] + word[at], word[at + 1], word[at] + word[at] + word[at + 1], `e${word[at + 1]}`];
  return before + slips[Math.floor(random() * slips.length)] + after;
}
