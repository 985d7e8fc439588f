import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { InputError } from '../errors';
import type { CrfWeights } from '../ner/crf';
import { LABELS } from '../ner/labels';
import { PART_OF_SPEECH_VERSION } from '../ner/part-of-speech';
import { Tagger } from '../ner/tagger';
import { TOKENIZER_VERSION } from '../text/tokens';
import { WordList } from '../text/word-list';
import { openNetwork } from './runtime';
import { shipped } from './shipped';
import { readBytes, readTextFile } from './text-file';

const MODEL_FORMAT = 1;
export const SHIPPED_MODEL = shipped('server', 'model');

interface Manifest {
  readonly format: number;
  readonly version: string;
  readonly tokenizer: number;
  readonly partOfSpeech: number;
  readonly sha256: Readonly<Record<string, string>>;
  readonly crf: CrfWeights;
}

export async function loadTagger(
  folder: string,
  warn: (message: string) => void,
): Promise<{ tagger: Tagger; version: string }> {
  const manifest = await readManifest(folder);
  const [network, vocabulary] = [
    await readChecked(folder, 'tagger.onnx', manifest),
    await readChecked(folder, 'vocabulary.txt', manifest),
  ];
  const tagger = new Tagger(await openNetwork(network, warn), new WordList(vocabulary), manifest.crf);
  return { tagger, version: manifest.version };
}

/** Says what is wrong with a file of a model, and what to do about it. */
export function modelError(folder: string, problem: string): InputError {
  const remedy =
    folder === SHIPPED_MODEL
      ? 'Reinstall Clinical Coref.'
      : 'Restore the model folder, or clear the clinicalCoref.model setting or --model flag to use the shipped model.';
  return new InputError(`Cannot load the model: ${problem}. ${remedy}`);
}

export async function readModelJson<Content extends { readonly format: number }>(
  folder: string,
  name: string,
  format: number,
): Promise<Content> {
  const file = join(folder, name);
  let content: Content | null;
  try {
    content = JSON.parse(await readTextFile(file)) as Content | null;
  } catch (error) {
    throw modelError(folder, error instanceof InputError ? error.message : `${file} is damaged`);
  }
  if (typeof content?.format !== 'number') throw modelError(folder, `${file} is damaged`);
  if (content.format !== format) {
    throw new InputError(
      `Cannot load the model: ${file} has format ${content.format}. Update Clinical Coref to read it.`,
    );
  }
  return content;
}

async function readManifest(folder: string): Promise<Manifest> {
  const manifest = await readModelJson<Manifest>(folder, 'manifest.json', MODEL_FORMAT);
  const file = join(folder, 'manifest.json');
  if (manifest.tokenizer !== TOKENIZER_VERSION || manifest.partOfSpeech !== PART_OF_SPEECH_VERSION) {
    throw modelError(folder, `${file} names a tokenizer or part-of-speech tagger that this release does not have`);
  }
  const isRow = (row: unknown): boolean =>
    Array.isArray(row) && row.length === LABELS.length && row.every(Number.isFinite);
  const { labels, transitions, starts, ends } = (manifest.crf ?? {}) as Partial<CrfWeights>;
  const whole = String(labels) === String(LABELS) && transitions?.length === LABELS.length;
  if (!whole || ![starts, ends, ...transitions].every(isRow)) throw modelError(folder, `${file} is damaged`);
  return manifest;
}

async function readChecked(folder: string, name: string, manifest: Manifest): Promise<Buffer> {
  const file = join(folder, name);
  const bytes = await readBytes(file).catch((error: Error) => {
    throw modelError(folder, error.message);
  });
  if (createHash('sha256').update(bytes).digest('hex') !== manifest.sha256?.[name]) {
    throw modelError(folder, `${file} is damaged`);
  }
  return bytes;
}
