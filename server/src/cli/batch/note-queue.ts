import { setImmediate } from 'node:timers/promises';
import { analyze, type AnalyzeOptions, type Engine, type Tagged, tagTogether } from '../../analyze';
import type { Analysis } from '../../types';

/** Enough to fill the network's batches. More would only keep the notes in memory for longer. */
const CHARACTERS_A_GROUP = 20_000;

export interface QueuedNote extends Pick<AnalyzeOptions, 'resolver' | 'given' | 'corrections'> {
  readonly text: string;
  /** Keeps the work on it apart from that on others. */
  readonly alone?: boolean;
}

interface Waiting {
  readonly note: QueuedNote;
  readonly run: (tagged?: Tagged) => Promise<void>;
}

/** Analyses notes in the order given, and tags those that wait at the same time together. It never waits for more. */
export class NoteQueue {
  private readonly waiting: Waiting[] = [];
  private isWorking = false;

  constructor(private readonly engine: Engine) {}

  /** Only what `use` makes of the analysis is kept: a promise that has waited long would drag it into the old heap. */
  add<Result>(note: QueuedNote, use: (analysis: Analysis) => Result): Promise<Result> {
    const { text, resolver, given, corrections } = note;
    return new Promise((resolve, reject) => {
      const run = (tagged?: Tagged): Promise<void> =>
        analyze(text, this.engine, { resolver, given, corrections, tagged }).then(use).then(resolve, reject);
      this.waiting.push({ note, run });
      if (!this.isWorking) void this.work();
    });
  }

  private async work(): Promise<void> {
    this.isWorking = true;
    do {
      // Lets the notes that are already read arrive.
      await setImmediate();
      const group = this.nextGroup();
      const texts = group.map(({ note }) => note.text);
      // After a failure each note is tagged alone, so that the error goes to the one that causes it.
      const tagged = group.length > 1 ? await tagTogether(texts, this.engine).catch(() => []) : [];
      for (const { run } of group) await run(tagged.shift());
    } while (this.waiting.length > 0);
    this.isWorking = false;
  }

  private nextGroup(): Waiting[] {
    let room = CHARACTERS_A_GROUP;
    const firstLeft = this.waiting.findIndex(
      ({ note: { text, given, alone } }) => alone || given !== undefined || (room -= text.length) < 0,
    );
    return this.waiting.splice(0, firstLeft < 0 ? this.waiting.length : Math.max(1, firstLeft));
  }
}
