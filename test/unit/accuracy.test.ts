import { join } from 'node:path';
import { expect, test } from 'vitest';
import { analyze } from '../../server/src/analyze';
import { evaluate } from '../../server/src/eval/scores';
import { readLabelledFolder } from '../../server/src/files/labelled';
import type { ResolverName } from '../../server/src/types';
import { engine } from '../support/engine';

// The invented notes of the test split. Each floor is about 0.01 under the shipped model's score.
const notes = await readLabelledFolder(join(import.meta.dirname, '..', 'fixtures', 'notes'));

async function score(resolver: ResolverName, given: boolean) {
  const analyses = notes.map((note) =>
    analyze(note.text, engine, { resolver, given: given ? note.mentions : undefined }),
  );
  return evaluate((await Promise.all(analyses)).map((analysis, i) => [notes[i], analysis]));
}

test('scores from raw text do not fall', async () => {
  const { spans, concept, diagnostics } = await score('ensemble', false);
  expect(spans.exact.f1).toBeGreaterThan(0.91);
  expect(spans.overlap.f1).toBeGreaterThan(0.939);
  expect(concept.mean).toBeGreaterThan(0.737);
  expect(diagnostics.precision).toBeGreaterThanOrEqual(0.95);
});

test('scores with given mentions do not fall', async () => {
  const { coreference, concept, status } = await score('ensemble', true);
  expect(coreference.mean).toBeGreaterThan(0.885);
  expect(concept.mean).toBeGreaterThan(0.79);
  expect(status?.accuracy).toBeGreaterThan(0.959);
  expect(status?.statuses.absent.f1).toBeGreaterThan(0.958);
});

test.each([
  ['rules', 0.66],
  ['maxent', 0.766],
  ['mln', 0.738],
] as const)('the concept score of %s does not fall', async (resolver, floor) => {
  expect((await score(resolver, true)).concept.mean).toBeGreaterThan(floor);
});
