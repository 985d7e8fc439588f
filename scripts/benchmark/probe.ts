// Runs in a process of its own, bundled as the product is: probe.js MEASURE NOTES.jsonl
import { readFileSync } from 'node:fs';
import { analyze, type Engine } from '../../server/src/analyze';
import { loadEngine } from '../../server/src/files/engine';
import { inBatches } from '../../server/src/ner/batches';
import { sentenceFeatures } from '../../server/src/ner/features';
import type { Tagger } from '../../server/src/ner/tagger';
import { parseNote } from '../../server/src/text/note';

type Measure = (engine: Engine, notes: readonly string[]) => Promise<Record<string, number>>;
const WARM_UPS = 10;
const PASSES = 5;

/** The median of some passes, after those in which the JavaScript is still being compiled. */
async function seconds(pass: () => Promise<void>): Promise<number> {
  const times: number[] = [];
  for (let k = 0; k < WARM_UPS + PASSES; k++) {
    const started = performance.now();
    await pass();
    times.push((performance.now() - started) / 1000);
  }
  return times.slice(WARM_UPS).sort((a, b) => a - b)[PASSES >> 1];
}

const MEASURES: Record<string, Measure> = {
  async whole(engine, notes) {
    return {
      seconds: await seconds(async () => {
        for (const note of notes) await analyze(note, engine);
      }),
    };
  },

  /** The network at its best: inputs made beforehand, and full batches drawn from all the notes at once. */
  async limit(engine, notes) {
    const tagger = engine.tagger as Tagger;
    const features = notes
      .map(parseNote)
      .flatMap(({ tokens, sentences }) =>
        sentences.map(({ firstToken, endToken }) => sentenceFeatures(tokens.slice(firstToken, endToken))),
      );
    const inputs = inBatches(features, ({ words }) => words.length).map((batch) => tagger.inputs(batch));
    return {
      seconds: await seconds(async () => {
        for (const input of inputs) await tagger.network.session.run(input);
      }),
    };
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
  console.log(JSON.stringify(await MEASURES[measure](await loadEngine(), notes)));
}

void main(process.argv.slice(2));
