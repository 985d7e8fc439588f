import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { folderOf } from '../support/labelled';

const GOLD = {
  'a.txt': 'He has gout. Gout hurts. No fever.',
  'a.ann':
    'T1\tproblem 7 11\tgout\nT2\tproblem 13 17\tGout\nT3\tproblem 28 33\tfever\nA1\tStatus T3 absent\n*\tCoreference T1 T2\n',
};
const MISSED = {
  'b.txt': 'Takes Zzyxquill. The tablet helps.',
  'b.ann': 'T1\ttreatment 6 15\tZzyxquill\nT2\ttreatment 17 27\tThe tablet\n*\tCoreference T1 T2\n',
};
const EXACT = ['--mentions', 'given', '--resolver', 'exact'];

const run = (...args: string[]) => spawnSync(process.execPath, ['dist/cli.js', ...args], { encoding: 'utf8' });

test('prints the i2b2 measure at coreference.mean, and nothing on standard error', () => {
  const { stdout, stderr, status } = run('evaluate', folderOf(GOLD), ...EXACT, '--json');
  expect({ stderr, status }).toEqual({ stderr: '', status: 0 });
  expect(JSON.parse(stdout)).toMatchObject({ schema: 1, notes: 1, coreference: { mean: 1 }, status: { accuracy: 1 } });
});

test('tags the notes unless the mentions are given', () => {
  const { mentions, spans } = JSON.parse(run('evaluate', folderOf(GOLD), '--json').stdout);
  expect(mentions).toBe('tagged');
  expect(spans.exact.types.person).toMatchObject({ gold: 0, found: 1 });
});

test('quotes the notes only when asked for the errors', () => {
  const folder = folderOf({ ...GOLD, ...MISSED });
  const { stdout } = run('evaluate', folder, ...EXACT);
  expect(stdout).toMatch(/^Concept score +0\.667 +0\.000-1\.000$/m);
  expect(stdout).not.toContain('Zzyxquill');
  expect(run('evaluate', folder, ...EXACT, '--errors').stdout).toContain(
    'b: missed link\n     1  Takes [Zzyxquill]. The tablet helps.\n     1  Takes Zzyxquill. [The tablet] helps.\n',
  );
});

test('names a bad note, scores the rest and exits with 1', () => {
  const { stdout, stderr, status } = run(
    'evaluate',
    folderOf({ ...GOLD, ...MISSED, 'b.ann': 'Zzyxquill' }),
    ...EXACT,
    '--json',
  );
  expect(stderr).toContain('b.ann:1: this is not a brat line');
  expect(stderr).not.toContain('Zzyxquill');
  expect([JSON.parse(stdout).notes, status]).toEqual([1, 1]);
});

test.each(['brat', 'i2b2', 'conll', 'json'])('reads the folder that analyze --format %s writes', (format) => {
  const out = folderOf({});
  expect(run('analyze', folderOf(GOLD), ...EXACT, '--format', format, '--out', out).stderr).toBe('');
  const { stdout, stderr } = run('evaluate', out, ...EXACT, '--json');
  expect(stderr).toBe('');
  expect(JSON.parse(stdout)).toMatchObject({ coreference: { mean: 1 }, spans: { exact: { gold: 3 } } });
});
