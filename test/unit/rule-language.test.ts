import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { checkRuleFile, compileRules } from '../../server/src/coref/rule-file';
import { compile, type Predicate } from '../../server/src/logic/grounding';
import {
  DEEPEST_NESTING,
  LONGEST_RULE_FILE,
  MOST_CONDITIONS,
  MOST_ERRORS,
  parseRules,
} from '../../server/src/logic/parser';
import { seededRandom } from '../../server/src/logic/random';
import type { Formula } from '../../server/src/logic/syntax';

const link = (body: string) => `link a: ${body} => coreference(i, j).`;
const messagesOf = (text: string) => checkRuleFile(text).map(({ message }) => message);

describe('an error has its line, column and cause (marked by «»)', () => {
  test.each([
    ['«rule» a: sameHead(i, j) => coreference(i, j).', /Expected link, veto, weight/],
    ['# A comment.\r\n\r\nlink a\r\n  «sameHead»(i, j) => coreference(i, j).', /Expected ":"/],
    ['link a: sameHead(i, j) => coreference(i, j)«»', /a full stop, but found the end of the file/],
    ['link a «"»open: sameHead(i, j) => coreference(i, j).', /never closes/],
    ['weight «a»: sameHead(i, j) => coreference(i, j).', /Expected a weight/],
    ['disable «\u200b»dose.', /the invisible character U\+200B/],
    ['format «2».', /Update Clinical Coref/],
    [link('sameHead(i, j) «|» sameDrug(i, j)'), /Expected "&" or "=>"/],
    [link('«samehead»(i, j)'), /no predicate samehead/],
    [link('«sameHead»(i)'), /takes 2 arguments, not 1/],
    [link('sameHead(i, «k»)'), /must be i or j/],
    [link('head(i, «j»)'), /cannot be i or j/],
    [link('«i» = 3'), /only with each other/],
    [link('status(i, «"negated"»)'), /one of: present, absent/],
    [link('head(i, w) & w = «pain»'), /Nothing gives pain a value/],
    [link('!head(i, «w»)'), /Nothing gives w/],
    [link('hasDate(«l»)'), /Nothing gives l/],
    [link('(head(i, w) | head(j, w)) & «w» = "pain"'), /Nothing gives w/],
    ['weight 1 a: (head(i, +«w») | plural(i)) => coreference(i, j).', /Nothing gives w/],
    ['link «a» "{d}": (drug(i, d) | plural(i)) => coreference(i, j).', /names \{d\}/],
    ['link a: sameHead(i, j) => «same»(i, j).', /concludes coreference/],
    ['veto a: sameHead(i, j) => «coreference»(i, j).', /concludes !coreference/],
    ['link a: sameHead(i, j) => !«coreference»(i, j).', /A link concludes/],
    [`${link('plural(i)')}\nlink «a»: plural(j) => coreference(i, j).`, /a rule a already/],
  ])('%j', (marked, message) => {
    const [before, fault] = marked.split(/[«»]/);
    const lines = before.split(/\r?\n/);
    expect(checkRuleFile(marked.replace(/[«»]/g, ''))).toEqual([
      {
        line: lines.length,
        column: lines.at(-1)!.length + 1,
        length: fault.length,
        message: expect.stringMatching(message),
      },
    ]);
  });
});

test('parsing goes on after an error, with or without its full stop', () => {
  const { statements, errors } = parseRules('link a: & & .\nlink b: plural(i) =>\ndisable c.\n$ disable d. disable e.');
  expect(errors.map(({ line }) => line)).toEqual([1, 3, 4]);
  expect(statements.at(-1)).toMatchObject({ kind: 'disable', text: 'e' });
  expect(parseRules('disable a\ndisable b.').statements).toMatchObject([{ text: 'b' }]);
});

test.each([
  ['nesting', (n: number) => link(`${'!'.repeat(n)}(plural(i))`), DEEPEST_NESTING - 1, /nest/],
  ['conditions', (n: number) => link(Array(n).fill('plural(i)').join(' & ')), MOST_CONDITIONS, /conditions at most/],
  ['branching', (n: number) => link(Array(n).fill('hasWord(i, _)').join(' & ')), 4, /many-valued/],
  ['length', (n: number) => '#'.repeat(n), LONGEST_RULE_FILE, /characters/],
])('%s has a limit', (_, fileOf, limit, message) => {
  expect(messagesOf(fileOf(limit))).toEqual([]);
  expect(messagesOf(fileOf(limit + 1))).toEqual([expect.stringMatching(message)]);
});

