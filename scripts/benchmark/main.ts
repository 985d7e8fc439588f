// npm run benchmark -- [--notes DIR] [PART...]
import { cpus } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { asRow, type Figure, isMet, megabytes, milliseconds, ratio } from './figure';
import { messyInput } from './messy';
import { readNotes, shortNotes } from './notes';
import { measureBatchMemory, measureJobs } from './scale';
import { measureServerMemory } from './server-memory';
import { editing, length, startUp, throughput } from './speed';

const FLAT = { atMost: 1.2 };
const NOTES_FOR_JOBS = 4000;

const PARTS: Record<string, (notes: string[]) => Promise<Figure[]>> = {
  throughput,
  start: startUp,
  edit: editing,
  length,
  messy: messyInput,
  async jobs(notes) {
    const { oneJob, twoJobs, apart } = await measureJobs(notes, NOTES_FOR_JOBS);
    const figure = ratio('Speed of two jobs, against one', oneJob, twoJobs, milliseconds, { atLeast: 1.7 });
    return [{ ...figure, detail: `${figure.detail}; two separate commands reach ${(oneJob / apart).toFixed(2)}` }];
  },
  async batch(notes) {
    const [few, many] = await measureBatchMemory(shortNotes(notes), [10_000, 100_000]);
    return [ratio('Peak memory at 100,000 notes, against 10,000', many.peakBytes, few.peakBytes, megabytes, FLAT)];
  },
  async server(notes) {
    const grown = await measureServerMemory([notes[0].slice(0, 1000), ...notes]);
    return Object.entries(grown).flatMap(([what, { count, before, after }]) =>
      (['heap', 'resident'] as const).map((kind) =>
        ratio(
          `Server's ${kind} memory after ${count.toLocaleString('en-US')} ${what}, against before`,
          after[kind],
          before[kind],
          megabytes,
          FLAT,
        ),
      ),
    );
  },
};

async function main(): Promise<void> {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: { notes: { type: 'string', default: join(__dirname, '..', '..', 'test', 'fixtures', 'notes') } },
  });
  const unknown = positionals.find((part) => !(part in PARTS));
  if (unknown !== undefined)
    throw new Error(`There is no part ${unknown}. Choose from ${Object.keys(PARTS).join(', ')}.`);
  const notes = readNotes(values.notes);
  console.log(`${notes.length} notes; ${cpus().length} cores of ${cpus()[0].model}; Node ${process.version}\n`);
  console.log('| Measure | Ratio | Target | Measured |\n| --- | --- | --- | --- |');
  for (const part of positionals.length > 0 ? positionals : Object.keys(PARTS)) {
    for (const figure of await PARTS[part](notes)) {
      console.log(asRow(figure));
      if (!isMet(figure)) process.exitCode = 1;
    }
  }
}

void main();
