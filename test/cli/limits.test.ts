import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import type { Result } from '../../server/src/formats/json';
import { folderOf } from '../support/labelled';

/** Generous: they catch work that runs away, and are no measure of speed. */
const HEAP_MEGABYTES = 400;
const KILL_AFTER_MS = 110_000;

function analyzeCapped(text: string, ...flags: string[]) {
  const note = `${folderOf({ 'a.txt': text })}/a.txt`;
  const { stdout, stderr, status } = spawnSync(
    process.execPath,
    [`--max-old-space-size=${HEAP_MEGABYTES}`, 'dist/cli.js', 'analyze', note, '--format', 'json', ...flags],
    { encoding: 'utf8', maxBuffer: 2 ** 28, timeout: KILL_AFTER_MS },
  );
  expect({ stderr, status }).toEqual({ stderr: '', status: 0 });
  return JSON.parse(stdout) as Result;
}

/** How many mentions each chain has of each text. */
function tally({ mentions }: Result) {
  const counts: Record<string, number> = {};
  for (const { text, chain } of mentions) counts[`${text} in ${chain}`] = (counts[`${text} in ${chain}`] ?? 0) + 1;
  return counts;
}

test('10,000 identical mentions are one chain', () => {
  expect(tally(analyzeCapped('Has gout.\n'.repeat(10_000)))).toEqual({ 'gout in 0': 10_000 });
});

test('so they are under vetoes that read lines', () => {
  const result = analyzeCapped('Has gout.\n'.repeat(10_000), '--rules', 'server/rules/as-printed.rules');
  expect(tally(result)).toEqual({ 'gout in 0': 10_000 });
});

test('10,000 pronouns of each kind find what they stand for', () => {
  const result = analyzeCapped(`Mr. Oda has gout.\n${'It hurts him.\n'.repeat(10_000)}`);
  expect(tally(result)).toEqual({ 'Mr. Oda in 0': 1, 'him in 0': 10_000, 'gout in 1': 1, 'It in 1': 10_000 });
});

test('10,000 doses of one drug stay apart, with one filtered pair each', () => {
  const result = analyzeCapped(Array.from({ length: 10_000 }, (_, k) => `Prednisone ${k + 1} mg.\n`).join(''));
  expect(tally(result)).toEqual({ 'Prednisone in null': 10_000 });
  expect(result.filtered.map(({ reason }) => reason)).toEqual(Array(9_999).fill('dose'));
});

test('a 1 MB word spoils nothing around it', () => {
  const counts = tally(analyzeCapped(`Has gout.\n\n${'x'.repeat(2 ** 20)}\n\nThe gout flared.`));
  expect(counts).toMatchObject({ 'gout in 0': 1, 'The gout in 0': 1 });
});

test('a 2 MB line without a full stop is read to its end', () => {
  const clause = `she has gout, ${'and afterwards the weather outside was pleasant, '.repeat(20)}`;
  const repeats = Math.ceil(2_000_000 / clause.length);
  const { mentions } = analyzeCapped(`${clause.repeat(repeats)}and she has asthma`);
  const problems = mentions.filter(({ type }) => type === 'problem').map(({ text }) => text);
  expect(problems).toEqual([...Array(repeats).fill('gout'), 'asthma']);
});
