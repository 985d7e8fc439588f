import type { Analysis, Mention, Span } from '../types';

export interface MentionPiece extends Span {
  readonly mention: Mention;
}

/** Cuts the mentions into pieces, in text order, that neither overlap nor span lines. An inner mention wins. */
export function mentionPieces({ mentions, note: { text } }: Analysis): MentionPiece[] {
  const pieces: MentionPiece[] = [];
  const open: Mention[] = [];
  let done = 0;
  const paintUpTo = (limit: number): void => {
    while (open.length > 0 && done < limit) {
      const mention = open[open.length - 1];
      const end = Math.min(mention.end, limit);
      for (const line of text.slice(done, end).matchAll(/\S[^\r\n]*/g)) {
        const start = done + line.index;
        pieces.push({ start, end: start + line[0].trimEnd().length, mention });
      }
      done = Math.max(done, end);
      if (mention.end <= limit) open.pop();
    }
    done = limit;
  };
  for (const mention of mentions) {
    paintUpTo(mention.start);
    open.push(mention);
  }
  paintUpTo(text.length);
  return pieces;
}
