import { readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { searchNotes } from '../../server/src/files/search';
import { SearchCache } from '../../server/src/files/search-cache';
import { loadTerms } from '../../server/src/files/terms';
import { noteDate } from '../../server/src/ide/search-date';
import { tagging } from '../support/corrections';
import { engine } from '../support/engine';
import { folderOf } from '../support/labelled';

async function hitsIn(markup: string, query: string, terms?: string) {
  const marked = tagging(markup);
  const withTerms = { ...marked.engine, terms: await loadTerms(terms ? [terms] : []) };
  const { hits } = await searchNotes(query, [folderOf({ 'a.txt': marked.text })], withTerms);
  return hits.map(({ text, literal, status }) => `${text}: ${literal ? 'literal' : status}`);
}

test.each([
  ['furosemide', 'Takes {Lasix|R} daily.', ['Lasix: present']],
  ['heart attack', 'No {myocardial infarction|P}.', ['myocardial infarction: absent']],
  ['pain', 'Denies {chest pain|P}. Likes painting.', ['chest pain: absent']],
  ['chest pain', 'Has {knee pain|P} and a {chest film|T}.', []],
  ['pain', 'Takes {pain medication|R}.', ['pain: literal']],
  ['kidney stone', 'No kidney\nstones.', ['kidney\nstones: literal']],
  ['ALL', 'Has {ALL|P}. We told them all.', ['ALL: present']],
  ['meniere disease', 'Has {Ménière’s disease|P}.', ['Ménière’s disease: present']],
])('%s in %j', async (query, markup, expected) => {
  expect(await hitsIn(markup, query)).toEqual(expected);
});

test("finds a user's term by its synonyms", async () => {
  expect(await hitsIn('Uses triple mix.', 'magic mouthwash', 'examples/terms.csv')).toEqual(['triple mix: present']);
});

test('honours corrections', async () => {
  const { engine } = tagging(readFileSync('test/fixtures/sidecar/note.txt', 'utf8').replace('fever', '{fever|P}'));
  const { hits } = await searchNotes('fever', ['test/fixtures/sidecar'], engine);
  expect(hits).toMatchObject([{ status: 'possible', quotation: 'No fever.' }]);
});

test('searches unsaved text in place of the file, and counts what it read and skipped', async () => {
  const folder = folderOf({ 'a.txt': 'Has gout.', 'b.txt': 'Well.', 'c.txt': 'a\0b', 'd.pdf': '' });
  const openTexts = new Map([
    [join(folder, 'b.txt'), 'No gout.'],
    [join(folder, '..', 'outside.txt'), 'Has gout.'],
  ]);
  const onProgress = vi.fn();
  const { hits, read, skipped } = await searchNotes('gout', [folder, folder], engine, { openTexts, onProgress });
  expect(hits.map(({ file, status }) => `${basename(file)} ${status}`)).toEqual(['a.txt present', 'b.txt absent']);
  expect(read).toBe(2);
  expect(skipped.map(({ message }) => message)).toEqual([
    expect.stringMatching(/d\.pdf: not named as a note/),
    expect.stringMatching(/c\.txt: not a text note/),
  ]);
  expect(onProgress).toHaveBeenLastCalledWith(3, 3);
});

test('analyses only notes that could hold a hit, and again only those that changed', async () => {
  const folder = folderOf({ 'a.txt': 'Has gout and asthma.', 'b.txt': 'Has anemia.' });
  const tag = vi.fn(engine.tagger.tag.bind(engine.tagger));
  const counting = { ...engine, tagger: { tag } };
  const search = (query: string) => searchNotes(query, [folder], counting, { remember: true });
  await search('gout');
  expect((await search('asthma')).hits).toMatchObject([{ text: 'asthma', status: 'present' }]);
  expect(tag).toHaveBeenCalledTimes(1);
  writeFileSync(join(folder, 'a.txt'), 'No asthma.');
  expect((await search('asthma')).hits).toMatchObject([{ status: 'absent' }]);
});

test('the cache forgets what has gone longest unused', () => {
  const cache = new SearchCache(2000);
  cache.set('a', [], 1000);
  cache.set('b', [], 1000);
  cache.get('a');
  cache.set('c', [], 1000);
  expect(['a', 'b', 'c'].map((digest) => cache.get(digest))).toEqual([[], undefined, []]);
});

test('stops when it is cancelled', async () => {
  const controller = new AbortController();
  const onProgress = vi.fn(() => controller.abort());
  const folder = folderOf({ 'a.txt': '', 'b.txt': '' });
  await expect(searchNotes('gout', [folder], engine, { signal: controller.signal, onProgress })).rejects.toThrow(
    'aborted',
  );
  expect(onProgress).toHaveBeenCalledTimes(1);
});

test.each([
  ['Admission Date: 03/02/2025   Discharge Date: 03/07/2025', '03/07/2025'],
  ['DATE OF VISIT: [**2119-4-2**]', '2119-4-2'],
  ['Date: March 3, 2024 10:15', 'March 3, 2024'],
  ['Date of Birth: 01/02/1950\nBirth date: 01/02/1950', null],
  ['Admission date: 03/02/2025\nExpected discharge date: 03/07/2025', null],
  ['Date: 01/02/2024\nDate: 05/06/2024', null],
  ['Fell on 01/02/2024.', null],
])('the date of %j is %s', (text, date) => {
  expect(noteDate(text)).toBe(date);
});
