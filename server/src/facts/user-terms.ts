import { tokenize } from '../text/tokens';
import type { NoteText, Sentence, Term, TokenRange } from '../types';
import { isAbbreviation, isCommonWord, keyWord } from './user-terms-keys';

export interface TermEntry {
  readonly term: Term;
  readonly synonyms: readonly string[];
  /** Its table gives no types, so `term.type` is a default, which never overrules the tagger. */
  readonly untyped?: boolean;
}

export interface TermMatch extends TokenRange {
  /** Several where the name is ambiguous. */
  readonly entries: readonly TermEntry[];
  /** It may be an ordinary word that is spelled like an abbreviation: "all" for ALL. */
  readonly doubtful: boolean;
}

/** The entries that have the best claim to a name. */
interface Claim {
  readonly rank: number;
  readonly entries: TermEntry[];
}

const LONGEST_NAME = 32;

/** Users' terms by all their names. An earlier table outranks a later one, and a name outranks a synonym. */
export class UserTerms {
  private readonly byKey = new Map<string, Claim>();
  private readonly byAbbreviation = new Map<string, Claim>();
  /** The most words in a name, by its first two. */
  private readonly longest = new Map<string, number>();

  constructor(tables: readonly (readonly TermEntry[])[]) {
    tables.forEach((entries, table) => {
      for (const entry of entries) this.add(entry.term.name, entry, 2 * table);
      for (const entry of entries) for (const synonym of entry.synonyms) this.add(synonym, entry, 2 * table + 1);
    });
  }

  /** The terms that have this name, in any case. */
  named(name: string): readonly TermEntry[] {
    return (this.byAbbreviation.get(name.toLowerCase()) ?? this.byKey.get(keyWords(name).join(' ')))?.entries ?? [];
  }

  /** A sentence at a time, and from left to right the longest at each place. They do not overlap. */
  *matchesIn(note: NoteText): Generator<TermMatch[]> {
    let first = 0;
    for (const [i, last] of note.sentences.entries()) {
      if (runsOn(note, last, note.sentences[i + 1])) continue;
      yield this.matchesInSentence(note, { ...note.sentences[first], end: last.end, endToken: last.endToken });
      first = i + 1;
    }
  }

  private matchesInSentence(note: NoteText, sentence: Sentence): TermMatch[] {
    const words: string[] = [];
    const places: number[] = [];
    for (let i = sentence.firstToken; i < sentence.endToken; i++) {
      const word = keyWord(note.text, note.tokens, i);
      if (word === '') continue;
      for (const part of word.split(' ')) {
        words.push(part);
        places.push(i);
      }
    }
    const inCapitals = !/\p{Ll}/u.test(note.text.slice(sentence.start, sentence.end));
    const matches: TermMatch[] = [];
    for (let at = 0; at < words.length; at++) {
      if (places[at] === places[at - 1] || places[at] < (matches.at(-1)?.endToken ?? 0)) continue;
      const name = this.nameAt(words, places, at);
      const isPhrase = name !== undefined && name.endToken > name.firstToken + 1;
      const abbreviation = isPhrase ? undefined : this.abbreviationAt(note, places[at], inCapitals);
      const match = abbreviation?.doubtful ? (name ?? abbreviation) : (abbreviation ?? name);
      if (match) matches.push(match);
    }
    return matches;
  }

  private nameAt(words: readonly string[], places: readonly number[], at: number): TermMatch | undefined {
    const most = Math.min(this.longest.get(`${words[at]} ${words[at + 1]}`) ?? 1, words.length - at);
    let match: TermMatch | undefined;
    for (let last = at, key = words[at]; last < at + most; key += ` ${words[++last]}`) {
      const entries = places[last] === places[last + 1] ? undefined : this.byKey.get(key)?.entries;
      if (entries) match = { firstToken: places[at], endToken: places[last] + 1, entries, doubtful: false };
    }
    return match;
  }

  private abbreviationAt({ tokens }: NoteText, at: number, inCapitals: boolean): TermMatch | undefined {
    const written = tokens[at].text.replace(/(?<=^[A-Z]{2,5})s$/, '');
    const word = written.toLowerCase();
    const entries = this.byAbbreviation.get(word)?.entries;
    if (entries === undefined) return undefined;
    const isShouted = (i: number): boolean =>
      /^[A-Z]{2,}$/.test(tokens[i]?.text ?? '') && isCommonWord(tokens[i].word) && /[AEIOU]/.test(tokens[i].text);
    const standsOut = /^[A-Z]{2,}$/.test(written) && !inCapitals && !isShouted(at - 1) && !isShouted(at + 1);
    return { firstToken: at, endToken: at + 1, entries, doubtful: !standsOut && isCommonWord(word) };
  }

  private add(name: string, entry: TermEntry, rank: number): void {
    if (isAbbreviation(name)) return claim(this.byAbbreviation, name.toLowerCase(), entry, rank);
    const words = keyWords(name);
    if (words.length > LONGEST_NAME || !/[\p{L}]/u.test(name)) return;
    claim(this.byKey, words.join(' '), entry, rank);
    if (words.length > 1) {
      const opening = `${words[0]} ${words[1]}`;
      this.longest.set(opening, Math.max(words.length, this.longest.get(opening) ?? 0));
    }
    // "beta-blocker" is also written "betablocker".
    const closed = /^([a-z ]*[a-z]{2})-([a-z]{4}[a-z ]*)$/i.exec(name);
    if (closed) this.add(`${closed[1]}${closed[2]}`.toLowerCase(), entry, rank + 1);
  }
}

/** A short line counts as a sentence, yet a name may be wrapped at its end. */
function runsOn({ text }: NoteText, sentence: Sentence, next: Sentence | undefined): boolean {
  return (
    next !== undefined &&
    /^[\p{L}-][ \t]*(?:\r\n|\r|\n)[ \t]*\p{Ll}$/u.test(text.slice(sentence.end - 1, next.start + 1))
  );
}

function keyWords(name: string): string[] {
  const tokens = tokenize(name);
  const words = tokens.map((_, i) => keyWord(name, tokens, i));
  return words.join(' ').split(' ').filter(Boolean);
}

function claim(claims: Map<string, Claim>, key: string, entry: TermEntry, rank: number): void {
  const held = claims.get(key);
  if (held === undefined || rank < held.rank) claims.set(key, { rank, entries: [entry] });
  // Two of a type already make a name ambiguous, so more need not be kept.
  else if (rank === held.rank && !held.entries.includes(entry)) {
    if (held.entries.filter(({ term }) => term.type === entry.term.type).length < 2) held.entries.push(entry);
  }
}
