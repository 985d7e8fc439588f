import { firstIndex } from '../text/positions';

/** Converts between UTF-16 offsets and those of a tool that counts some pairs of units as one. */
export class Counting {
  private readonly pairStarts: number[];

  constructor(text: string, pairs: RegExp) {
    this.pairStarts = Array.from(text.matchAll(pairs), (pair) => pair.index);
  }

  fromUnits(offset: number): number {
    return offset - firstIndex(this.pairStarts.length, (i) => this.pairStarts[i] >= offset);
  }

  toUnits(count: number): number {
    return count + firstIndex(this.pairStarts.length, (i) => this.pairStarts[i] - i >= count);
  }
}

export const SURROGATE_PAIRS = /[\ud800-\udbff][\udc00-\udfff]/g;
