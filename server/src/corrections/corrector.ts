import { compareSpans } from '../text/positions';
import type { Coreference, FilteredPair, FoundSpan, LostCorrection, Mention, NoteText, Span } from '../types';
import { findAnchors } from './anchor';
import { type Corrections, type Decision, moved } from './correction';
import { Fingerprints } from './fingerprints';

/** A note's corrections, found in its present text, to be applied at each stage of one analysis. */
export class Corrector {
  private readonly prints: Fingerprints;
  /** In step with `corrections.items`; undefined where an anchor is lost. */
  private readonly placed: readonly (Decision<Span> | undefined)[];
  /** Spans that corrections took away. A decision about one of them is overridden, not lost. */
  private readonly removed = new Set<string>();

  constructor(
    note: NoteText,
    private readonly corrections: Corrections,
  ) {
    this.prints = new Fingerprints(note.text, corrections.salt);
    const anchors = corrections.items.flatMap((item) => ('other' in item ? [item.at, item.other] : [item.at]));
    const spans = findAnchors(note, this.prints, anchors);
    this.placed = corrections.items.map((item) => moved(item, (anchor) => spans.get(anchor)));
  }

  /** Adds, removes and retypes. An added mention replaces those it overlaps, save a person inside a concept. */
  correctSpans(found: readonly FoundSpan[]): FoundSpan[] {
    const spans = new Map(found.map((span) => [this.keyOf(span), span]));
    const byPiece = new Map<number, FoundSpan[]>();
    const neighboursOf = (span: Span): FoundSpan[][] => {
      const { first, end } = this.prints.piecesOf(span);
      return Array.from(
        { length: end - first },
        (_, i) => byPiece.get(first + i) ?? byPiece.set(first + i, []).get(first + i)!,
      );
    };
    const remove = (span: Span): void => {
      spans.delete(this.keyOf(span));
      this.removed.add(this.keyOf(span));
    };
    if (this.placed.some((decision) => decision !== undefined && 'type' in decision)) {
      for (const span of found) for (const neighbours of neighboursOf(span)) neighbours.push(span);
    }

    for (const decision of this.placed) {
      if (decision?.kind === 'remove') remove(decision.at);
      if (decision?.kind !== 'add' && decision?.kind !== 'retype') continue;
      const { at, type } = decision;
      const { term } = spans.get(this.keyOf(at)) ?? {};
      const added: FoundSpan = {
        ...at,
        type,
        source: 'correction',
        confidence: null,
        ...(term?.type === type && { term }),
      };
      for (const neighbours of neighboursOf(at)) {
        for (const other of neighbours.splice(0)) {
          if (isOwnerIn(other, added) || isOwnerIn(added, other)) neighbours.push(other);
          else remove(other);
        }
        neighbours.push(added);
      }
      spans.set(this.keyOf(at), added);
    }
    return [...spans.values()].sort(compareSpans);
  }

  /** The decisions whose mentions are all there, and the corrections that apply to nothing. */
  attach(mentions: readonly Mention[]): { decisions: Decision<Mention>[]; lost: LostCorrection[] } {
    const byKey = new Map(mentions.map((mention) => [this.keyOf(mention), mention]));
    const isAccountedFor = (span: Span): true | undefined =>
      byKey.has(this.keyOf(span)) || this.removed.has(this.keyOf(span)) || undefined;
    const decisions: Decision<Mention>[] = [];
    const lost: LostCorrection[] = [];
    this.corrections.items.forEach(({ kind, at: { line } }, index) => {
      const placed = this.placed[index];
      const attached = placed && moved(placed, (span) => byKey.get(this.keyOf(span)));
      if (attached) decisions.push(attached);
      else if (!placed || !moved(placed, isAccountedFor)) lost.push({ index, kind, line });
    });
    return { decisions, lost };
  }

  private keyOf(span: Span): string {
    const { first, end } = this.prints.piecesOf(span);
    return `${first}-${end}`;
  }
}

/** `her` in `her chest pain`. */
function isOwnerIn(inner: FoundSpan, outer: FoundSpan): boolean {
  const within =
    outer.start <= inner.start && inner.end <= outer.end && inner.end - inner.start < outer.end - outer.start;
  return inner.type === 'person' && within && (outer.type !== 'person' || inner.source === 'rule');
}

/** The note's cue no longer explains a status that the reader has set. */
export function withStatuses(mentions: readonly Mention[], decisions: readonly Decision<Mention>[]): Mention[] {
  const corrected = [...mentions];
  for (const decision of decisions) {
    if (decision.kind !== 'status' || decision.at.status === null) continue;
    corrected[decision.at.index] = { ...decision.at, status: decision.status, cue: null };
  }
  return corrected;
}

/** A dismissal is of two instances, whichever of their mentions the diagnostic comes to name. */
export function withDismissals(
  { filtered, chainOf }: Coreference,
  decisions: readonly Decision<Mention>[],
): FilteredPair[] {
  const pairKey = (...pair: number[]): string => String(pair.map((index) => chainOf[index] ?? -1 - index).sort());
  const dismissed = new Set(
    decisions.flatMap((one) => (one.kind === 'dismiss' ? [pairKey(one.at.index, one.other.index)] : [])),
  );
  return filtered.map((pair) =>
    dismissed.has(pairKey(pair.mention, pair.other)) ? { ...pair, dismissed: true } : pair,
  );
}
