import { readFileSync } from 'node:fs';
import { analyze, type AnalyzeOptions } from '../../server/src/analyze';
import { compileRules } from '../../server/src/coref/rule-file';
import { readMarkup } from '../../server/src/formats/markup';
import { engine } from './engine';

export const shippedRules = (name: string) => readFileSync(`server/rules/${name}.rules`, 'utf8');

/** The shipped engine, with a user's rule file. */
export function engineWith(text: string) {
  const shipped = ['links', 'vetoes', 'weighted'].map((path) => ({ path, text: shippedRules(path), shipped: true }));
  const rules = compileRules([...shipped, { path: 'own.rules', text, shipped: false }]);
  return { ...engine, linker: { ...engine.linker, rules } };
}

/** Analyses marked-up text under a user's rule file, with its marks as the given mentions. */
export function analyzeWith(rules: string, markup: string, options: AnalyzeOptions = {}) {
  const { text, mentions } = readMarkup('fixture', markup);
  return analyze(text, engineWith(rules), { given: mentions, ...options });
}
