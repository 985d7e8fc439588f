// Runs in a process of its own, bundled as the product is: probe.js MEASURE NOTES.jsonl
import { readFileSync } from 'node:fs';
import { analyze, type Engine } from '../../server/src/analyze';
import { NoteQueue } from '../../server/src/cli/batch/note-queue';
import { loadEngineFromFlags } from '../../server/src/cli/engine-options';
import { inBatches } from '../../server/src/ner/batches';
import { sentenceFeatures } from '../../server/src/ner/features';
import type { Tagger } from '../../server/src/ner/tagger';
import { parseNote } from '../../server/src/text/note';

type Measure = (engine: Engine, notes: readonly string[]) => Promise<Record<string, number>>;
const WARM_UPS = 10;
const PASSES = 15;

async function timed(pass: () => Promise<void>): Promise<number> {
  const started = performance.now();
  await pass();
  return (performance.now() - started) / 1000;
}

/** The network at its best: inputs made beforehand, and full batches drawn from all the notes at once. */
function networkAlone(tagger: Tagger, notes: readonly string[]): () => Promise<void> {
  const features = notes
    .map(parseNote)
    .flatMap(({ tokens, sentences }) =>
      sentences.map(({ firstToken, endToken }) => sentenceFeatures(tokens.slice(firstToken, endToken))),
    );
  const inputs = inBatches(features, ({ words }) => words.length).map((batch) => tagger.inputs(batch));
  return async () => {
    for (const input of inputs) await tagger.network.session.run(input);
  };
}

const MEASURES: Record<string, Measure> = {
  /** The mean pass of the whole analysis and of the network alone, in turns, so that a busy spell slows both. */
  async passes(engine, notes) {
    const limit = networkAlone(engine.tagger as Tagger, notes);
    const queue = new NoteQueue(engine);
    const whole = async (): Promise<void> => {
      await Promise.all(notes.map((text) => queue.add({ text }, ({ mentions }) => mentions.length)));
    };
    let [seconds, limitSeconds] = [0, 0];
    for (let k = -WARM_UPS; k < PASSES; k++) {
      const times = [await timed(whole), await timed(limit)];
      if (k < 0) continue;
      seconds += times[0] / PASSES;
      limitSeconds += times[1] / PASSES;
    }
    return { seconds, limitSeconds };
  },

  /** The last note's time, and the memory that it adds at its peak. The others only warm up. */
  async last(engine, notes) {
    for (const note of notes.slice(0, -1)) await analyze(note, engine);
    globalThis.gc?.();
    const before = process.memoryUsage();
    const started = performance.now();
    const analysis = await analyze(notes[notes.length - 1], engine);
    const elapsed = (performance.now() - started) / 1000;
    globalThis.gc?.();
    const heldBytes = process.memoryUsage().heapUsed - before.heapUsed;
    return {
      seconds: elapsed,
      heldBytes,
      peakBytes: process.resourceUsage().maxRSS * 1024,
      mentions: analysis.mentions.length,
    };
  },
};

async function main([measure, file]: string[]): Promise<void> {
  const lines = readFileSync(file, 'utf8').trimEnd().split('\n');
  const notes = lines.map((line) => (JSON.parse(line) as { text: string }).text);
  console.log(JSON.stringify(await MEASURES[measure](await loadEngineFromFlags({ resolver: 'ensemble' }), notes)));
}

void main(process.argv.slice(2));
