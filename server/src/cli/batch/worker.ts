import { on } from 'node:events';
import { InputError } from '../../errors';
import type { Note } from '../../files/notes';
import type { AnalyzeFlags } from '../analyze';
import { loadAnalyst, type Outcome } from './analyst';

export interface WorkerTask {
  readonly note: Note;
  readonly where: string;
  alone: boolean;
}

/** `ready` or `fatal` comes first, and then an outcome for each task, in order. */
export type WorkerMessage =
  | { readonly kind: 'ready' }
  | { readonly kind: 'fatal' | 'warning'; readonly message: string }
  | { readonly kind: 'outcome'; readonly outcome: Outcome };

/** A worker touches no output, so one that outlives a killed parent can do no harm before it notices. */
export async function serveParent(flags: AnalyzeFlags): Promise<void> {
  const send = (message: WorkerMessage): void => void process.send?.(message, undefined, undefined, () => {});
  process.once('disconnect', () => process.exit());
  const tasks = on(process, 'message') as AsyncIterable<[WorkerTask]>;
  try {
    const analyst = await loadAnalyst(flags, (message) => send({ kind: 'warning', message }));
    send({ kind: 'ready' });
    for await (const [{ note, where, alone }] of tasks) {
      void analyst.analyze(note, where, alone).then((outcome) => send({ kind: 'outcome', outcome }));
    }
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    send({ kind: 'fatal', message: error.message });
  }
}
