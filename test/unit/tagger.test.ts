import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { loadTagger, SHIPPED_MODEL } from '../../server/src/files/model';
import { seededRandom } from '../../server/src/logic/random';
import { Crf } from '../../server/src/ner/crf';
import { withSoundEdges } from '../../server/src/ner/edges';
import { type SentenceFeatures, sentenceFeatures } from '../../server/src/ner/features';
import { decodeLabels, encodeLabels } from '../../server/src/ner/labels';
import { TAGS, tagPartsOfSpeech } from '../../server/src/ner/part-of-speech';
import { withPossessives } from '../../server/src/ner/possessives';
import { Pace } from '../../server/src/pace';
import { parseNote } from '../../server/src/text/note';
import { SentenceCache } from '../../server/src/text/sentence-cache';
import { tokenize } from '../../server/src/text/tokens';

const { tagger } = await loadTagger(SHIPPED_MODEL, () => {});

async function tag(text: string, cache = new SentenceCache()) {
  const spans = await tagger.tag(parseNote(text), cache, new Pace());
  return spans.map(({ start, end, type }) => `${text.slice(start, end)}/${type}`);
}

const largestGap = (a: ArrayLike<number>, b: ArrayLike<number>) =>
  a.length === b.length ? Math.max(...Array.from(a, (value, k) => Math.abs(value - b[k]))) : Infinity;

describe('the CRF agrees with brute force', () => {
  const labels = ['O', ...['a', 'b'].flatMap((type) => [...'BMES'].map((place) => `${place}-${type}`))];
  const WELL_FORMED = /^(?:O|S-\w|B-(\w)(?:M-\1)*E-\1)+$/;
  const pathsOf = (length: number): number[][] =>
    length === 0 ? [[]] : pathsOf(length - 1).flatMap((path) => labels.map((_, label) => [...path, label]));

  test.each([1, 2, 3, 4])('on %i tokens', (length) => {
    const random = seededRandom(length);
    const row = () => labels.map(() => random() * 6 - 3);
    const paths = pathsOf(length).filter((path) => WELL_FORMED.test(path.map((label) => labels[label]).join('')));
    for (let trial = 0; trial < 20; trial++) {
      const weights = { labels, transitions: labels.map(row), starts: row(), ends: row() };
      const scores = Float32Array.from(Array.from({ length }, row).flat());
      const masses = paths.map((path) => {
        const steps = path.map(
          (label, t) =>
            scores[t * labels.length + label] + (t === 0 ? weights.starts : weights.transitions[path[t - 1]])[label],
        );
        return Math.exp(steps.reduce((a, b) => a + b, weights.ends[path[length - 1]]));
      });
      const crf = new Crf(weights);
      const best = crf.viterbi(scores);
      expect(best).toEqual(paths[masses.indexOf(Math.max(...masses))]);

      const massOf = (first: number, end: number) =>
        masses.reduce(
          (sum, mass, k) => (best.slice(first, end).every((l, t) => paths[k][first + t] === l) ? sum + mass : sum),
          0,
        );
      const probability = crf.marginals(scores, best);
      for (let first = 0; first < length; first++) {
        for (let end = first + 1; end <= length; end++) {
          expect(probability(first, end)).toBeCloseTo(massOf(first, end) / massOf(0, 0), 9);
        }
      }
    }
  });
});

test('labels are decoded as they were encoded, and the first of two overlapping ranges is kept', () => {
  const ranges = [
    { firstToken: 0, endToken: 3, type: 'problem' },
    { firstToken: 3, endToken: 4, type: 'pronoun' },
    { firstToken: 5, endToken: 7, type: 'test' },
  ] as const;
  expect(decodeLabels(encodeLabels(8, [...ranges, { firstToken: 0, endToken: 1, type: 'person' }]))).toEqual(ranges);
});

