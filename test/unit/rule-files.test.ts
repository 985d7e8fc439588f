import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { PREDICATE_DOCS } from '../../server/src/coref/predicates';
import { Scene } from '../../server/src/coref/scene';
import { Vetoes } from '../../server/src/coref/vetoes';
import { readMarkup } from '../../server/src/formats/markup';
import { parseRules } from '../../server/src/logic/parser';
import type { Formula } from '../../server/src/logic/syntax';
import { Pace } from '../../server/src/pace';
import { SentenceCache } from '../../server/src/text/sentence-cache';
import { RESOLVERS } from '../../server/src/types';
import { chainsOf } from '../support/readings';
import { analyzeWith, engineWith, shippedRules } from '../support/rules';

const WITH_RULES = RESOLVERS.filter((resolver) => resolver !== 'exact');
const WARD_RULES = readFileSync('examples/ward.rules', 'utf8');

/** Each rule of a file, with the examples below it. */
function examplesOf(text: string) {
  const rules: (Formula & { examples: string[] })[] = [];
  for (const statement of parseRules(text).statements) {
    if ('head' in statement) rules.push({ ...statement, examples: [] });
    else if (statement.kind === 'example') rules.at(-1)!.examples.push(statement.text);
  }
  return rules;
}

describe.each([
  ['links.rules', shippedRules('links'), ''],
  ['vetoes.rules', shippedRules('vetoes'), ''],
  ['ward.rules', WARD_RULES, WARD_RULES],
])('%s', (_, text, own) => {
  test.each(examplesOf(text))('the $kind $name is at work in its examples', async ({ kind, name, examples }) => {
    expect(examples).not.toEqual([]);
    for (const markup of examples) {
      const { note, mentions, chains, links } = await analyzeWith(own, markup, { resolver: 'rules' });
      expect(chains.map((chain) => chain.mentions)).toEqual(readMarkup(name, markup).chains);
      const { linker } = engineWith(own);
      const scene = await Scene.of(note, mentions, linker.lexicon, new SentenceCache(), new Pace());
      const vetoes = new Vetoes(scene, linker.rules.vetoes, new SentenceCache());
      const atWork = kind === 'link' ? links.map(({ rule }) => rule) : [vetoes.between(mentions.length - 1, 0)?.name];
      expect(atWork).toContain(name);
    }
  });
});

describe("the supplement's filters as printed", () => {
  const isLinked = async (rules: string, markup: string) => {
    const { chainOf } = await analyzeWith(rules, markup, { resolver: 'rules' });
    return chainOf[0] !== null && chainOf[0] === chainOf.at(-1);
  };

  test.each([
    ['part two doses, as ours do', '{Clozapine|R} 300 mg.\n{Clozapine|R} 25 mg.', false, false],
    ['cut a modified mention from itself', 'Has {left knee pain|P}.\n{Left knee pain|P} is worse.', false, true],
    ['cut a dose from no dose', 'Takes {clozapine|R} 300 mg.\nContinue {clozapine|R}.', false, true],
    ["give a drug its neighbour's dose", '{Aspirin|R} 81 mg and {atenolol|R} 50 mg.\n{Aspirin|R} 81 mg.', false, true],
    ['miss two doses on one line', '{Clozapine|R} 300 mg was held. {Clozapine|R} 25 mg was started.', true, false],
    ['miss a pair that is no exact match', '{Lasix|R} 40 mg.\n{Furosemide|R} 20 mg.', true, false],
  ])('%s', async (_, markup, printed, ours) => {
    expect([await isLinked(shippedRules('as-printed'), markup), await isLinked('', markup)]).toEqual([printed, ours]);
  });

  test('miss their own example', async () => {
    const linkPains = 'link pains: hasWord(i, "pain") & hasWord(j, "pain") => coreference(i, j).\n';
    const markup = 'Has {pain in the right arm|P}.\nHas {lower leg pain|P}.';
    expect(await isLinked(linkPains + shippedRules('as-printed'), markup)).toBe(true);
    expect(await isLinked(linkPains, markup)).toBe(false);
  });
});

