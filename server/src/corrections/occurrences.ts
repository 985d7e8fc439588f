import { firstIndex, sentenceAt } from '../text/positions';
import type { NoteText } from '../types';
import type { Fingerprints } from './fingerprints';

export type Side = 'before' | 'after';

/** What stands on one side of some words: the hash of `2 ** reach` pieces. */
export type Context = readonly [reach: number, hash: number];

/** Eight pieces: fewer are alike too often by chance. */
export const LEAST_REACH = 3;
/** Past both ends of the longest note. */
export const FULL_REACH = 22;
const SENTENCE_REACH = 16;

/** Every place in a note at which some words stand. An occurrence is known by its rank, from 0. */
export class Occurrences {
  /** There are few kinds of context, so each is indexed once however many anchors ask. */
  private readonly indexes = new Map<string, Map<number, number[]>>();

  constructor(
    private readonly note: NoteText,
    private readonly prints: Fingerprints,
    private readonly length: number,
    /** The first piece of each. */
    readonly places: readonly number[],
  ) {}

  rankOf(place: number): number {
    return firstIndex(this.places.length, (rank) => this.places[rank] >= place);
  }

  context(rank: number, side: Side, reach: number): Context {
    const [first, end] = [this.places[rank], this.places[rank] + this.length];
    const width = 2 ** reach;
    return [reach, side === 'before' ? this.prints.hash(first - width, first) : this.prints.hash(end, end + width)];
  }

  /** The shortest context on a side that no other occurrence has. */
  ownContext(rank: number, side: Side): Context {
    for (let reach = LEAST_REACH; ; reach++) {
      const context = this.context(rank, side, reach);
      if (reach === FULL_REACH || this.withContext(side, context).length === 1) return context;
    }
  }

  hasContext(rank: number, side: Side, [reach, hash]: Context): boolean {
    return this.context(rank, side, reach)[1] === hash;
  }

  withContext(side: Side, [reach, hash]: Context): readonly number[] {
    return this.index(`${side}${reach}`, (rank) => this.context(rank, side, reach)[1]).get(hash) ?? [];
  }

  /** Differs for two occurrences within one sentence. */
  sentence(rank: number): number {
    const { note, prints, length } = this;
    const place = this.places[rank];
    const sentence = prints.piecesOf(note.sentences[this.sentenceIndex(rank)]);
    const first = Math.min(place, Math.max(sentence.first, place - SENTENCE_REACH));
    return prints.hash(first, Math.min(sentence.end, place + length + SENTENCE_REACH)) + place - first;
  }

  withSentence(hash: number): readonly number[] {
    return this.index('sentence', (rank) => this.sentence(rank)).get(hash) ?? [];
  }

  /** Whether the very same sentence stands right before or after its own. */
  adjoinsTwin(rank: number): boolean {
    return [rank - 1, rank + 1].some(
      (other) =>
        other in this.places &&
        Math.abs(this.sentenceIndex(other) - this.sentenceIndex(rank)) <= 1 &&
        this.sentence(other) === this.sentence(rank),
    );
  }

  /** All from the first occurrence to the last. */
  stretch(): number {
    return this.prints.hash(this.places[0], this.places[this.places.length - 1] + this.length);
  }

  private sentenceIndex(rank: number): number {
    return sentenceAt(this.note, this.prints.spanOf(this.places[rank], this.places[rank] + 1).start);
  }

  private index(name: string, hashOf: (rank: number) => number): Map<number, number[]> {
    let index = this.indexes.get(name);
    if (index !== undefined) return index;
    this.indexes.set(name, (index = new Map<number, number[]>()));
    for (let rank = 0; rank < this.places.length; rank++) {
      const hash = hashOf(rank);
      const ranks = index.get(hash);
      if (ranks === undefined) index.set(hash, [rank]);
      else ranks.push(rank);
    }
    return index;
  }
}
