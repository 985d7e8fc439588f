import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { analyze } from '../../server/src/analyze';
import { whyNotLinked } from '../../server/src/coref/why-not';
import { RESOLVERS } from '../../server/src/types';
import { analyzeMarkup, engine } from '../support/engine';
import { brokenPromises } from '../support/invariants';
import { analyzeWith } from '../support/rules';

const SUMMARY = readFileSync('examples/discharge-summary.txt', 'utf8');

test.each(RESOLVERS)('%s explains every link, and gives the same after another note', async (resolver) => {
  const analysis = await analyze(SUMMARY, engine, { resolver });
  expect(analysis.chains.length).toBeGreaterThan(5);
  expect(await brokenPromises(analysis, engine.linker)).toEqual([]);
  await analyze('Has gout. It flared. Takes Lasix 40 mg.', engine, { resolver });
  expect(await analyze(SUMMARY, engine, { resolver })).toEqual(analysis);
});

describe.each(RESOLVERS.filter((resolver) => resolver !== 'exact'))('under %s a veto holds', (resolver) => {
  test.each([
    '{Clozapine|R} 300 mg was held. {It|N} made her drowsy. {Clozapine|R} 25 mg was started.',
    '{Clozapine|R} 300 mg was held. {The clozapine|R} made her drowsy. Then {clozapine|R} 25 mg was started.',
    '{Left knee pain|P} began. {The knee pain|P} grew. {The pain|P} eased. {Right knee pain|P} is new.',
  ])('between whole chains: %s', async (markup) => {
    const { chains, chainOf } = (await analyzeMarkup(markup, { resolver })).analysis;
    expect(chains).not.toEqual([]);
    expect(chainOf[0] === null || chainOf[0] !== chainOf.at(-1)).toBe(true);
  });

  test('that depends on order, between the last of like mentions and one before it', async () => {
    const rules = `
      link alike: exactMatch(i, j) => coreference(i, j).
      link any: concept(i) => coreference(i, j).
      veto order: follows(i, j) & head(i, "gout") & head(j, "asthma") => !coreference(i, j).`;
    const { chainOf } = await analyzeWith(rules, 'Has {gout|P}. Has {asthma|P}. Has {gout|P}.', { resolver });
    expect(chainOf).toEqual([0, null, 0]);
  });
});

describe('why the first and the last mention are not linked', () => {
  test.each([
    ['Has {gout|P}.', /one mention/],
    ['Has {gout|P}. {The gout|P} flared.', /are linked/],
    ['Has {gout|P}. Had {a CT|T}.', /“a CT” stands for a test and “gout” for a problem/],
    ['{{His|H} son|H} came.', /within the other/],
    ['{Clozapine|R} 300 mg. {Clozapine|R} 25 mg.', /veto dose parts them: the dose is 25 mg here and 300 mg there/],
    [
      '{Clozapine|R} 300 mg.\n{Clozapine|R} 25 mg.\n{It|N} helped.',
      /veto dose parts their chains, at “Clozapine” on line 2/,
    ],
    ['Has {gout|P}. Has {asthma|P}.', /no rule links them.* fell short at \w+\(/],
  ])('%j', async (markup, answer) => {
    const { analysis } = await analyzeMarkup(markup, { resolver: 'rules' });
    expect((await whyNotLinked(analysis, engine.linker, 0, analysis.mentions.length - 1)).join(' ')).toMatch(answer);
  });

  test('a rule that holds is named, when another mention was chosen', async () => {
    const { analysis } = await analyzeMarkup('Has {gout|P}. Has {asthma|P}. {It|N} flared.', { resolver: 'rules' });
    expect((await whyNotLinked(analysis, engine.linker, 2, 0)).join(' ')).toMatch(/the rule it holds.*nearer/);
  });

  test('no rule is blamed for what the exact resolver did', async () => {
    const { analysis } = await analyzeMarkup('{Lasix|R} 40 mg. {Furosemide|R} 20 mg.', { resolver: 'exact' });
    expect(await whyNotLinked(analysis, engine.linker, 0, 1)).toEqual([expect.stringMatching(/same words/)]);
  });
});
