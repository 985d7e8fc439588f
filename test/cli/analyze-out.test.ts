import { existsSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { analyzeIn, analyzeToJson, contentsOf, jsonLines, numberedRows, startAnalyze } from '../support/command';
import { folderOf } from '../support/labelled';

const CLEAN = { status: 0, stdout: '', stderr: '' };
const JOURNAL = '.clinical-coref-journal';

const visible = (folder: string) => Object.keys(contentsOf(folder)).filter((path) => !path.startsWith('.'));

test("writes each note's text and result under its path, and does not read its own output", () => {
  const folder = folderOf({ 'n/a.txt': '\ufeffHas gout.\r\n', 'n/ward/a.txt': 'No rash.' });
  for (let run = 0; run < 2; run++) expect(analyzeIn(folder, 'n --format brat --out n/out')).toEqual(CLEAN);
  const out = join(folder, 'n', 'out');
  expect(visible(out)).toEqual(['a.ann', 'a.txt', 'annotation.conf', 'visual.conf', 'ward/a.ann', 'ward/a.txt']);
  expect(contentsOf(out)).toMatchObject({ 'a.txt': 'Has gout.\r\n', 'a.ann': 'T1\tproblem 4 8\tgout\n' });
});

test('keeps every note, inside the folder, when names clash or ids are no file names', () => {
  const ids = ['../up', 'CON', 'x'.repeat(300), 'a:b', 'A', 'same', 'same'];
  const rows = jsonLines(ids.map((id) => ({ id, text: 'Has gout.' })));
  const folder = folderOf({ 'one/a.txt': 'No rash.', 'two/a.txt': 'No fever.', 't.jsonl': rows });
  const { stderr, status } = analyzeIn(folder, 'one two t.jsonl --format json --out out');
  const files = contentsOf(join(folder, 'out'));
  const results = Object.keys(files).filter((path) => path.endsWith('.json'));
  expect(results.flatMap((path) => JSON.parse(files[path]).id ?? []).sort()).toEqual([...ids].sort());
  expect(files).toMatchObject({ 'a.txt': 'No rash.', 'a~2.txt': 'No fever.', '%2E.%2Fup.txt': 'Has gout.' });
  expect(results).toEqual(expect.arrayContaining(['%43ON.json', 'a%3Ab.json', 'A~3.json']));
  expect(stderr).toMatch(/two.a\.txt: .*same name.*~2/);
  expect(status).toBe(0);
});

test.each(['n --out n', 'n/a.txt --out n', 'n/a.txt --out n/../n', 'n/t.csv --out n', 'n --out .'])(
  '%s overwrites no input',
  (line) => {
    const inputs = { 'a.txt': 'Has gout.', 'n/a.txt': 'No rash.', 't.csv': 'id,text\nt,No fever.\n' };
    const folder = folderOf(Object.fromEntries(Object.entries(inputs).map(([path, text]) => [`n/${path}`, text])));
    expect(analyzeIn(folder, `${line} --format csv`)).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/overwrite/),
    });
    const after = contentsOf(join(folder, 'n'));
    delete after[JOURNAL];
    expect(after).toEqual(inputs);
  },
);

test('a killed run resumes, to the same folder as a run that was never killed', async () => {
  const folder = folderOf({ 'a.jsonl': jsonLines(numberedRows(150)) });
  const out = join(folder, 'out');
  const { child, ended } = startAnalyze(folder, '- --format json --out out --jobs 2');
  child.stdin.write(jsonLines(numberedRows(100)));
  await vi.waitUntil(() => existsSync(join(out, 'n20.json')), { timeout: 100_000, interval: 5 });
  child.kill('SIGKILL');
  expect(await ended).toMatchObject({ signal: 'SIGKILL', stderr: '' });
  const { ino, mtimeMs } = statSync(join(out, 'n10.json'));

  const input = jsonLines(numberedRows(150));
  expect(analyzeIn(folder, '- --format json --out out', { input })).toEqual(CLEAN);
  analyzeIn(folder, '- --format json --out whole', { input });
  expect(visible(out)).toHaveLength(300);
  expect(contentsOf(out)).toEqual(contentsOf(join(folder, 'whole')));
  expect(statSync(join(out, 'n10.json'))).toMatchObject({ ino, mtimeMs });
});

test('a kill in the middle of a write leaves no result that looks whole', () => {
  const folder = folderOf({ 'a.jsonl': jsonLines(numberedRows(8)) });
  const out = join(folder, 'out');
  analyzeToJson(folder, 'a.jsonl --out out', { preload: 'killed-while-writing' });
  expect(visible(out).slice(-3)).toEqual(['n4.json', 'n4.txt', 'n5.txt']);

  analyzeToJson(folder, 'a.jsonl --out out');
  expect(visible(out)).toHaveLength(16);
  expect(readdirSync(out).filter((name) => name.startsWith('.'))).toEqual([JOURNAL]);
});

test('keeps no stale result when a note, a flag, a term table or an output file changes', () => {
  const folder = folderOf({
    'n/a.txt': 'Has gout.',
    'n/b.txt': 'No rash.',
    't.csv': 'name,type,code\ngout,problem,1\n',
  });
  const out = join(folder, 'out');
  const run = (flags = '') => {
    analyzeToJson(folder, `n --out out --terms t.csv${flags}`);
    return JSON.parse(contentsOf(out)['a.json']);
  };
  const first = run();
  expect(run(' --resolver exact').resolver).toBe('exact');
  expect(run()).toEqual(first);

  writeFileSync(join(out, 'a.json'), '{}');
  rmSync(join(out, 'b.txt'));
  expect(run()).toEqual(first);
  expect(contentsOf(out)['b.txt']).toBe('No rash.');

  writeFileSync(join(folder, 't.csv'), 'name,type,code\ngout,problem,2\n');
  expect(run().mentions[0].term.code).toBe('2');

  writeFileSync(join(folder, 'n', 'a.txt'), 'Has asthma.');
  writeFileSync(join(folder, 'n', 'b.txt'), '\0');
  expect(run().mentions[0].text).toBe('asthma');
  expect(visible(out)).not.toContain('b.json');
});

test('warns when a new text outdates the result in another format', () => {
  const folder = folderOf({ 'a.txt': 'Has gout.', 'b.txt': 'No rash.' });
  analyzeIn(folder, 'a.txt b.txt --format brat --out out');
  writeFileSync(join(folder, 'a.txt'), 'Has asthma.');
  expect(analyzeToJson(folder, 'a.txt b.txt --out out').stderr).toMatch(/^.*a\.ann no longer fits.*\n$/);
});

test('refuses a journal from a newer release, and an --out that is a file', () => {
  const folder = folderOf({ 'a.txt': 'Has gout.', [`out/${JOURNAL}`]: 'clinical-coref journal, format 2' });
  expect(analyzeIn(folder, 'a.txt --out out')).toMatchObject({ status: 1, stderr: expect.stringContaining('newer') });
  expect(analyzeIn(folder, 'a.txt --out a.txt').stderr).toContain('a file, not a folder');
});
