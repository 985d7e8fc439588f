import { analyze } from '../../server/src/analyze';
import { noCorrections } from '../../server/src/corrections/correction';
import { readMarkup } from '../../server/src/formats/markup';
import { withCorrection } from '../../server/src/ide/corrections';
import type { Analysis } from '../../server/src/types';
import { engine } from './engine';

/** The text of some markup, and the real engine with a tagger that finds just what is marked. */
export function tagging(markup: string, confidence = 0.99) {
  const { text, mentions } = readMarkup('fixture', markup);
  const found = mentions.map(({ start, end, type }) => ({ start, end, type, source: 'tagger' as const, confidence }));
  return { text, engine: { ...engine, tagger: { tag: async () => found } } };
}

/** The span of some words at their `nth` occurrence, from 0. */
export function spanOf(text: string, words: string, nth = 0) {
  let start = -1;
  for (let i = 0; i <= nth; i++) start = text.indexOf(words, start + 1);
  if (start < 0) throw new Error(`No "${words}" in the fixture.`);
  return { start, end: start + words.length };
}

type Step = (analysis: Analysis) => Parameters<typeof withCorrection>[2];

/** Makes corrections one after another, as a reader does. */
export async function correct(markup: string, ...steps: Step[]) {
  const { text, engine } = tagging(markup);
  let corrections = noCorrections();
  let analysis = await analyze(text, engine);
  for (const step of steps) {
    corrections = withCorrection(analysis, corrections, step(analysis));
    analysis = await analyze(text, engine, { corrections });
  }
  return { analysis, corrections };
}

/** Whole numbers below a limit, the same on every run. */
export function seeded(seed: number) {
  return (limit: number) => Math.floor(((seed = (seed * 48_271) % 2_147_483_647) / 2_147_483_647) * limit);
}
