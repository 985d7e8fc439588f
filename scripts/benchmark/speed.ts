import { buildSync } from 'esbuild';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { LanguageClient } from '../../test/support/language-client';
import { type Figure, megabytes, milliseconds, ratio } from './figure';
import { countWords, noteOfLength } from './notes';

const ROOT = join(__dirname, '..', '..');
const WORK = join(ROOT, 'node_modules', '.cache', 'benchmark');
const PEAK_PROBE = `process.on('exit', () => console.log(JSON.stringify({ peakBytes: process.resourceUsage().maxRSS * 1024 })));`;
const ONE_CORE = ['taskset', '--cpu-list', '0'];
const STARTS = 9;
const REPEATS = 5;
const EDITS = 15;

type Result = Record<'seconds' | 'limitSeconds' | 'peakBytes' | 'heldBytes' | 'untilFirstOutput', number>;

/** Runs a program, and reads the JSON on its last line. */
async function run(...command: string[]): Promise<Result> {
  const started = performance.now();
  const env = { ...process.env, OMP_NUM_THREADS: '1', OPENBLAS_NUM_THREADS: '1' };
  const child = spawn(command[0], command.slice(1), { env, stdio: ['ignore', 'pipe', 'inherit'] });
  let [output, untilFirstOutput] = ['', 0];
  child.stdout.on('data', (bytes: Buffer) => {
    untilFirstOutput ||= (performance.now() - started) / 1000;
    output += bytes.toString();
  });
  const [code] = (await once(child, 'close')) as [number | null];
  if (code !== 0) throw new Error(`${command.join(' ')} ended with ${code}.`);
  return { ...(JSON.parse(output.trimEnd().split('\n').at(-1) ?? '') as Result), untilFirstOutput };
}

function saved(notes: readonly string[]): string {
  mkdirSync(WORK, { recursive: true });
  const file = join(WORK, 'notes.jsonl');
  writeFileSync(file, notes.map((text, id) => `${JSON.stringify({ id: String(id), text })}\n`).join(''));
  return file;
}

function probe(measure: string, notes: readonly string[]): Promise<Result> {
  const outfile = join(WORK, 'probe.js');
  const external = ['onnxruntime-node', 'onnxruntime-web'];
  buildSync({
    entryPoints: [join(__dirname, 'probe.ts')],
    outfile,
    bundle: true,
    platform: 'node',
    loader: { '.tsv': 'text' },
    external,
  });
  return run(...ONE_CORE, process.execPath, '--expose-gc', outfile, measure, saved(notes));
}

function peer(measure: 'whole' | 'first', notes: readonly string[]): Promise<Result> {
  return run(
    ...(measure === 'whole' ? ONE_CORE : []),
    process.env.PYTHON ?? 'python3',
    join(ROOT, 'training', 'peer.py'),
    measure,
    saved(notes),
  );
}

function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

/** Runs the measures in turns, so that a busy spell slows them all, and gives each one's medians. */
async function mediansOf(...measures: (() => Promise<Result>)[]): Promise<((field: keyof Result) => number)[]> {
  const results = measures.map((): Result[] => []);
  for (let k = 0; k < STARTS; k++) for (const [m, measure] of measures.entries()) results[m].push(await measure());
  return results.map((own) => (field) => median(own.map((result) => result[field])));
}

export async function throughput(notes: readonly string[]): Promise<Figure[]> {
  const { seconds, limitSeconds } = await probe('passes', notes);
  const [ours, limit, theirs] = [seconds, limitSeconds, (await peer('whole', notes)).seconds].map(
    (time) => countWords(notes.join(' ')) / time,
  );
  const words = (perSecond: number): string => `${Math.round(perSecond)} words/s`;
  return [
    ratio('Words a second, against the peer', ours, theirs, words, { atLeast: 2 }),
    ratio('Words a second, against the network alone', ours, limit, words, { atLeast: 0.4 }),
  ];
}

export async function startUp([note]: readonly string[]): Promise<Figure[]> {
  const command = [
    process.execPath,
    '--import',
    `data:text/javascript,${encodeURIComponent(PEAK_PROBE)}`,
    join(ROOT, 'dist', 'cli.js'),
  ];
  const [ours, theirs] = await mediansOf(
    () => run(...command, 'analyze', saved([note]), '--format', 'json'),
    () => peer('first', [note]),
  );
  return [
    ratio(
      'Process start to first result, against the peer',
      ours('untilFirstOutput'),
      theirs('untilFirstOutput'),
      milliseconds,
      { atMost: 1 / 4 },
    ),
    ratio('Peak memory for that, against the peer', ours('peakBytes'), theirs('peakBytes'), megabytes, {
      atMost: 1 / 3,
    }),
  ];
}

/** Through the real server, which is warm, so that the first analysis is not slowed by loading and compiling. */
export async function editing(notes: readonly string[]): Promise<Figure[]> {
  const client = await LanguageClient.start();
  const timed = async (work: () => Promise<unknown>): Promise<number> => {
    const started = performance.now();
    await work();
    return (performance.now() - started) / 1000;
  };
  const text = noteOfLength(notes, 10_000);
  const [firsts, edits]: number[][] = [[], []];
  try {
    for (let round = 0; round <= REPEATS; round++) {
      const note = client.open(text);
      const first = await timed(() => note.diagnostics());
      for (let k = 1; k <= EDITS; k++) {
        const at = note.positionAt(text.indexOf(' ', Math.floor((text.length * k) / (EDITS + 1))));
        note.edit({ start: at, end: at }, ' fever');
        const edit = await timed(() => note.diagnostics());
        if (round > 0) edits.push(edit);
      }
      if (round > 0) firsts.push(first);
      note.close();
    }
  } finally {
    await client.stop();
  }
  return [
    ratio('An edit in 10,000 words, against the first analysis', median(edits), median(firsts), milliseconds, {
      atMost: 1 / 3,
    }),
  ];
}

export async function length(notes: readonly string[]): Promise<Figure[]> {
  const measure = (words: number): Promise<Result> => probe('last', [...notes, noteOfLength(notes, words)]);
  const [long, short] = [await measure(100_000), await measure(10_000)];
  return [
    ratio('Time for 100,000 words, against 10,000', long.seconds, short.seconds, milliseconds, { atMost: 12 }),
    ratio('Peak memory for 100,000 words, against 10,000', long.peakBytes, short.peakBytes, megabytes, { atMost: 12 }),
    ratio('Memory that the result holds, likewise', long.heldBytes, short.heldBytes, megabytes, { atMost: 12 }),
  ];
}
