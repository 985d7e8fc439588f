import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { expect, test } from 'vitest';
import oniguruma from 'vscode-oniguruma';
import textmate from 'vscode-textmate';
import { contributes } from '../../package.json';

await oniguruma.loadWASM(readFileSync(createRequire(import.meta.url).resolve('vscode-oniguruma/release/onig.wasm')));
const registry = new textmate.Registry({
  onigLib: Promise.resolve(oniguruma),
  loadGrammar: async (scope) =>
    JSON.parse(readFileSync(contributes.grammars.find(({ scopeName }) => scopeName === scope)!.path, 'utf8')),
});

/** The pieces of a line whose innermost scope holds a word. */
async function scoped(language: string, line: string, word: string) {
  const grammar = await registry.loadGrammar(language);
  const { tokens } = grammar!.tokenizeLine(line, textmate.INITIAL);
  const matching = tokens.filter(({ scopes }) => scopes.at(-1)!.split('.').includes(word));
  return matching.map(({ startIndex, endIndex }) => line.slice(startIndex, endIndex));
}

test.each([
  ['HOSPITAL COURSE: She did well.', 'heading', ['HOSPITAL COURSE:']],
  ['History of Present Illness:', 'heading', ['History of Present Illness:']],
  ['PHYSICAL EXAM', 'heading', ['PHYSICAL EXAM']],
  ['WARFARIN', 'heading', []],
  ['SEEN AT 10:30', 'heading', []],
  ['Lungs: clear. Her allergies: none.', 'label', ['Lungs:']],
  ['Lasix 40 mg, then 12.5mg or 5-10 units, 2 mg/kg', 'dose', ['40 mg', '12.5mg', '5-10 units', '2 mg/kg']],
  ['Creatinine 1.8 mg/dL, 3 grandsons, B12 given', 'dose', []],
  ['On 03/02/2025, 2025-03-07 and March 4, 2024; BP 120/80', 'date', ['03/02/2025', '2025-03-07', 'March 4, 2024']],
  ['[**3-2**] per Dr. [**Name 7**] and Ms. ___', 'placeholder', ['[**3-2**]', '[**Name 7**]', '___']],
])('a note: %s has the %s %j', async (line, word, expected) => {
  expect(await scoped('text.clinical-note', line, word)).toEqual(expected);
});

const VETO =
  'veto other-dose because dose "{a} # {b}": dose(i, a) ∧ link-count(j, _) & a != 2 ⇒ ¬coreference(i, j). # why';

test.each([
  [VETO, 'control', ['veto', 'because']],
  [VETO, 'rule', ['other-dose', 'dose']],
  [VETO, 'predicate', ['dose', 'link-count', 'coreference']],
  [VETO, 'placeholder', ['{a}', '{b}']],
  [VETO, 'operator', ['∧', '&', '!=', '⇒', '¬']],
  [VETO, 'wildcard', ['_']],
  [VETO, 'comment', ['# why']],
  ['weight -1.5 soft-name: p(i, +ct) & s >= 0.9.', 'numeric', ['-1.5', '0.9']],
  ['format 1. example "a". disable same-drug.', 'control', ['format', 'example', 'disable']],
])('rules: %s has the %s %j', async (line, word, expected) => {
  expect(await scoped('source.clinical-coref-rules', line, word)).toEqual(expected);
});
