import { setFlagsFromString } from 'node:v8';

/** For a process of our own that analyses note after note, and keeps little of each. */
export function tuneHeap(): void {
  // V8 would put a note's objects among the old ones, and each full collection then discards compiled code.
  setFlagsFromString('--no-allocation-site-pretenuring');
}
