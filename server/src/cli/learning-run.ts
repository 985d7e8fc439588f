import { SingleBar } from 'cli-progress';
import { analyze } from '../analyze';
import { Learning } from '../coref/learning';
import { InputError } from '../errors';
import { readLabelledFolder } from '../files/labelled';
import { SHIPPED_MODEL } from '../files/model';
import { checkModelTarget, writeModel } from '../files/model-writer';
import type { LabelledNote } from '../types';
import { loadEngineFromFlags } from './engine-options';
import type { LearnFlags } from './learn';
import { tell, warn } from './messages';

export async function learn(folders: readonly string[], flags: LearnFlags): Promise<void> {
  const { encoding, labelMap, model = SHIPPED_MODEL, out } = flags;
  const skip = (message: string): void => {
    tell(message);
    process.exitCode = 1;
  };
  const notes: LabelledNote[] = [];
  for (const folder of folders) {
    const read = await readLabelledFolder(folder, {
      encoding,
      labelMap,
      warn,
      onBadNote: ({ message }) => skip(message),
    });
    for (const note of read) notes.push(note);
  }
  if (notes.every(({ chains }) => chains.length === 0)) {
    throw new InputError(`${folders.join(', ')}: no note has a labelled chain, so there is nothing to learn from.`);
  }
  const engine = await loadEngineFromFlags(flags);
  await checkModelTarget(model, out);

  const learning = new Learning(engine.linker, flags.fromScratch ? null : engine.linker.weights);
  const reading = progressBar('Reading notes', notes.length);
  for (const gold of notes) {
    try {
      // Users have only the tagger's mentions, so its mistakes are part of what there is to learn.
      for (const given of [gold.mentions, undefined])
        await learning.add(gold, await analyze(gold.text, engine, { resolver: 'exact', given }));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      skip(`${gold.name}: ${error.message}`);
    }
    reading.increment();
  }
  reading.stop();
  const epochs = progressBar('Learning', Learning.EPOCHS);
  const weights = learning.finish(() => epochs.increment());
  epochs.stop();
  await writeModel(model, weights, out);
  process.stdout.write(
    `Learned from ${notes.length} notes. Use the model with --model ${out}, or the clinicalCoref.model setting.\n`,
  );
}

/** Shown on a terminal alone. */
function progressBar(title: string, total: number): SingleBar {
  const bar = new SingleBar({
    format: `${title} {bar} {value}/{total} | {eta_formatted} left`,
    barsize: 24,
    etaBuffer: 200,
  });
  bar.start(total, 0);
  return bar;
}
