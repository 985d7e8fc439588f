import { type Corrections, noCorrections } from '../corrections/correction';
import { readCorrections, sidecarOf, updateCorrections } from '../files/sidecar';
import type { Client } from './client';
import { FileWatch } from './file-watch';

/** One open note's corrections: in its sidecar if it is a file, and otherwise in memory. */
export class NoteCorrections {
  /** When the reader last changed them here; undefined if never. */
  changedAt?: number;
  private held: Promise<Corrections | undefined> = Promise.resolve(undefined);
  private lastProblem?: string;
  private readonly sidecar = new FileWatch(() => {
    this.read();
    this.onChange();
  });

  constructor(
    readonly path: string | null,
    private readonly client: Client,
    private readonly onChange: () => void,
  ) {
    if (path !== null) this.sidecar.watch([sidecarOf(path)]);
    this.read();
  }

  current(): Promise<Corrections | undefined> {
    return this.held;
  }

  /** Throws an `InputError`, and changes nothing, if the change cannot be made or saved. */
  async update(change: (saved: Corrections) => Corrections): Promise<void> {
    const [before, { path }] = [this.held, this];
    const after = before.then((held) =>
      path === null ? change(held ?? noCorrections()) : updateCorrections(path, change),
    );
    this.held = after.catch(() => before);
    await after;
    this.sidecar.catchUp();
    this.changedAt = Date.now();
    this.onChange();
  }

  checkSidecar(): void {
    this.sidecar.check();
  }

  close(): void {
    this.sidecar.watch([]);
  }

  private read(): void {
    const { path } = this;
    if (path === null) return;
    this.held = this.held.then(async () => {
      const lastProblem = this.lastProblem;
      this.lastProblem = undefined;
      try {
        return await readCorrections(path);
      } catch (error) {
        this.lastProblem = this.client.explain(error);
        if (this.lastProblem !== lastProblem)
          this.client.show('Warning', `No correction is applied. ${this.lastProblem}`);
        return undefined;
      }
    });
  }
}
