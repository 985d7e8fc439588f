import type { NoteInput, Reporter } from '../../files/note-inputs';
import type { NoteTableOptions } from '../../files/note-table';
import { countNotes } from '../../files/notes';
import { tell, warn } from '../messages';
import type { Ending, Progress } from './progress';
import { print } from './standard-output';

/** All that a run shows: results, messages and, on a terminal, a progress bar that keeps out of their way. */
export class Terminal implements Reporter {
  hasFailures = false;
  private progress?: Progress;
  private readonly closing = new AbortController();

  async showProgress(inputs: readonly NoteInput[], options: NoteTableOptions): Promise<void> {
    if (!process.stderr.isTTY || (inputs.length < 2 && inputs.every(({ kind }) => kind === 'note'))) return;
    const progress = (this.progress = new (await import('./progress')).Progress());
    void countNotes(inputs, options, this.closing.signal).then((total) => (progress.total = total));
  }

  count(ending: Ending): void {
    this.progress?.count(ending);
  }

  print(text: string): Promise<void> {
    return process.stdout.isTTY ? this.aside(() => print(text)) : print(text);
  }

  fail(message: string): void {
    this.hasFailures = true;
    this.aside(() => tell(message));
  }

  warn(message: string): void {
    this.aside(() => warn(message));
  }

  close(): void {
    this.closing.abort();
    this.progress?.finish();
  }

  private aside<Result>(write: () => Result): Result {
    return this.progress ? this.progress.aside(write) : write();
  }
}
