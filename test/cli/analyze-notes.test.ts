import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { anchorOf } from '../../server/src/corrections/anchor';
import { noCorrections } from '../../server/src/corrections/correction';
import { formatSidecar } from '../../server/src/corrections/sidecar-format';
import { parseNote } from '../../server/src/text/note';
import { analyzeIn, analyzeToJson, jsonLines, numberedRows, startAnalyze } from '../support/command';
import { folderOf } from '../support/labelled';

const NOTE = 'Has gout.\r\nThe gout flared.';

test('prints a line of JSON a note, with the path as given, and opens no connection', () => {
  const run = analyzeToJson(folderOf({ 'a.txt': NOTE, 'b.txt': '' }), './a.txt b.txt', { preload: 'no-network' });
  expect(run).toMatchObject({ status: 0, stderr: '' });
  expect(run.results).toMatchObject([
    { schema: 1, file: './a.txt', mentions: [{ text: 'gout' }, { start: 11, end: 19, type: 'problem', chain: 0 }] },
    { file: 'b.txt', mentions: [] },
  ]);
});

test('prints a report by default', () => {
  expect(analyzeIn(folderOf({ 'a.txt': NOTE }), 'a.txt').stdout).toMatch(/^a\.txt: 2 mentions[^]*= The gout/);
});

test('walks a folder in sorted order, and is silent on labels and hidden files', () => {
  const notes = { 'n/z.txt': NOTE, 'n/m/b.TXT': NOTE, 'n/a.txt.gz': gzipSync(NOTE) };
  const others = { 'n/z.ann': '', 'n/z.json': '', 'n/annotation.conf': '', 'n/.git/x.txt': '', 'n/README.md': '' };
  const { results, stderr } = analyzeToJson(folderOf({ ...notes, ...others }), 'n');
  expect(results.map(({ file }) => file)).toEqual([join('n', 'a.txt.gz'), join('n', 'm', 'b.TXT'), join('n', 'z.txt')]);
  expect(results[0].mentions).toEqual(results[2].mentions);
  expect(stderr).toBe('');
});

test('tells of what it passed over, and fails for a folder without notes', () => {
  const folder = folderOf({ 'n/a.txt': NOTE, 'n/b.docx': '', 'n/c.csv': '', 'empty/.keep': '' });
  const { stderr, status } = analyzeToJson(folder, 'n empty');
  expect(stderr).toMatch(/passed over n.b\.docx and 1 more[^]*empty: there are no notes/);
  expect(status).toBe(1);
});

