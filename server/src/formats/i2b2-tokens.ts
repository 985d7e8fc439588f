import { findLineStarts, firstIndex, lineAt } from '../text/positions';
import type { Span } from '../types';

/** The i2b2 view of a text: lines from 1, and in each line the runs of non-blanks from 0. */
export class I2b2Tokens {
  private readonly tokens: Span[];
  private readonly lineStarts: number[];

  constructor(text: string) {
    this.tokens = Array.from(text.matchAll(/\S+/g), ({ index, 0: word }) => ({
      start: index,
      end: index + word.length,
    }));
    this.lineStarts = findLineStarts(text);
  }

  at(line: number, token: number): Span | undefined {
    if (line < 1 || line > this.lineStarts.length) return undefined;
    const found = this.tokens[this.firstFrom(this.lineStarts[line - 1]) + token] as Span | undefined;
    return found && found.start < (this.lineStarts[line] ?? Infinity) ? found : undefined;
  }

  /** `LINE:TOKEN LINE:TOKEN`, for a span that starts and ends where tokens do. */
  positionsOf({ start, end }: Span): string {
    return `${this.positionOf(this.firstFrom(start))} ${this.positionOf(this.firstFrom(end) - 1)}`;
  }

  private positionOf(token: number): string {
    const line = lineAt({ lineStarts: this.lineStarts }, this.tokens[token].start);
    return `${line + 1}:${token - this.firstFrom(this.lineStarts[line])}`;
  }

  private firstFrom(offset: number): number {
    return firstIndex(this.tokens.length, (i) => this.tokens[i].start >= offset);
  }
}
