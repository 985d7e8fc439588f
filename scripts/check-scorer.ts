/** Checks the chain measures against the test cases of the CoNLL reference scorer: `npm run check:scorer -- DIR`. */
import { join } from 'node:path';
import { type ChainScores, type Partition, scoreChains, tallyChains } from '../server/src/eval/chain-measures';
import { readTextFile } from '../server/src/files/text-file';
import { chainsOf, parseConll } from '../server/src/formats/conll-parser';
import { readTable } from '../server/src/text/table';

/** The reference values are rounded to five digits. */
const TOLERANCE = 1e-4;
const PARTS = ['recall', 'precision', 'f1'] as const;

type Column = 'case' | 'key' | 'response' | 'metric' | (typeof PARTS)[number];

async function readDocuments(path: string): Promise<Partition[]> {
  return parseConll({ path, content: await readTextFile(path) }).map((document) =>
    chainsOf(document).map((chain) => chain.map(({ first, last }) => `${first} ${last}`)),
  );
}

async function main(folder: string | undefined): Promise<void> {
  if (folder === undefined) throw new Error('Name the folder that holds expected.tsv and its CoNLL files.');
  const rows = readTable<Column>(await readTextFile(join(folder, 'expected.tsv')));
  let mismatches = 0;
  for (const row of rows) {
    const [gold, found] = [await readDocuments(join(folder, row.key)), await readDocuments(join(folder, row.response))];
    const scores = scoreChains(gold.map((chains, i) => tallyChains(chains, found[i])));
    const score = scores[row.metric.replace(/^bcub$/, 'bcubed') as Exclude<keyof ChainScores, 'mean'>];
    if (PARTS.every((part) => Math.abs(score[part] - Number(row[part])) <= TOLERANCE)) continue;
    mismatches++;
    console.error(
      `${row.case} ${row.metric}: expected ${PARTS.map((part) => row[part])}, got ${PARTS.map((part) => score[part])}`,
    );
  }
  console.log(`${rows.length - mismatches} of ${rows.length} reference scores reproduced.`);
  if (mismatches > 0 || rows.length === 0) process.exitCode = 1;
}

main(process.argv[2]).catch((error: Error) => {
  console.error(error.message);
  process.exitCode = 1;
});
