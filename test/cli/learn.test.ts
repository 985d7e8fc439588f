import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { folderOf } from '../support/labelled';

const run = (...args: string[]) => spawnSync(process.execPath, ['dist/cli.js', ...args], { encoding: 'utf8' });

/** A site that chains a problem with "the complaint", and not with a second mention of its own name. */
function goldNote(name: string, problem: string) {
  const text = `Has ${problem}. The complaint is old. Again ${problem}.`;
  const span = (words: string, start: number) => `problem ${start} ${start + words.length}\t${words}`;
  const spans = [
    span(problem, 4),
    span('The complaint', text.indexOf('The')),
    span(problem, text.lastIndexOf(problem)),
  ];
  const labels = `${spans.map((line, k) => `T${k + 1}\t${line}\n`).join('')}*\tCoreference T1 T2\n`;
  return { [`${name}.txt`]: text, [`${name}.ann`]: labels };
}

test("learns a site's own convention, into a model that loads and holds no rare word", () => {
  const problems = 'gout asthma anemia eczema angina vertigo sepsis colitis'.split(' ');
  const notes = [...problems, ...problems, ...problems, 'zzyxitis'].map((problem, k) => goldNote(`n${k}`, problem));
  const [gold, out] = [folderOf(Object.assign({}, ...notes)), `${folderOf({})}/model`];
  expect(run('learn', gold, '--out', out, '--from-scratch')).toMatchObject({ status: 0, stderr: '' });
  expect(readFileSync(`${out}/coreference.json`, 'utf8')).not.toContain('zzyx');

  const unseen = folderOf(goldNote('a', 'psoriasis'));
  const score = (...flags: string[]) =>
    JSON.parse(run('evaluate', unseen, '--mentions', 'given', '--json', ...flags).stdout).coreference.mean;
  expect(score('--model', out)).toBe(1);
  expect(score()).toBeLessThan(1);
});

test('refuses notes without chains, and a folder that holds another tagger', () => {
  const out = folderOf({ 'manifest.json': '{}' });
  const unchained = folderOf({ 'a.txt': 'Has gout.', 'a.ann': 'T1\tproblem 4 8\tgout\n' });
  const refusal = (words: string) => ({ status: 1, stdout: '', stderr: expect.stringContaining(words) });
  expect(run('learn', unchained, '--out', out)).toMatchObject(refusal('no note has a labelled chain'));
  expect(run('learn', folderOf(goldNote('a', 'gout')), '--out', out)).toMatchObject(refusal('holds another tagger'));
  expect(readdirSync(out)).toEqual(['manifest.json']);
});
