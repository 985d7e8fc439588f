import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { readLabelledFolder } from '../../server/src/files/labelled';
import { folderOf } from '../support/labelled';

const run = (...args: string[]) => spawnSync(process.execPath, ['dist/cli.js', ...args], { encoding: 'utf8' });
const NOTES = { 'a.txt': 'Date: 2024-03-05\nMedications:\nLasix 40 mg daily\n', 'b.txt': '=1+1 takes furosemide.' };

test('prints a line a hit and the counts, and nothing on standard error', () => {
  const folder = folderOf(NOTES);
  const { stdout, stderr, status } = run('find', 'furosemide', folder);
  expect({ stderr, status }).toEqual({ stderr: '', status: 0 });
  expect(stdout).toContain(
    `${join(folder, 'a.txt')}:3:1: Lasix [present; Medications; 2024-03-05] "Lasix 40 mg daily"\n`,
  );
  expect(stdout).toMatch(/2 hits in 2 notes\. Read 2 notes, skipped 0\.\n$/);
});

test('writes CSV without formulas', () => {
  const rows = parse(run('find', 'lasix', folderOf(NOTES), '--format', 'csv').stdout, { columns: true });
  expect(rows).toMatchObject([{ date: '2024-03-05', literal: 'false' }, { quotation: "'=1+1 takes furosemide." }]);
});

test('searches a table, names what it cannot read, and goes on', () => {
  const folder = folderOf({
    'notes.csv': 'id,text\n7,No gout.\n',
    'a.txt': 'Has gout.',
    'a.txt.corrections.json': '{',
  });
  const paths = ['a.txt', 'notes.csv'].map((name) => join(folder, name));
  const { stdout, stderr, status } = run('find', 'gout', ...paths, '--format', 'json');
  expect(JSON.parse(stdout)).toMatchObject({ schema: 1, read: 1, hits: [{ id: '7', status: 'absent' }] });
  expect(stderr).toContain('a.txt.corrections.json is damaged');
  expect(status).toBe(1);
});

test('a corrected folder exports as training data', async () => {
  const out = join(folderOf({}), 'labelled');
  run('analyze', 'test/fixtures/sidecar', '--format', 'brat', '--out', out);
  const [{ text, mentions, chains }] = await readLabelledFolder(out);
  const words = mentions.map(({ start, end }) => text.slice(start, end));
  expect(mentions[words.indexOf('fever')].status).toBe('possible');
  expect(mentions[words.indexOf('zorbitis')].type).toBe('problem');
  expect(chains).toContainEqual([words.indexOf('atenolol'), words.indexOf('Atenolol')]);
});
