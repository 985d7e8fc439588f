import { setImmediate } from 'node:timers/promises';

const SLICE_MS = 15;

/** Lets long work give way to other requests, and stop once it is stale: `if (pace.due()) await pace.rest()`. */
export class Pace {
  private deadline = performance.now() + SLICE_MS;

  constructor(private readonly signal?: AbortSignal) {
    signal?.throwIfAborted();
  }

  due(): boolean {
    return performance.now() > this.deadline;
  }

  async rest(): Promise<void> {
    await setImmediate();
    this.signal?.throwIfAborted();
    this.deadline = performance.now() + SLICE_MS;
  }
}
