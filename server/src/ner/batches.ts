/** A run blocks the event loop, so a batch is kept to a few milliseconds. */
const BATCH_TOKENS = 512;
/** Measured, in the cost of one token: each step reads all the LSTM's weights, and each run has its set-up. */
const STEP_COST = 1.5;
const RUN_COST = 10;

/** Cuts sentences, the longest first, into the batches that cost least: small ones waste steps, and large ones padding. */
export function inBatches<Item>(items: readonly Item[], lengthOf: (item: Item) => number): Item[][] {
  const sorted = items.toSorted((a, b) => lengthOf(b) - lengthOf(a));
  const costFrom = new Float64Array(sorted.length + 1);
  const bestEnd = new Int32Array(sorted.length);
  for (let first = sorted.length - 1; first >= 0; first--) {
    const longest = lengthOf(sorted[first]);
    const lastEnd = Math.min(sorted.length, first + Math.max(1, Math.floor(BATCH_TOKENS / longest)));
    costFrom[first] = Infinity;
    for (let end = first + 1; end <= lastEnd; end++) {
      const cost = RUN_COST + longest * (STEP_COST + end - first) + costFrom[end];
      if (cost >= costFrom[first]) continue;
      costFrom[first] = cost;
      bestEnd[first] = end;
    }
  }
  const batches: Item[][] = [];
  for (let first = 0; first < sorted.length; first = bestEnd[first]) batches.push(sorted.slice(first, bestEnd[first]));
  return batches;
}
