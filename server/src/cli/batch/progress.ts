import { Format, SingleBar } from 'cli-progress';

export type Ending = 'analysed' | 'already done' | 'failed';

const BAR_WIDTH = 24;

/** A bar on the terminal's last line, and at the end a line that sums up the run. */
export class Progress {
  /** Null while unknown. */
  total: number | null = null;
  private readonly counts: Record<Ending, number> = { analysed: 0, 'already done': 0, failed: 0 };
  private readonly started = performance.now();
  /** The rate is counted from here, since neither loading the model nor passing finished notes will recur. */
  private firstAnalysed?: number;
  private readonly bar = new SingleBar({ format: () => this.line(), clearOnComplete: true, linewrap: true, fps: 5 });

  constructor() {
    this.show();
  }

  count(ending: Ending): void {
    this.counts[ending]++;
    if (ending === 'analysed') this.firstAnalysed ??= performance.now();
  }

  /** Takes the bar off the screen while something else is written there. */
  aside<Result>(write: () => Result): Result {
    this.bar.stop();
    const result = write();
    this.show();
    return result;
  }

  finish(): void {
    this.bar.stop();
    const counts = Object.entries(this.counts).filter(([ending, count]) => count > 0 || ending === 'analysed');
    const summary = counts.map(([ending, count]) => `${grouped(count)} ${ending}`).join(', ');
    process.stderr.write(`Notes: ${summary}, in ${duration((performance.now() - this.started) / 1000)}.\n`);
  }

  private show(): void {
    this.bar.start(1, 0);
  }

  private line(): string {
    const done = Object.values(this.counts).reduce((sum, count) => sum + count);
    const seconds = (performance.now() - (this.firstAnalysed ?? 0)) / 1000;
    const rate = this.counts.analysed > 1 ? (this.counts.analysed - 1) / seconds : null;
    const speed = `${rate === null ? '-' : rate.toFixed(rate < 10 ? 1 : 0)} notes/s`;
    if (!this.total) return `${grouped(done)} notes | ${speed}`;

    const filled = Math.round(Math.min(1, done / this.total) * BAR_WIDTH);
    const bar = '█'.repeat(filled).padEnd(BAR_WIDTH, '░');
    const left = rate === null ? '-' : duration(Math.max(0, this.total - done) / rate);
    return `${bar} ${grouped(done)}/${grouped(this.total)} | ${speed} | ${left} left`;
  }
}

function grouped(count: number): string {
  return count.toLocaleString('en-US');
}

function duration(seconds: number): string {
  return Format.TimeFormat(Math.ceil(seconds), { autopaddingChar: '' }, 1);
}
