import type { TokenRange } from '../types';

/** Tokens that the network reads at once. It answers for the mentions that start from `ownFirst` up to `ownEnd`. */
export interface Window extends TokenRange {
  readonly ownFirst: number;
  readonly ownEnd: number;
}

const WIDEST = 512;
/** Context on either side, wider than any real mention, so that none is cut. */
const MARGIN = 48;

/** A sentence is one window. A runaway one is several that overlap, which bounds the network's memory and each run's time. */
export function windowsOf({ firstToken, endToken }: TokenRange): Window[] {
  const step = endToken - firstToken <= WIDEST ? WIDEST : WIDEST - 2 * MARGIN;
  const windows: Window[] = [];
  for (let ownFirst = firstToken; ownFirst < endToken; ownFirst += step) {
    windows.push({
      firstToken: Math.max(firstToken, ownFirst - MARGIN),
      endToken: Math.min(endToken, ownFirst + step + MARGIN),
      ownFirst,
      ownEnd: ownFirst + step,
    });
  }
  return windows;
}
