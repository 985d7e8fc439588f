// Scores from raw text against corpora that people labelled. Their spans differ from ours, so mentions match by overlap.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { scoreChains, tallyChains } from '../../server/src/eval/chain-measures';
import { spanKey } from '../../server/src/eval/spans';
import type { Analysis, Mention, Span } from '../../server/src/types';

export type Analyse = (text: string) => Promise<Analysis>;

/** The mention that shares the greatest part with a span. */
function closest(mentions: readonly Mention[], span: Span): Mention | undefined {
  const share = ({ start, end }: Span): number =>
    (Math.min(end, span.end) - Math.max(start, span.start)) / (Math.max(end, span.end) - Math.min(start, span.start));
  return mentions.filter((mention) => share(mention) > 0).sort((a, b) => share(b) - share(a))[0];
}

/** The mean of MUC, B-cubed and CEAF over all the note's chains, without singletons. */
export async function scoreCtakes(folder: string, analyse: Analyse): Promise<number> {
  const labelled = JSON.parse(readFileSync(join(folder, 'chains.json'), 'utf8')) as { spans: number[][] }[][];
  const gold = labelled.map((chain) =>
    chain.map(({ spans }) => ({ start: spans[0][0], end: spans[spans.length - 1][1] })),
  );
  const { mentions, chains } = await analyse(readFileSync(join(folder, 'ID000_clinic_demo.txt'), 'utf8'));
  const keys = mentions.map(spanKey);
  const goldKeys = new Set(gold.flat().map(spanKey));
  for (const span of gold.flat()) {
    const match = closest(mentions, span);
    if (match !== undefined && !goldKeys.has(keys[match.index])) keys[match.index] = spanKey(span);
  }
  const found = chains.map((chain) => chain.mentions.map((index) => keys[index]));
  return scoreChains([
    tallyChains(
      gold.map((chain) => chain.map(spanKey)),
      found,
    ),
  ]).mean;
}

/** Every IDENTICAL relation counts, of whatever type. */
export async function findIdenticalLinks(
  folder: string,
  names: readonly string[],
  analyse: Analyse,
): Promise<{ found: number; links: number }> {
  let [found, links] = [0, 0];
  for (const name of names) {
    const { mentions, chainOf } = await analyse(readFileSync(join(folder, `${name}.txt`), 'utf8'));
    const rows = readFileSync(join(folder, `${name}.ann`), 'utf8').split('\n');
    const fieldsOf = new Map(
      rows.map((row) => row.split('\t')).map(([id, fields = '']) => [id, fields.trim().split(/[ :;]/)]),
    );
    const chainAt = (id: string): number | null => {
      const fields = fieldsOf.get(id) ?? [];
      if (id.startsWith('E')) return chainAt(fields[1]);
      const match = closest(mentions, { start: Number(fields[1]), end: Number(fields.at(-1)) });
      return match === undefined ? null : chainOf[match.index];
    };
    for (const [relation, , one, , other] of fieldsOf.values()) {
      if (relation !== 'IDENTICAL') continue;
      links++;
      if (chainAt(one) !== null && chainAt(one) === chainAt(other)) found++;
    }
  }
  return { found, links };
}
