import { analyze, type AnalyzeOptions } from '../../server/src/analyze';
import { loadEngine } from '../../server/src/files/engine';
import { readMarkup } from '../../server/src/formats/markup';

export const engine = await loadEngine();

/** Analyses marked-up text, `{Lasix|R} 40 mg`, with its marks as the given mentions. */
export async function analyzeMarkup(markup: string, options: AnalyzeOptions = {}) {
  const gold = readMarkup('fixture', markup);
  return { gold, analysis: await analyze(gold.text, engine, { given: gold.mentions, ...options }) };
}
