import type { Engine } from '../analyze';
import type { Corrections } from '../corrections/correction';
import { positionAt } from '../text/positions';
import type { Analysis, Span } from '../types';
import type { Position, Range, Settings } from './protocol';

/** One version of a note with its analysis, and what that was made with. It turns LSP's positions into offsets, and back. */
export class Snapshot {
  constructor(
    readonly uri: string,
    readonly version: number,
    readonly analysis: Analysis,
    readonly engine: Engine,
    readonly settings: Settings,
    readonly corrections: Corrections | undefined,
  ) {}

  positionAt(offset: number): Position {
    return positionAt(this.analysis.note, offset);
  }

  rangeOf({ start, end }: Span): Range {
    return { start: this.positionAt(start), end: this.positionAt(end) };
  }

  /** A position past the end of its line, or of the text, means that end. */
  offsetAt({ line, character }: Position): number {
    const { text, lineStarts } = this.analysis.note;
    if (line < 0) return 0;
    if (line >= lineStarts.length) return text.length;
    const next = lineStarts[line + 1];
    const end = next === undefined ? text.length : next - (next > 1 && text.startsWith('\r\n', next - 2) ? 2 : 1);
    return Math.min(lineStarts[line] + Math.max(character, 0), end);
  }

  spanOf({ start, end }: Range): Span {
    const [one, other] = [this.offsetAt(start), this.offsetAt(end)];
    return { start: Math.min(one, other), end: Math.max(one, other) };
  }
}