describe.each(WITH_RULES)("under %s, a user's rules", (resolver) => {
  const run = (rules: string, markup: string) => analyzeWith(rules, markup, { resolver });

  test('add a link, however far apart, in either order', async () => {
    const between = 'Given {aspirin|R}. Given {heparin|R}. Given {insulin|R}.\n'.repeat(40);
    for (const [first, second] of [
      ['mouthwash', 'nystatin'],
      ['nystatin', 'mouthwash'],
    ]) {
      const markup = `Given {${first}|R}.\n${between}Given {${second}|R}.`;
      expect((await run('', markup)).chainOf[0]).toBeNull();
      const { links, mentions } = await run(WARD_RULES, markup);
      expect(links.at(-1)).toMatchObject({ mention: mentions.length - 1, other: 0, rule: 'mouthwash' });
    }
  });

  test('add a veto, which names its reason and values', async () => {
    const markup = 'HOSPITAL COURSE\nHad {a fall|P} on 3/2.\n{The fall|P} on 3/9 was worse.';
    const { chains, filtered } = await run(WARD_RULES, markup);
    expect(chains).toEqual([]);
    expect(filtered).toMatchObject([{ rule: 'other-fall', reason: 'episode', values: { here: '3/9', there: '3/2' } }]);
  });

  test('yield to a shipped veto, until it is disabled or replaced', async () => {
    const link = 'link drugs: sameDrug(i, j) => coreference(i, j).\n';
    const replaced = 'veto dose: dose(i, "0 mg") => !coreference(i, j).';
    const markup = '{Clozapine|R} 300 mg was held. {Clozapine|R} 25 mg was started.';
    const counts = [];
    for (const more of ['', 'disable dose.', replaced]) counts.push((await run(link + more, markup)).chains.length);
    expect(counts).toEqual([0, 1, 1]);
  });
});

test('the exact resolver reads no rules', async () => {
  const markup = 'Given {mouthwash|R}, or {nystatin|R}. {A fall|P} on 3/2. {A fall|P} on 3/9.';
  expect(chainsOf(await analyzeWith(WARD_RULES, markup, { resolver: 'exact' }))).toEqual([['A fall', 'A fall']]);
});

test('a disabled linking rule gives no link', async () => {
  const linksUnder = async (rules: string) =>
    (await analyzeWith(rules, 'Has {gout|P}. {It|N} flared.', { resolver: 'rules' })).links.map(({ rule }) => rule);
  expect([await linksUnder(''), await linksUnder('disable it.')]).toEqual([['it'], []]);
});

test.each([
  ['weight 30 near: sentenceDistance(i, j, 1) => coreference(i, j).', 'Has {gout|P}. Has {asthma|P}.', 0, 1],
  ['weight 30 far: definite(i) => !coreference(i, j).', 'Has {gout|P}. {The gout|P} flared.', 1, 0],
])('the Markov logic network takes in %j', async (rules, markup, before, after) => {
  const count = async (text: string) => (await analyzeWith(text, markup, { resolver: 'mln' })).chains.length;
  expect([await count(''), await count(rules)]).toEqual([before, after]);
});

describe('docs/rules.md', () => {
  const page = readFileSync('docs/rules.md', 'utf8');

  test('lists just the predicates that there are, as the editor describes them', () => {
    const rows = [...page.matchAll(/^\| `(\w+\(.*?\))` +\| (.*?) +\|$/gm)].map(([, usage, meaning]) => [
      usage,
      meaning,
    ]);
    const known = PREDICATE_DOCS.map(({ name, parameters, description }) => [
      `${name}(${parameters.join(', ')})`,
      description,
    ]);
    expect(Object.fromEntries(rows)).toEqual(Object.fromEntries(known));
  });

  test('shows the example file whole', () => expect(page).toContain(WARD_RULES));
});