describe('the network', () => {
  const probe: (SentenceFeatures & { scores: number[] })[] = JSON.parse(
    readFileSync(`${SHIPPED_MODEL}/probe.json`, 'utf8'),
  );

  test("gives PyTorch's scores", async () => {
    const scores = await tagger.score([probe]);
    expect(probe.length).toBeGreaterThan(1);
    probe.forEach((sentence, k) => expect(largestGap(scores[k], sentence.scores)).toBeLessThan(1e-3));
  });

  test('scores a sentence alike alone and padded, beside longer words and sentences', async () => {
    const [long, short] = ['Esophagogastroduodenoscopy showed a large ulcer today.', 'No gout'].map((text) =>
      sentenceFeatures(tokenize(text)),
    );
    const [[alone], [, padded]] = [await tagger.score([[short]]), await tagger.score([[long, short]])];
    expect(largestGap(alone, padded)).toBeLessThan(1e-4);
  });

  test('finds each type', async () => {
    expect(await tag('She had a CT scan, which showed pneumonia, and was given ceftriaxone.')).toEqual([
      'She/person',
      'a CT scan/test',
      'which/pronoun',
      'pneumonia/problem',
      'ceftriaxone/treatment',
    ]);
  });

  test('neither drops, cuts nor doubles a mention in a sentence of 2,500 tokens', async () => {
    const text = `She has ${'severe chest pain, atrial fibrillation, '.repeat(360)}and gout.`;
    expect(parseNote(text).sentences).toHaveLength(1);
    const repeated = Array(360).fill(['severe chest pain/problem', 'atrial fibrillation/problem']).flat();
    expect(await tag(text)).toEqual(['She/person', ...repeated, 'gout/problem']);
  });

  test('does not mistake two sentences with the same text but other tokens', async () => {
    const [glued, plain] = ['History of c.h.f.Cough persists.', 'History of c.h.f.'];
    const cache = new SentenceCache();
    await tag(glued, cache);
    const spans = (own: SentenceCache) => tagger.tag(parseNote(plain), own, new Pace());
    expect(await spans(cache)).toEqual(await spans(new SentenceCache()));
  });
});

test.each([
  ['her chest pain', 'her'],
  ['HIS WIFE', 'HIS'],
  ['the patient’s gout', 'the patient’s'],
  ["Mr. Oda's cough", "Mr. Oda's"],
  ["Crohn's disease", undefined],
  ['her', undefined],
])('the person within %j is %j', (text, owner) => {
  const whole = { start: 0, end: text.length, type: 'problem', source: 'tagger', confidence: 1 } as const;
  const nested = owner && { start: 0, end: owner.length, type: 'person', source: 'rule', confidence: null };
  expect(withPossessives(parseNote(text), [whole])).toEqual(nested ? [whole, nested] : [whole]);
});

test.each([
  ['the patient was given a new drug .', 'DT NN VBD VBN DT JJ NN .'],
  ['she will report the pain', 'PRP MD VB DT NN'],
  ['the report was zorbingly clear', 'DT NN VBD RB JJ'],
])('parts of speech follow context and endings: %j', (words, tags) => {
  expect(tagPartsOfSpeech(words.split(' ')).map((tag) => TAGS[tag])).toEqual(tags.split(' '));
});

test('capitals are a feature of their own', () => {
  const { words, capitals } = sentenceFeatures(tokenize('gout Gout GOUT'));
  expect({ words, capitals }).toEqual({ words: ['gout', 'gout', 'gout'], capitals: [0, 1, 2] });
});

test.each([
  ['Has "<mild" gout>.', 'gout'],
  ['Has “<bad” headaches>.', 'headaches'],
  ["Has '<mild' gout>.", 'gout'],
  ['A "<pins and needles" feeling>', '"pins and needles" feeling'],
  ['Has (<R) knee pain>', '(R) knee pain'],
  ['Takes <vitamin B(12>) daily', 'vitamin B(12)'],
  ['Has <gout (mild>, says he)', 'gout'],
  ['Has <"gout>, I think"', 'gout'],
  ['Has (bad <gout)>', 'gout'],
  ["Has <Graves' disease> and <Hodgkins' lymphoma>", "Graves' disease|Hodgkins' lymphoma"],
  ['Has <a 2" laceration>', 'a 2" laceration'],
  ['Has <❤️ asthma 👍🏽>', 'asthma'],
  ['<🙂> saw <___>', '___'],
])('the edges of %j are mended to %j', (marked, expected) => {
  const text = marked.replace(/[<>]/g, '');
  const tokens = tokenize(text);
  const ranges = [...marked.matchAll(/<(.*?)>/g)].map(({ index, 1: inner }, i) => ({
    firstToken: tokens.findIndex(({ start }) => start === index - 2 * i),
    endToken: tokens.findIndex(({ end }) => end === index - 2 * i + inner.length) + 1,
  }));
  const mended = withSoundEdges(tokens, ranges);
  const texts = mended.map(({ firstToken, endToken }) =>
    text.slice(tokens[firstToken].start, tokens[endToken - 1].end),
  );
  expect(texts.join('|')).toBe(expected);
});

test('the tagger mends its edges', async () => {
  expect(await tag('🙂 Has asthma.\nHas "mild" gout.')).toEqual(['asthma/problem', 'gout/problem']);
});
