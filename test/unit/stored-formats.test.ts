import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { analyze } from '../../server/src/analyze';
import { restoreWeights, storeWeights } from '../../server/src/coref/weights';
import { loadLinker } from '../../server/src/files/linker';
import { SHIPPED_MODEL } from '../../server/src/files/model';
import { readMarkup } from '../../server/src/formats/markup';
import { engine } from '../support/engine';
import { folderOf } from '../support/labelled';

// Users keep such files, so the fixtures are never edited: a new format gets a new folder.
const FORMAT_1 = 'test/fixtures/format-1';
const WEIGHTS = readFileSync(`${FORMAT_1}/coreference.json`, 'utf8');

test('a rule file of format 1 still works', async () => {
  const linker = await loadLinker(SHIPPED_MODEL, [`${FORMAT_1}/own.rules`]);
  const { text, mentions } = readMarkup('a', 'Has {gout|P}. {The old trouble|P} is back.');
  expect((await analyze(text, { ...engine, linker }, { given: mentions })).links).toEqual([
    { mention: 1, other: 0, rule: 'local-name', explanation: '“The old trouble” is "the old trouble"' },
  ]);
});

test.each(['maxent', 'mln', 'ensemble'] as const)('weights of format 1 still steer %s', async (resolver) => {
  // They favour any link, and the shipped ones do not.
  const { text, mentions } = readMarkup('a', 'Has {gout|P}. Has {asthma|P}.');
  const counts = [];
  for (const linker of [await loadLinker(FORMAT_1, []), engine.linker]) {
    counts.push((await analyze(text, { ...engine, linker }, { given: mentions, resolver })).chains.length);
  }
  expect(counts).toEqual([1, 0]);
});

test('weights survive being stored', () => {
  const weights = restoreWeights(JSON.parse(WEIGHTS));
  const again = restoreWeights(JSON.parse(JSON.stringify(storeWeights(weights))));
  expect([again.features.keys, again.maxent.table, again.formulas.weights]).toEqual([
    weights.features.keys,
    weights.maxent.table,
    weights.formulas.weights,
  ]);
  expect([...again.networks[0].table]).toEqual([1, -1, 0, 0, 5, 0].map((weight) => expect.closeTo(weight, 1)));
});

test.each([
  ['cut short', WEIGHTS.slice(0, 40), /coreference\.json is damaged\. Restore/],
  [
    'at odds with their features',
    JSON.stringify({ ...JSON.parse(WEIGHTS), maxent: [0] }),
    /coreference\.json is damaged/,
  ],
  ['of a later format', '{"format": 2}', /has format 2\. Update/],
])('weights that are %s are refused', async (_, content, message) => {
  await expect(loadLinker(folderOf({ 'coreference.json': content }), [])).rejects.toThrow(message);
});
