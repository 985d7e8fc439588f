import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Linker } from '../coref/resolve';
import { compileRules, type RuleSet } from '../coref/rule-file';
import { restoreWeights, type StoredWeights, type Weights, WEIGHTS_FORMAT } from '../coref/weights';
import type { Lexicon } from '../coref/wording';
import { VECTOR_SIZE, WordVectors } from '../facts/terminology/word-vectors';
import { WordNet } from '../facts/terminology/wordnet';
import { WordList } from '../text/word-list';
import { modelError, readModelJson, SHIPPED_MODEL } from './model';
import { shipped } from './shipped';
import { readBytes, readTextFile } from './text-file';

export const WEIGHTS_FILE = 'coreference.json';
const SHIPPED_RULES = ['links', 'vetoes', 'weighted'].map((name) => shipped('server', 'rules', `${name}.rules`));
let lexicon: Promise<Lexicon> | undefined;

export async function loadLinker(model: string, ruleFiles: readonly string[]): Promise<Linker> {
  return {
    rules: await loadRules(ruleFiles),
    weights: await loadWeights(model),
    lexicon: await (lexicon ??= loadLexicon()),
  };
}

async function loadRules(ruleFiles: readonly string[]): Promise<RuleSet> {
  const sources = [...SHIPPED_RULES, ...ruleFiles].map(async (path, k) => ({
    path,
    text: await readTextFile(path),
    shipped: k < SHIPPED_RULES.length,
  }));
  return compileRules(await Promise.all(sources));
}

/** A model folder that holds only a tagger uses the shipped weights. */
async function loadWeights(model: string): Promise<Weights> {
  const folder = existsSync(join(model, WEIGHTS_FILE)) ? model : SHIPPED_MODEL;
  const stored = await readModelJson<StoredWeights>(folder, WEIGHTS_FILE, WEIGHTS_FORMAT);
  try {
    return restoreWeights(stored);
  } catch {
    throw modelError(folder, `${join(folder, WEIGHTS_FILE)} is damaged`);
  }
}

/** Each file holds a count, that many rows of numbers, and then text. */
async function loadLexicon(): Promise<Lexicon> {
  const read = async (path: string, rowBytes: number): Promise<[ArrayBuffer, Buffer]> => {
    const bytes = await readBytes(path).catch((error: Error) => {
      throw modelError(SHIPPED_MODEL, error.message);
    });
    const end = bytes.length < 4 ? Infinity : 4 + bytes.readUInt32LE(0) * rowBytes;
    if (end > bytes.length) throw modelError(SHIPPED_MODEL, `${path} is damaged`);
    return [new Uint8Array(bytes.subarray(4, end)).buffer, bytes.subarray(end)];
  };
  const [hypernyms, lemmas] = await read(shipped('dist', 'wordnet.bin'), Int32Array.BYTES_PER_ELEMENT);
  const [vectors, words] = await read(shipped('server', 'data', 'word-vectors.bin'), VECTOR_SIZE);
  return {
    wordNet: new WordNet(lemmas.toString('latin1'), new Int32Array(hypernyms)),
    vectors: new WordVectors(new WordList(words), new Int8Array(vectors)),
  };
}
