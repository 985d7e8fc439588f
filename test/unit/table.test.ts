import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { DigestSet, digestOf } from '../../server/src/files/digests';
import { readNoteTable } from '../../server/src/files/note-table';
import { folderOf } from '../support/labelled';

const CLEAN = 'id,text\n1,"No rash, é;\nHas ""mild"" gout."\n2,5" wound\n';
const CELLS = [
  { id: '1', text: 'No rash, é;\nHas "mild" gout.' },
  { id: '2', text: '5" wound' },
];
const SEMICOLONS = CLEAN.replace(/^(\w+),/gm, '$1;');

async function rowsOf(content: string | Uint8Array, name = 'a.csv', encoding?: string) {
  const rows = [];
  for await (const row of readNoteTable(join(folderOf({ [name]: content }), name), { encoding })) rows.push(row);
  return rows;
}

test.each(
  Object.entries({
    clean: CLEAN,
    semicolons: SEMICOLONS,
    tabs: CLEAN.replace(/^(\w+),/gm, '$1\t'),
    'a sep= line': `sep=;\r\n${SEMICOLONS}`,
    'a byte-order mark': `\ufeff${CLEAN}`,
    'UTF-16': Buffer.from(`\ufeff${CLEAN}`, 'utf16le'),
    'gzipped UTF-16': gzipSync(Buffer.from(`\ufeff${CLEAN}`, 'utf16le').swap16()),
    'empty rows': `\n${CLEAN.replace('\n2', '\n,\n\n2')},,\n`,
    'a title': `Text,\n"Exported, 2024",\n\n${CLEAN}`,
    'other names': CLEAN.replace('id,text', ' Note ID ,TEXT'),
    'blanks after commas': CLEAN.replace(/^(\w+),/gm, '$1, '),
    'a repeated header': CLEAN.replace('\n2', '\nid,text\n2'),
    'mixed line ends': CLEAN.replace('text\n', 'text\r\n').replace('\n2', '\r2').trimEnd(),
  }),
)('reads a table with %s', async (_, content) => {
  expect(await rowsOf(content)).toMatchObject(CELLS.map((cells) => ({ cells })));
});

test('decodes by the named encoding, and across the pieces of a long file', async () => {
  expect(await rowsOf(Buffer.from(CLEAN, 'latin1'), 'a.csv', 'windows-1252')).toEqual(await rowsOf(CLEAN));
  const cells = { id: '1', text: '🙂é'.repeat(50_000) };
  expect(await rowsOf(`id,text\n1,${cells.text}`)).toEqual([{ line: 2, cells }]);
  expect(await rowsOf(JSON.stringify(cells), 'a.jsonl')).toEqual([{ line: 1, cells }]);
});

test('gives each bad row a problem at its first line, and never joins two notes', async () => {
  const lines = ['id,text', '1,"a', 'b"', '2,c,d', '3', '4,"open', '5,"e"', '6,f', '7,"open', '8,g'];
  expect((await rowsOf(lines.join('\r\n'))).map((row) => [row.line, row.problem ?? row.cells.text])).toEqual([
    [2, 'a\r\nb'],
    [4, expect.stringContaining('this row has 3')],
    [5, expect.stringContaining('this row has 1')],
    [6, expect.stringContaining('lines 6 to 7 are left out')],
    [8, 'f'],
    [9, expect.stringContaining('never closed')],
  ]);
});

test('takes the quotes in an unquoted TSV cell as text', async () => {
  expect(await rowsOf('id\ttext\n1\t"Bad" pain\n', 'a.tsv')).toMatchObject([{ cells: { text: '"Bad" pain' } }]);
});

test.each([
  ['a.csv', '', /empty/],
  ['a.csv', 'id,body\n1,x\n', /column named "text"/],
  ['a.csv', 'id,text,Text\n1,x,y\n', /more than one column/],
  ['a.csv', Buffer.from(CLEAN, 'utf16le'), /UTF-16/],
  ['a.csv.gz', gzipSync(CLEAN).subarray(0, 30), /cut short/],
  ['a.json', '[\n{"id": "1", "text": ""}\n]', /one JSON document/],
  ['a.jsonl', Buffer.from('{}', 'utf16le'), /UTF-16/],
])('refuses %s with the cause (%#)', async (name, content, cause) => {
  await expect(rowsOf(content, name)).rejects.toThrow(cause);
});

test('the set that finds repeated ids keeps its members as it grows', () => {
  const set = new DigestSet();
  const digests = Array.from({ length: 5000 }, (_, i) => digestOf(String(i)));
  expect(digests.every((digest) => set.add(digest))).toBe(true);
  expect(digests.some((digest) => set.add(digest))).toBe(false);
  expect(set.has(digestOf('other'))).toBe(false);
});
