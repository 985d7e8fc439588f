import type { InferenceSession, Tensor } from 'onnxruntime-node';
import type { Pace } from '../pace';
import type { SentenceCache, Shelf } from '../text/sentence-cache';
import type { WordList } from '../text/word-list';
import type { FoundSpan, NoteText, Token } from '../types';
import { inBatches } from './batches';
import { Crf, type CrfWeights } from './crf';
import { withSoundEdges } from './edges';
import { type SentenceFeatures, sentenceFeatures } from './features';
import { decodeLabels, type LabelledRange } from './labels';
import { withPossessives } from './possessives';
import { type Window, windowsOf } from './windows';

export interface Network {
  readonly session: Pick<InferenceSession, 'run'>;
  readonly Tensor: typeof Tensor;
}

interface Found extends LabelledRange {
  readonly confidence: number;
}

interface KeyedWindow {
  readonly window: Window;
  readonly key: string;
}

const UNKNOWN_WORD = 0;
/** A run of the network sweeps the processor's caches, so the work before and after it is done for several at once. */
const BATCHES_A_ROUND = 16;

export class Tagger {
  private readonly crf: Crf;
  private readonly labelCount: number;

  constructor(
    readonly network: Network,
    private readonly vocabulary: WordList,
    weights: CrfWeights,
  ) {
    this.crf = new Crf(weights);
    this.labelCount = weights.labels.length;
  }

  async tag(note: NoteText, cache: SentenceCache, pace: Pace): Promise<FoundSpan[]> {
    return (await this.tagAll([note], cache, pace))[0];
  }

  /** Several notes fill the network's batches better than one, and each gets the spans that it would get alone. */
  async tagAll(notes: readonly NoteText[], cache: SentenceCache, pace: Pace): Promise<FoundSpan[][]> {
    const found = cache.shelf<readonly Found[]>(this);
    const untagged = new Map<string, readonly Token[]>();
    const windows = notes.map((): KeyedWindow[] => []);
    for (const [n, { text, tokens, sentences }] of notes.entries()) {
      for (const sentence of sentences) {
        for (const window of windowsOf(sentence)) {
          const { firstToken, endToken } = window;
          // The count too, since the tokens at either end depend on the text beyond them.
          const key = `${endToken - firstToken} ${text.slice(tokens[firstToken].start, tokens[endToken - 1].end)}`;
          windows[n].push({ window, key });
          if (found.get(key) === undefined) untagged.set(key, tokens.slice(firstToken, endToken));
        }
        if (windows[n].length % 64 === 0 && pace.due()) await pace.rest();
      }
    }
    const batches = inBatches([...untagged], ([, tokens]) => tokens.length);
    for (let first = 0; first < batches.length; first += BATCHES_A_ROUND) {
      const round = batches.slice(first, first + BATCHES_A_ROUND);
      const scores = await this.score(round.map((batch) => batch.map(([, tokens]) => sentenceFeatures(tokens))));
      round.flat().forEach(([key, tokens], i) => found.set(key, withSoundEdges(tokens, this.decode(scores[i]))));
      if (pace.due()) await pace.rest();
    }
    const spans = notes.map((note, n) => spansOf(note, windows[n], found));
    if (pace.due()) await pace.rest();
    return notes.map((note, n) => withPossessives(note, spans[n]));
  }

  /** The network's label scores for each sentence of the batches, in one list. */
  async score(batches: readonly (readonly SentenceFeatures[])[]): Promise<Float32Array[]> {
    const outputs: Float32Array[] = [];
    for (const inputs of batches.map((batch) => this.inputs(batch))) {
      outputs.push((await this.network.session.run(inputs)).scores.data as Float32Array);
    }
    return batches.flatMap((batch, b) => {
      const stride = outputs[b].length / batch.length;
      return batch.map(({ words }, i) => outputs[b].subarray(i * stride, i * stride + words.length * this.labelCount));
    });
  }

  /** Each distinct word of the batch is embedded once, and `tokens` points at it. */
  inputs(batch: readonly SentenceFeatures[]): Record<string, Tensor> {
    const longest = Math.max(...batch.map(({ words }) => words.length));
    const [tokens, capitals, tags] = [0, 1, 2].map(() => new Int32Array(batch.length * longest));
    const distinct = new Map<string, number>();
    let width = 1;
    batch.forEach((sentence, row) => {
      capitals.set(sentence.capitals, row * longest);
      tags.set(sentence.tags, row * longest);
      sentence.words.forEach((word, column) => {
        let place = distinct.get(word);
        if (place === undefined) distinct.set(word, (place = distinct.size));
        tokens[row * longest + column] = place;
        width = Math.max(width, word.length);
      });
    });
    const words = new Int32Array(distinct.size);
    const characters = new Int32Array(distinct.size * width);
    for (const [word, place] of distinct) {
      words[place] = this.vocabulary.lineOf(word) ?? UNKNOWN_WORD;
      for (let i = 0; i < word.length; i++) characters[place * width + i] = word.charCodeAt(i);
    }
    const tensor = (data: Int32Array, ...shape: number[]): Tensor => new this.network.Tensor('int32', data, shape);
    return {
      words: tensor(words, distinct.size),
      characters: tensor(characters, distinct.size, width),
      tokens: tensor(tokens, batch.length, longest),
      capitals: tensor(capitals, batch.length, longest),
      tags: tensor(tags, batch.length, longest),
      lengths: tensor(
        Int32Array.from(batch, (sentence) => sentence.words.length),
        batch.length,
      ),
    };
  }

  private decode(scores: Float32Array): Found[] {
    const path = this.crf.viterbi(scores);
    const ranges = decodeLabels(path);
    if (ranges.length === 0) return [];
    const probability = this.crf.marginals(scores, path);
    return ranges.map(({ firstToken, endToken, type }) => {
      return { firstToken, endToken, type, confidence: Math.round(probability(firstToken, endToken) * 100) / 100 };
    });
  }
}

function spansOf({ tokens }: NoteText, windows: readonly KeyedWindow[], found: Shelf<readonly Found[]>): FoundSpan[] {
  const spans: FoundSpan[] = [];
  let reached = 0;
  for (const { key, window } of windows) {
    const { firstToken: offset, ownFirst, ownEnd } = window;
    for (const { firstToken, endToken, type, confidence } of found.get(key) ?? []) {
      const first = offset + firstToken;
      if (first < Math.max(ownFirst, reached) || first >= ownEnd) continue;
      reached = offset + endToken;
      spans.push({ start: tokens[first].start, end: tokens[reached - 1].end, type, source: 'tagger', confidence });
    }
  }
  return spans;
}
