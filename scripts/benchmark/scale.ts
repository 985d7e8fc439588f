import { spawn } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';

const COMMAND = join(__dirname, '..', '..', 'dist', 'cli.js');
const ROUNDS = 2;
const PEAK_PROBE = `process.on('exit', () => console.error(process.resourceUsage().maxRSS * 1024));`;

/**
 * Mean wall time in seconds, start-up included, of the built command on `count` notes. `apart` is for two commands with
 * half the notes each, which is the best that two jobs can do: virtual cores often share a real one.
 */
export async function measureJobs(
  notes: string[],
  count: number,
): Promise<Record<'oneJob' | 'twoJobs' | 'apart', number>> {
  const times = { oneJob: 0, twoJobs: 0, apart: 0 };
  for (let round = 0; round < ROUNDS; round++) {
    const one = await run(notes, count, ['--jobs', '1']);
    const two = await run(notes, count, ['--jobs', '2']);
    if (one.digest !== two.digest) throw new Error('Two jobs gave another output than one.');
    const halves = await Promise.all([0, 1].map(() => run(notes, count / 2, ['--jobs', '1'])));
    times.oneJob += one.seconds / ROUNDS;
    times.twoJobs += two.seconds / ROUNDS;
    times.apart += Math.max(...halves.map(({ seconds }) => seconds)) / ROUNDS;
  }
  return times;
}

/** Peak resident memory of one job at each count. The notes repeat as needed, each time under a new id. */
export async function measureBatchMemory(
  notes: string[],
  counts: number[],
): Promise<{ count: number; peakBytes: number }[]> {
  const probe = ['--import', `data:text/javascript,${encodeURIComponent(PEAK_PROBE)}`];
  const peaks = [];
  for (const count of counts) peaks.push({ count, peakBytes: Number((await run(notes, count, [], probe)).stderr) });
  return peaks;
}

async function run(
  notes: string[],
  count: number,
  flags: string[],
  nodeFlags: string[] = [],
): Promise<{ seconds: number; digest: string; stderr: string }> {
  const started = performance.now();
  const child = spawn(process.execPath, [...nodeFlags, COMMAND, 'analyze', '-', '--format', 'json', ...flags]);
  const hash = createHash('sha256');
  let [results, stderr] = [0, ''];
  child.stdout.on('data', (bytes: Buffer) => {
    hash.update(bytes);
    for (let at = bytes.indexOf('\n'); at >= 0; at = bytes.indexOf('\n', at + 1)) results++;
  });
  child.stderr.on('data', (bytes: Buffer) => (stderr += bytes.toString()));
  // If the command stops reading, its exit code and messages say more than the broken pipe does.
  pipeline(rows(notes, count), child.stdin).catch(() => {});

  const [code] = (await once(child, 'close')) as [number | null];
  if (code !== 0 || results !== count)
    throw new Error(`Exit code ${code} after ${results} of ${count} notes. ${stderr}`);
  return { seconds: (performance.now() - started) / 1000, digest: hash.digest('hex'), stderr };
}

function* rows(notes: string[], count: number): Generator<string> {
  for (let id = 0; id < count; id++) yield `${JSON.stringify({ id: String(id), text: notes[id % notes.length] })}\n`;
}
