import { lineAt } from '../text/positions';
import type { NoteText, Span } from '../types';
import { Fingerprints } from './fingerprints';
import { type Context, FULL_REACH, Occurrences, type Side } from './occurrences';

/** In pieces. Each length in use costs one pass over the note. */
export const LONGEST_ANCHOR = 64;
const SIDES: readonly Side[] = ['before', 'after'];

/** Finds some words of a note again after edits, by hashes of them and of what surrounds them. */
export interface Anchor {
  /** From 1, when it was made. It is told to the reader if the anchor is lost, and never used to find it. */
  readonly line: number;
  readonly length: number;
  readonly words: number;
  /** Which occurrence of the words it was, of how many. */
  readonly rank: number;
  readonly count: number;
  readonly sentence: number;
  /** How many occurrences had such a sentence, this one included. */
  readonly twins: number;
  readonly stretch: number;
  readonly before: Flank;
  readonly after: Flank;
}

export interface Flank {
  /** What no other occurrence had on this side. */
  readonly own: Context;
  /** The hash of all the note on this side. */
  readonly whole: number;
  /** The nearest occurrence on this side, which would slide into place if this one were deleted. */
  readonly neighbour: { readonly own: Context; readonly sentence: number } | null;
}

/** Undefined for a span with no words in it, or too many. */
export function anchorOf(note: NoteText, span: Span, salt: string): Anchor | undefined {
  const prints = new Fingerprints(note.text, salt);
  const { first, end } = prints.piecesOf(span);
  const length = end - first;
  if (length < 1 || length > LONGEST_ANCHOR) return undefined;
  const words = prints.hash(first, end);
  const all = findOccurrences(note, prints, [{ length, words }]).get(words)!;
  const [rank, count] = [all.rankOf(first), all.places.length];
  const flank = (side: Side, neighbour: number): Flank => ({
    own: all.ownContext(rank, side),
    whole: all.context(rank, side, FULL_REACH)[1],
    neighbour:
      neighbour < 0 || neighbour === count
        ? null
        : { own: all.ownContext(neighbour, side), sentence: all.sentence(neighbour) },
  });
  const sentence = all.sentence(rank);
  return {
    line: lineAt(note, span.start) + 1,
    length,
    words,
    rank,
    count,
    sentence,
    twins: all.withSentence(sentence).length,
    stretch: all.stretch(),
    before: flank('before', rank - 1),
    after: flank('after', rank + 1),
  };
}

/** Where each anchor now is. One whose words are gone, or that could be at either of two places, is left out. */
export function findAnchors(note: NoteText, prints: Fingerprints, anchors: readonly Anchor[]): Map<Anchor, Span> {
  const occurrences = findOccurrences(note, prints, anchors);
  const spans = new Map<Anchor, Span>();
  for (const anchor of anchors) {
    const all = occurrences.get(anchor.words);
    const rank = all && identify(anchor, all);
    if (all && rank !== undefined) spans.set(anchor, prints.spanOf(all.places[rank], all.places[rank] + anchor.length));
  }
  return spans;
}

function findOccurrences(
  note: NoteText,
  prints: Fingerprints,
  anchors: readonly Pick<Anchor, 'length' | 'words'>[],
): Map<number, Occurrences> {
  const occurrences = new Map<number, Occurrences>();
  for (const length of new Set(anchors.map((anchor) => anchor.length))) {
    const wanted = new Map(anchors.filter((one) => one.length === length).map(({ words }) => [words, [] as number[]]));
    for (let at = 0; at + length <= prints.length; at++) wanted.get(prints.hash(at, at + length))?.push(at);
    for (const [words, places] of wanted) {
      if (places.length > 0) occurrences.set(words, new Occurrences(note, prints, length, places));
    }
  }
  return occurrences;
}

/** The strongest evidence comes first, and evidence that points two ways decides nothing. */
function identify(anchor: Anchor, all: Occurrences): number | undefined {
  const pointedAt = [...new Set(SIDES.flatMap((side) => withFlank(all, side, anchor[side])))];
  const enclosed = pointedAt.filter((rank) => SIDES.every((side) => all.hasContext(rank, side, anchor[side].own)));
  if (enclosed.length > 0) return enclosed.length === 1 ? enclosed[0] : undefined;

  const inSentence = all.withSentence(anchor.sentence);
  if (anchor.twins === 1 && inSentence.length === 1) return inSentence[0];

  const sameCount = all.places.length === anchor.count;
  const sameStretch = sameCount && anchor.count > 1 && all.stretch() === anchor.stretch;
  if (sameStretch && all.sentence(anchor.rank) === anchor.sentence) return anchor.rank;

  // One side alone counts only where no other occurrence can have taken the place.
  const [rank] = pointedAt;
  if (pointedAt.length !== 1 || all.adjoinsTwin(rank) || isNeighbour(anchor, all, rank)) return undefined;
  const noTwinDeleted = all.sentence(rank) === anchor.sentence && inSentence.length >= anchor.twins;
  return noTwinDeleted || (sameCount && rank === anchor.rank) ? rank : undefined;
}

function withFlank(all: Occurrences, side: Side, { own, whole }: Flank): readonly number[] {
  const alike = all.withContext(side, own);
  // A pasted copy repeats the near context, but not all the rest of the note.
  return alike.length > 1 ? all.withContext(side, [FULL_REACH, whole]) : alike;
}

function isNeighbour(anchor: Anchor, all: Occurrences, rank: number): boolean {
  const sentence = all.sentence(rank);
  return SIDES.some((side) => {
    const { neighbour } = anchor[side];
    if (neighbour === null) return false;
    return (
      all.hasContext(rank, side, neighbour.own) || (sentence === neighbour.sentence && sentence !== anchor.sentence)
    );
  });
}