test('names each bad note and its cause, quotes none, and goes on', () => {
  const folder = folderOf({
    'binary.txt': 'Zzyxquill\0',
    'long.txt.gz': gzipSync('Zzyxquill '.repeat(300_000)),
    'cut.txt.gz': gzipSync('Zzyxquill has gout.').subarray(0, 15),
    'bug.txt': 'ZzyxquillTripwire has gout.',
    'good.txt': NOTE,
  });
  const paths = 'missing.txt binary.txt long.txt.gz cut.txt.gz bug.txt good.txt';
  const { results, stderr, status } = analyzeToJson(folder, paths, { preload: 'planted-bug' });
  expect(stderr.trimEnd().split('\n')).toEqual(
    [
      /missing\.txt: no such file/,
      /binary\.txt: not a text note/,
      /long\.txt\.gz: too large: the limit is 2,500,000/,
      /cut\.txt\.gz: the gzip data is damaged/,
      /bug\.txt: the analysis failed \(TypeError/,
    ].map((message) => expect.stringMatching(message)),
  );
  expect(stderr).not.toMatch(/zzyxquill/i);
  expect(results.map(({ file }) => file)).toEqual(['good.txt']);
  expect(status).toBe(1);
});

test('line ends, byte-order marks, UTF-16 and a named encoding give the same mentions', () => {
  const text = 'Zoë’s mother had diabetes.\nNo fever.\nShe has gout. The gout flared.\n';
  const folder = folderOf({
    'plain.txt': `\ufeff${text}`,
    'le.txt': Buffer.from(`\ufeff${text}`, 'utf16le'),
    'be.txt': Buffer.from(`\ufeff${text}`, 'utf16le').swap16(),
    'named.txt': Buffer.from(text.replace('’', '\x92'), 'latin1'),
    'clean.txt': text,
    'cr.txt': text.replaceAll('\n', '\r'),
    'crlf.txt': text.replaceAll('\n', '\r\n'),
  });
  const [clean, cr, crlf] = analyzeToJson(folder, 'clean.txt cr.txt crlf.txt').results.map(({ mentions }) => mentions);
  const encoded = analyzeToJson(folder, 'plain.txt le.txt be.txt named.txt --encoding windows-1252');
  expect(clean.map(({ text }) => text)).toContain('fever');
  expect(encoded.results.map(({ mentions }) => mentions)).toEqual([clean, clean, clean, clean]);
  expect(encoded.stderr).toBe('');
  expect(cr).toEqual(clean);
  const shifted = clean.map(({ start, line, text, type, status, chain }) => ({
    start: start + line - 1,
    ...{ line, text, type, status, chain },
  }));
  expect(crlf).toMatchObject(shifted);
});

test('warns of undecodable bytes, and names the flag', () => {
  const run = analyzeToJson(folderOf({ 'a.txt': Buffer.from('Zoë has gout.', 'latin1') }), 'a.txt');
  expect(run).toMatchObject({ status: 0, stderr: expect.stringMatching(/a\.txt: .*--encoding/), results: [{}] });
});

test.each([
  ['--encoding klingon', /--encoding klingon is not a known encoding/],
  ['--format brat', /--out/],
  ['--jobs 0', /whole number/],
  ['--model missing', /Cannot load the model/],
  ['--rules missing.rules --jobs 2', /missing\.rules: no such file/],
])('refuses %s with one message', (flags, message) => {
  const { stdout, stderr, status } = analyzeIn(folderOf({ 'a.txt': NOTE, 'b.txt': NOTE }), `a.txt b.txt ${flags}`);
  expect(stderr.trimEnd().split('\n')).toEqual([expect.stringMatching(message)]);
  expect({ stdout, status }).toEqual({ stdout: '', status: 1 });
});

test('returns exactly the given mentions, and names a note that has none', () => {
  const folder = folderOf({ 'a.txt': NOTE, 'a.ann': 'T1\ttest 20 26\tflared\n', 'b.txt': NOTE });
  const { results, stderr, status } = analyzeToJson(folder, '. --mentions given');
  expect(results).toMatchObject([{ mentions: [{ start: 20, end: 26, type: 'test' }] }]);
  expect({ stderr, status }).toEqual({ stderr: expect.stringContaining('b.ann'), status: 1 });
});

test('honours corrections, and reports a lost one and a damaged sidecar', () => {
  const { salt } = noCorrections();
  const at = anchorOf(parseNote('Has gout.'), { start: 4, end: 8 }, salt)!;
  const sidecar = formatSidecar({ salt, items: [{ kind: 'status', at, status: 'possible' }] });
  const folder = folderOf({ 'a.txt': 'Has gout.', 'b.txt': 'Has asthma.', 'c.txt': 'Has gout.' });
  for (const name of 'abc') writeFileSync(join(folder, `${name}.txt.corrections.json`), name === 'c' ? '{' : sidecar);

  const { results, stderr, status } = analyzeToJson(folder, '. --jobs 2');
  expect(results.map(({ mentions }) => mentions[0].status)).toEqual(['possible', 'present', 'present']);
  expect(stderr).toMatch(/^.*b\.txt: .*line 1 has lost its mention.*\n.*c\.txt\.corrections\.json.*without.*\n$/);
  expect(status).toBe(1);
});

test.each([1, 2])('stops quietly when the reader closes the pipe, with %i jobs', async (jobs) => {
  const folder = folderOf({ 'a.jsonl': jsonLines(numberedRows(2000)) });
  const { child, ended } = startAnalyze(folder, `a.jsonl --format json --jobs ${jobs}`);
  await once(child.stdout, 'data');
  child.stdout.destroy();
  expect(await ended).toEqual({ status: 0, signal: null, stderr: '' });
});

test('prints one page, and asks for a folder for a second', () => {
  const { stdout, stderr, status } = analyzeIn(folderOf({ 'a.txt': NOTE, 'b.txt': NOTE }), 'a.txt b.txt --format html');
  expect(stdout.match(/<!doctype/gi)).toHaveLength(1);
  expect({ stderr, status }).toEqual({ stderr: expect.stringContaining('--out'), status: 1 });
});
