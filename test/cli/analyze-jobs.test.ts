import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { expect, test } from 'vitest';
import { analyzeIn, analyzeToJson, jsonLines, numberedRows } from '../support/command';
import { folderOf } from '../support/labelled';

test('several jobs give the same output and messages, in the same order', () => {
  const long = { id: 'long', text: 'She has gout. It flared.\n'.repeat(300) };
  const folder = folderOf({ 'a.jsonl': jsonLines([long, { id: 'bad', text: '\0' }, 'bad', ...numberedRows(80)]) });
  const one = analyzeToJson(folder, 'a.jsonl');
  expect(one.results).toHaveLength(81);
  expect(analyzeToJson(folder, 'a.jsonl --jobs 3')).toEqual(one);
});

test("a dead worker's notes go to another, and only a note that kills two is left out", () => {
  const rows = numberedRows(12);
  rows[3].text = 'Mishap has gout.';
  rows[8].text = 'Poison has gout.';
  const folder = folderOf({ 'a.jsonl': jsonLines(rows) });
  const { results, stderr, status } = analyzeToJson(folder, 'a.jsonl --jobs 2', { preload: 'dying-worker' });
  expect(results.map(({ id }) => id)).toEqual(rows.map(({ id }) => id).filter((id) => id !== 'n8'));
  expect(existsSync(join(folder, 'died')), 'the mishap killed a worker').toBe(true);
  expect(stderr).toMatch(/a worker died .* on a\.jsonl, line 9/);
  expect(stderr).toMatch(/line 9 \(id n8\): a second worker died/);
  expect(status).toBe(1);
});

test('says once for all workers that the slower runtime is in use', () => {
  const folder = folderOf({ 'a.jsonl': jsonLines(numberedRows(4)) });
  const { results, stderr } = analyzeToJson(folder, 'a.jsonl --jobs 2', { preload: 'no-native-runtime' });
  expect(results).toHaveLength(4);
  expect(stderr).toMatch(/^.*WebAssembly.*\n$/);
});

test('shows the rate and the time left on a terminal, and then a summary', () => {
  const folder = folderOf({ 'a.jsonl': jsonLines([...numberedRows(30), 'bad']) });
  const shown = stripVTControlCharacters(analyzeIn(folder, 'a.jsonl --out out', { preload: 'terminal' }).stderr);
  expect(shown).toMatch(/31\/31 \| [\d.]+ notes\/s \| 0s left/);
  expect(shown).toMatch(/Notes: 30 analysed, 1 failed, in \w+\.\n$/);
});