test('a file that is no rule file gets a bounded list of errors', () => {
  expect(messagesOf('Has gout. '.repeat(10_000))).toHaveLength(MOST_ERRORS);
  expect(messagesOf(link('('.repeat(100_000)))).toEqual([expect.stringMatching(/nest/)]);
});

test("the supplement's signs, curly quotes and capitals mean what the plain ones do", () => {
  const read = (text: string) =>
    JSON.stringify(parseRules(text), (key, value) => (key === 'place' ? undefined : value));
  const plain = 'veto a: (p(i) | !q(j)) & x != "lasix" & y <= 1 & y >= -0.5 => !coreference(i, j).';
  expect(parseRules(plain).errors).toEqual([]);
  expect(read('\ufeffveto a: (p(i) ∨ ¬q(j)) ∧ x ≠ “Lasix” ∧ y ≤ 1 ∧\u00a0y ≥ -0.5 ⇒ ¬coreference(i, j).')).toBe(
    read(plain),
  );
});

describe('grounding, over whole numbers', () => {
  const divisors = (_: null, n: number) => [2, 3, 5].filter((d) => n % d === 0);
  const predicates: Predicate<null>[] = [
    { name: 'odd', parameters: ['i'], things: 1, holds: (_, n: number) => n % 2 === 1 },
    { name: 'factor', parameters: ['i', 'f'], things: 1, gives: [divisors], branches: true },
  ];

  test.each([
    ['factor(i, +f)', [[2], [3], [5]]],
    ['factor(i, +f) & factor(j, f)', [[3], [5]]],
    ['f > 2 & !factor(j, 2) & factor(i, +f)', [[3], [5]]],
    ['!factor(j, f) & factor(i, +f)', [[2]]],
    [
      'factor(j, +f) & factor(j, +g) & f != g',
      [
        [3, 5],
        [5, 3],
      ],
    ],
    ['(odd(i) | odd(j) | factor(i, _))', [[]]],
    ['!(factor(i, f) & factor(j, f))', []],
    ['!factor(i, _)', []],
  ])('%s for 30 and 15 gives the + variables %j', (body, expected) => {
    const formula = parseRules(`weight 1 a: ${body} => same(i, j).`).statements[0] as Formula;
    const grounder = compile(formula, new Map(predicates.map((predicate) => [predicate.name, predicate])));
    const found: unknown[] = [];
    grounder.ground(null, 30, 15, (bindings) => found.push(grounder.perConstant.map((slot) => bindings[slot])) < 0);
    expect(found).toEqual(expected);
  });
});

describe('several files', () => {
  const compiled = (...texts: string[]) =>
    compileRules(texts.map((text, k) => ({ path: `${k}.rules`, text, shipped: k === 0 })));
  const named = (name: string) => link('plural(i)').replace('a:', `${name}:`);
  const linksOf = (...texts: string[]) =>
    compiled(...texts).links.all.map(({ name, shipped }) => (shipped ? name : `own ${name}`));

  test("a user's links come first, and replace or disable others by name, in the order written", () => {
    const shipped = named('a') + named('b');
    expect(linksOf(shipped, named('c'))).toEqual(['own c', 'a', 'b']);
    expect(linksOf(shipped, named('b'))).toEqual(['own b', 'a']);
    expect(linksOf(shipped, 'disable a.', 'disable a.')).toEqual(['b']);
    expect(linksOf(shipped, `disable a. ${named('a')}`)).toEqual(['own a', 'b']);
  });

  test('the first fault is named by file, line and column', () => {
    expect(() => compiled(named('a'), '\n disable b.')).toThrow('1.rules:2:10: There is no rule b to disable.');
  });
});

test.each(readdirSync('server/rules'))('%s has no errors, and when mutated has them only within its text', (name) => {
  const original = readFileSync(`server/rules/${name}`, 'utf8');
  expect(checkRuleFile(original)).toEqual([]);
  const random = seededRandom(original.length);
  const below = (n: number) => Math.floor(random() * n);
  const pieces = [...'()&|!."“+_,:#\\\n🙂', '', '=>', 'i', 'link', 'constructor', '9'.repeat(400)];
  let refused = 0;
  for (let trial = 0; trial < 60; trial++) {
    let text = original;
    for (let edit = 0; edit < 8; edit++) {
      const at = below(text.length);
      text = text.slice(0, at) + pieces[below(pieces.length)] + text.slice(at + below(6));
    }
    const [lines, errors] = [text.split('\n'), checkRuleFile(text)];
    expect(errors.filter(({ line, column, length }) => !(column - 1 + length <= lines[line - 1].length))).toEqual([]);
    refused += Number(errors.length > 0);
  }
  expect(refused).toBeGreaterThan(30);
});
