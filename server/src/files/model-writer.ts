import { existsSync } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { storeWeights, type Weights } from '../coref/weights';
import { InputError } from '../errors';
import { WEIGHTS_FILE } from './linker';
import { causeOf, readBytes } from './text-file';

/** The manifest comes last, so that a folder left half written is not taken for a model. */
const TAGGER_FILES = ['tagger.onnx', 'vocabulary.txt', 'fine-tuning.npz', 'probe.json', 'manifest.json'];

/** Fails before the learning and not after it, and never lets another tagger be overwritten. */
export async function checkModelTarget(from: string, out: string): Promise<void> {
  await writing(out, () => mkdir(out, { recursive: true }));
  const [source, target] = [from, out].map((folder) => join(folder, 'manifest.json'));
  if (existsSync(target) && !(await readBytes(source)).equals(await readBytes(target))) {
    throw new InputError(
      `${out} holds another tagger. Add --model ${out} to learn for that one, or choose another --out.`,
    );
  }
}

/** Writes the tagger of the model `from` with new co-reference weights. */
export async function writeModel(from: string, weights: Weights, out: string): Promise<void> {
  const write = (name: string, content: string | Buffer): Promise<unknown> =>
    writing(out, () => writeFileAtomic(join(out, name), content));
  await write(WEIGHTS_FILE, `${JSON.stringify(storeWeights(weights))}\n`);
  for (const name of TAGGER_FILES) {
    if (existsSync(join(from, name))) await write(name, await readBytes(join(from, name)));
  }
}

function writing(folder: string, write: () => Promise<unknown>): Promise<unknown> {
  return write().catch((error: unknown) => {
    throw new InputError(`Cannot write to ${folder}: ${causeOf(error)}`);
  });
}
