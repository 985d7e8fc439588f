import { once } from 'node:events';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { analyzeToJson, jsonLines, startAnalyze } from '../support/command';
import { folderOf } from '../support/labelled';

const ROW = { id: 1, text: 'No rash.\nHas "mild" gout.' };
const CSV = 'id,text\n1,"No rash.\nHas ""mild"" gout."\n';

test('reads a note alike from CSV, TSV and JSON Lines, gzipped or not, and from standard input', () => {
  const tables = {
    'a.csv': CSV,
    'b.csv.gz': gzipSync(CSV.replace('id,text', 'ROW_ID,TEXT')),
    'c.tsv': CSV.replaceAll(',', '\t'),
    'd.jsonl': jsonLines([ROW]),
    'e.jsonl.gz': gzipSync(jsonLines([ROW])),
  };
  const paths = [...Object.keys(tables), '-'];
  const { results, ...run } = analyzeToJson(folderOf(tables), paths.join(' '), { input: jsonLines([ROW]) });
  expect(run).toEqual({ status: 0, stderr: '' });
  expect(results[0].mentions.map(({ status }) => status)).toEqual(['absent', 'present']);
  expect(results).toEqual(paths.map((file) => ({ ...results[0], file, id: '1' })));
});

test('takes the named columns, and names the flag when one is missing', () => {
  const folder = folderOf({ 'a.csv': 'id,Visit No,Body\n1,007,Has gout.\n', 'b.csv': 'Zzyxquill,has gout\n' });
  const { results, stderr, status } = analyzeToJson(folder, 'b.csv a.csv --text-column body --id-column visit_no');
  expect(results).toMatchObject([{ id: '007', mentions: [{ text: 'gout' }] }]);
  expect(stderr).toMatch(/^.*b\.csv: .*"body".*--text-column\.\n$/);
  expect(stderr).not.toContain('Zzyxquill');
  expect(status).toBe(1);
});

test('numbers the rows of a table without ids, and tells of that and of a repeated id', () => {
  const folder = folderOf({ 'a.csv': 'text\nHas gout.\nNo rash.\n', 'b.csv': 'id,text\nx,Has gout.\nx,No rash.\n' });
  const { results, stderr, status } = analyzeToJson(folder, 'a.csv b.csv');
  expect(results.map(({ id }) => id)).toEqual(['1', '2', 'x', 'x']);
  expect(stderr).toMatch(/a\.csv: there is no id column.*\n.*b\.csv, line 3 \(id x\): an earlier row has the same id/);
  expect(status).toBe(0);
});

test('warns of a short row and of a table with no rows', () => {
  const folder = folderOf({ 'a.csv': 'id,text,ward\n1,Has gout.\n', 'b.csv': 'id,text\n' });
  expect(analyzeToJson(folder, 'a.csv b.csv')).toMatchObject({
    results: [{ id: '1' }],
    stderr: expect.stringMatching(/a\.csv, line 2 .*fewer cells.*\n.*b\.csv has no rows/),
    status: 0,
  });
});

test('names each bad row by its line, quotes none, and goes on', () => {
  const input = [
    '{"id": "a", "text": "Has gout."}',
    '{"id": "b", "text": "Zzyxquill',
    '',
    '["Zzyxquill"]',
    '{"id": "c", "text": null}',
    '{"text": "Zzyxquill"}',
    '{"id": 12345678901234567890, "text": "Zzyxquill"}',
    '{"id": "d", "text": "Zzyxquill\\u0000"}',
    '{"id": "", "text": "Zzyxquill"}',
    '{"id": "z", "text": "No rash."}',
  ].join('\r\n');
  const { results, stderr, status } = analyzeToJson(folderOf({}), '-', { input });
  expect(results.map(({ id }) => id)).toEqual(['a', 'z']);
  expect(stderr.match(/(?<=standard input, line )\d+/g)).toEqual(['2', '4', '5', '6', '7', '8', '9']);
  expect(stderr).not.toContain('Zzyxquill');
  expect(status).toBe(1);
});

test.each([1, 2])('answers a line of standard input before the next comes, with %i jobs', async (jobs) => {
  const { child, ended } = startAnalyze(folderOf({}), `- --format json --jobs ${jobs}`);
  child.stdin.write(jsonLines([ROW]));
  const [answer] = await once(child.stdout, 'data');
  expect(JSON.parse(answer).id).toBe('1');
  child.stdin.end();
  expect(await ended).toMatchObject({ status: 0 });
});
