import { sum } from './tally';

/** For each row, the positive weight of each column that it may take. Columns count from 0. */
export type Weights = readonly ReadonlyMap<number, number>[];

/**
 * The greatest total weight when each row takes at most one column and no column is taken twice.
 *
 * This is the Hungarian method by shortest augmenting paths. A path follows only the pairs that have a weight, so the
 * work for a row stays within its connected component however many chains a note has.
 */
export function bestAssignment(weights: Weights): number {
  // Each row has a negative column of its own, worth nothing, which it takes to stay unassigned.
  const options = weights.map((row, i) => new Map([...row, [-1 - i, 0]]));
  const prices = new Map<number, number>();
  const holders = new Map<number, number>();
  const taken: number[] = [];
  const profit = (row: number, column: number): number => (options[row].get(column) ?? 0) - (prices.get(column) ?? 0);

  for (let newRow = 0; newRow < options.length; newRow++) {
    const frontier = new Map<number, Step>();
    const settled = new Map<number, Step>();
    let [row, lossBefore] = [newRow, 0];
    let step: Step;
    for (;;) {
      for (const column of options[row].keys()) {
        const loss = lossBefore - profit(row, column);
        if (!settled.has(column) && loss < (frontier.get(column)?.loss ?? Infinity)) {
          frontier.set(column, { row, column, loss });
        }
      }
      step = cheapest(frontier.values(), holders);
      frontier.delete(step.column);
      settled.set(step.column, step);
      const holder = holders.get(step.column);
      if (holder === undefined) break;
      [row, lossBefore] = [holder, step.loss + profit(holder, step.column)];
    }

    for (const { column, loss } of settled.values()) prices.set(column, (prices.get(column) ?? 0) + step.loss - loss);
    for (let move: Step | undefined = step; move !== undefined;) {
      const released: Step | undefined = settled.get(taken[move.row]);
      taken[move.row] = move.column;
      holders.set(move.column, move.row);
      move = released;
    }
  }
  return sum(taken.entries(), ([row, column]) => options[row].get(column) ?? 0);
}

/** The cheapest known way to free a column for a row. */
interface Step {
  readonly row: number;
  readonly column: number;
  readonly loss: number;
}

/** On a tie a free column wins, since it ends the search. */
function cheapest(steps: Iterable<Step>, holders: ReadonlyMap<number, number>): Step {
  return [...steps].reduce((best, step) =>
    step.loss < best.loss || (step.loss === best.loss && !holders.has(step.column)) ? step : best,
  );
}
