import { oneLine } from '../formats/one-line';
import { findLineStarts, lineAt } from '../text/positions';
import type { LabelledNote, Span } from '../types';
import { allChains, type Found, judgeOfPairs, sideOf } from './comparison';
import { spanKey } from './spans';

const CONTEXT = 40;

export interface MentionInContext extends Span {
  /** Counted from 1. */
  readonly line: number;
  /** The words around the mention, which is in square brackets. */
  readonly context: string;
}

export interface LinkError {
  readonly note: string;
  /** A link that the gold does not have, one that only the gold has, or a filtered pair that the gold links. */
  readonly kind: 'wrong' | 'missed' | 'filtered';
  /** Null for a missed link. */
  readonly rule: string | null;
  readonly mention: MentionInContext;
  readonly other: MentionInContext;
}

/** Errors between mentions that both sides have, in text order. A span that either side lacks is the tagger's error. */
export function findLinkErrors(gold: LabelledNote, found: Found): LinkError[] {
  const lineStarts = findLineStarts(gold.text);
  const inContext = ({ start, end }: Span): MentionInContext => {
    const [before, after] = [gold.text.slice(Math.max(0, start - CONTEXT), start), gold.text.slice(end, end + CONTEXT)];
    const context = oneLine(`${before}[${gold.text.slice(start, end)}]${after}`).trim();
    return { start, end, line: lineAt({ lineStarts }, start) + 1, context };
  };
  const error = (kind: LinkError['kind'], rule: string | null, mention: Span, other: Span): LinkError => ({
    note: gold.name,
    kind,
    rule,
    mention: inContext(mention),
    other: inContext(other),
  });

  const sameInGold = judgeOfPairs(gold);
  const refuted = (kind: 'wrong' | 'filtered', claims: Found['links'] | Found['filtered']): LinkError[] =>
    claims.flatMap(({ mention, other, rule }) => {
      const [later, earlier] = [found.mentions[mention], found.mentions[other]];
      return sameInGold(later, earlier) === (kind === 'filtered') ? [error(kind, rule, later, earlier)] : [];
    });

  return [
    ...refuted('wrong', found.links),
    ...refuted('filtered', found.filtered),
    ...missedLinks(gold, found).map(([mention, other]) => error('missed', null, mention, other)),
  ].sort((a, b) => a.mention.start - b.mention.start);
}

/** One link for each piece into which a gold chain fell, from the piece's first mention to the mention before it. */
function missedLinks(gold: LabelledNote, found: Found): [Span, Span][] {
  const pieceOf = new Map(allChains(sideOf(found)).flatMap((chain, i) => chain.map((key) => [key, i])));
  return gold.chains.flatMap((chain) => {
    const mentions = chain.map((i) => gold.mentions[i]).filter((mention) => pieceOf.has(spanKey(mention)));
    const seen = new Set<number | undefined>();
    return mentions.flatMap((mention, i): [Span, Span][] => {
      const piece = pieceOf.get(spanKey(mention));
      const startsPiece = !seen.has(piece);
      seen.add(piece);
      return startsPiece && i > 0 ? [[mention, mentions[i - 1]]] : [];
    });
  });
}
