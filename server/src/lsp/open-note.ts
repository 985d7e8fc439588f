import { setTimeout } from 'node:timers/promises';
import type { TextDocument } from 'vscode-languageserver-textdocument';
import { analyze, type Engine } from '../analyze';
import { SentenceCache } from '../text/sentence-cache';
import type { Client } from './client';
import { NoteCorrections } from './note-corrections';
import type { Resources } from './resources';
import { Snapshot } from './snapshot';
import { nameOf, pathOf } from './uris';

/** Too short to notice, and long enough for a burst of queued edits to become one analysis. */
const SETTLE_MS = 3;

/** A note's analysis, or why it has none. */
export type Outcome = Snapshot | { readonly version: number; readonly failure: string };

/** Keeps one note's analysis up with its text. At most one analysis of it runs at a time. */
export class OpenNote {
  /** Null while an analysis is due. */
  outcome: Outcome | null = null;
  readonly corrections: NoteCorrections;
  private closed = false;
  private run: Promise<void> = Promise.resolve();
  private controller = new AbortController();
  private cached?: { engine: Engine; cache: SentenceCache };
  private lastRefusal?: string;

  constructor(
    readonly document: TextDocument,
    private readonly client: Client,
    private readonly resources: Resources,
    private readonly onOutcome: (note: OpenNote, outcome: Outcome) => void,
  ) {
    this.corrections = new NoteCorrections(pathOf(document.uri), client, () => this.refresh());
  }

  /** Drops the result, stops the work on it, and starts again from the current text and settings. */
  refresh(): void {
    this.dropResult();
    if (this.closed) return;
    const { signal } = (this.controller = new AbortController());
    this.run = Promise.all([this.run, setTimeout(SETTLE_MS)])
      .then(async () => {
        const outcome = await this.analyse(signal);
        if (signal.aborted || outcome === null) return;
        this.outcome = outcome;
        this.onOutcome(this, outcome);
      })
      .catch((error: unknown) => void this.client.explain(error));
  }

  /** Waits for the analysis of the newest text. Null if there is none, or the note is closed first. */
  async snapshot(): Promise<Snapshot | null> {
    for (let awaited; awaited !== this.run;) await (awaited = this.run);
    return this.outcome instanceof Snapshot ? this.outcome : null;
  }

  close(): void {
    this.closed = true;
    this.corrections.close();
    this.dropResult();
  }

  private dropResult(): void {
    this.controller.abort();
    this.outcome = null;
  }

  /** Null once it is stale. */
  private async analyse(signal: AbortSignal): Promise<Outcome | null> {
    const [setup, corrections] = await Promise.all([this.resources.current(), this.corrections.current()]);
    if (signal.aborted) return null;
    const { uri, version } = this.document;
    if (setup.engine === null) return { version, failure: setup.failure };
    const { engine, settings } = setup;
    if (this.cached?.engine !== engine) this.cached = { engine, cache: new SentenceCache() };
    try {
      const options = { resolver: settings.resolver, corrections, cache: this.cached.cache, signal };
      const analysis = await analyze(this.document.getText(), engine, options);
      this.lastRefusal = undefined;
      return new Snapshot(uri, version, analysis, engine, settings, corrections);
    } catch (error) {
      if (signal.aborted) return null;
      this.cached = undefined;
      return { version, failure: this.refuse(error) };
    }
  }

  /** Says why once, and not again at each keystroke, when only a count in the message differs. */
  private refuse(error: unknown): string {
    const failure = this.client.explain(error);
    const refusal = failure.replace(/[\d,]/g, '');
    if (refusal !== this.lastRefusal) this.client.show('Warning', `${nameOf(this.document.uri)}: ${failure}`);
    this.lastRefusal = refusal;
    return failure;
  }
}
