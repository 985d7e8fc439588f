import { type ChildProcess, fork } from 'node:child_process';
import { InputError } from '../../errors';
import type { Note } from '../../files/notes';
import type { AnalyzeFlags } from '../analyze';
import type { Analyst, Outcome } from './analyst';
import type { WorkerMessage, WorkerTask } from './worker';

interface Task extends WorkerTask {
  readonly resolve: (outcome: Outcome) => void;
  readonly reject: (error: Error) => void;
  hasKilled: boolean;
}

interface Worker {
  readonly process: ChildProcess;
  /** In the order sent, so the first is the one in hand. */
  readonly tasks: Task[];
  isReady: boolean;
}

/** Enough that a worker can tag several together, and never idles while its results travel. */
const TASKS_A_WORKER = 12;
const MAX_FAILED_STARTS = 3;

/**
 * Shares notes among child processes, started as they are needed. With threads, a crash of the native runtime or a
 * lack of memory in one would take the whole run with it.
 */
export class Pool implements Analyst {
  private readonly workers = new Set<Worker>();
  private readonly waiting: Task[] = [];
  private readonly warned = new Set<string>();
  private failedStarts = 0;
  private failure?: Error;

  constructor(
    private readonly flags: AnalyzeFlags,
    private readonly warn: (message: string) => void,
  ) {}

  analyze(note: Note, where: string): Promise<Outcome> {
    return new Promise((resolve, reject) => {
      if (this.failure) return reject(this.failure);
      this.waiting.push({ note, where, resolve, reject, alone: false, hasKilled: false });
      this.dispatch();
    });
  }

  close(): void {
    const workers = [...this.workers];
    this.workers.clear();
    for (const worker of workers) worker.process.kill('SIGKILL');
  }

  private dispatch(): void {
    while (this.waiting.length > 0) {
      let worker = [...this.workers].sort((a, b) => a.tasks.length - b.tasks.length).at(0);
      if (!worker || (worker.tasks.length > 0 && this.workers.size < this.flags.jobs)) worker = this.start();
      if (worker.tasks.length >= TASKS_A_WORKER) return;
      const [task] = this.waiting.splice(0, 1);
      worker.tasks.push(task);
      const { note, where, alone } = task;
      // If the send fails, the worker's end gives the task back.
      worker.process.send?.({ note, where, alone } satisfies WorkerTask, () => {});
    }
  }

  private start(): Worker {
    const child = fork(process.argv[1], ['analyze-worker', JSON.stringify(this.flags)], {
      serialization: 'advanced',
      stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
    });
    const worker: Worker = { process: child, tasks: [], isReady: false };
    this.workers.add(worker);
    child.on('message', (message: WorkerMessage) => this.receive(worker, message));
    child.on('error', (error) => this.replace(worker, error.message));
    child.on('exit', (code, signal) => this.replace(worker, signal ?? `exit code ${code}`));
    return worker;
  }

  private receive(worker: Worker, message: WorkerMessage): void {
    if (!this.workers.has(worker)) return;
    if (message.kind === 'outcome') {
      worker.tasks.shift()?.resolve(message.outcome);
      this.dispatch();
    } else if (message.kind === 'ready') {
      worker.isReady = true;
      this.failedStarts = 0;
    } else if (message.kind === 'fatal') {
      this.abandon(new InputError(message.message));
    } else if (!this.warned.has(message.message)) {
      this.warned.add(message.message);
      this.warn(message.message);
    }
  }

  /** Notes are tagged together, so they are tried again one by one before any is blamed, and then once more. */
  private replace(worker: Worker, cause: string): void {
    if (!this.workers.delete(worker)) return;
    const suspect = worker.isReady && worker.tasks.at(0)?.alone ? worker.tasks[0] : undefined;
    if (suspect?.hasKilled) {
      worker.tasks.shift();
      suspect.resolve({ error: `a second worker died on this note (${cause}), so it is left out.` });
    } else {
      if (suspect) suspect.hasKilled = true;
      this.warn(`a worker died (${cause})${suspect ? ` on ${suspect.where}` : ''}. Another takes over its notes.`);
    }
    for (const task of worker.tasks) task.alone = true;
    this.waiting.unshift(...worker.tasks);
    if (!worker.isReady && ++this.failedStarts >= MAX_FAILED_STARTS) {
      this.abandon(new InputError(`workers die as they start (${cause}). Try fewer --jobs.`));
    }
    this.dispatch();
  }

  private abandon(failure: Error): void {
    this.failure = failure;
    const tasks = [...this.waiting.splice(0), ...[...this.workers].flatMap((worker) => worker.tasks)];
    this.close();
    for (const task of tasks) task.reject(failure);
  }
}
