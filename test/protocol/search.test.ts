import { expect, test } from 'vitest';
import { CancellationTokenSource } from 'vscode-languageserver-protocol';
import { startServer, workspaceWith } from '../support/server-fixtures';

const NOTES = {
  'a.txt': 'Date of service: 2024-03-02\n\nPLAN:\nContinue furosemide 40 mg daily.\n',
  'ward/b.txt': 'She is allergic to Lasix.\n',
  'c.txt': 'Has gout.\n',
  'binary.txt': 'Lasix\0',
};

test('a search finds every name in every note, unsaved edits included, with progress and CSV', async () => {
  const { folder, uri } = workspaceWith(NOTES);
  const client = await startServer({ folder });
  client.open('Has gout.\nTakes Lasix.', uri('c.txt'));
  const result = await client.request('clinicalCoref/search', { query: 'Lasix', workDoneToken: 'work' });
  expect(result).toMatchObject({
    hits: [
      { uri: uri('a.txt'), text: 'furosemide', status: 'present', section: 'PLAN', date: '2024-03-02' },
      { uri: uri('c.txt'), range: { start: { line: 1, character: 6 } }, quotation: 'Takes Lasix.' },
      { uri: uri('ward/b.txt'), status: 'allergen' },
    ],
    read: 3,
    skipped: [expect.stringContaining('binary.txt')],
    csv: expect.stringContaining('Continue furosemide 40 mg daily.'),
  });
  const progress = client.all('$/progress').map(({ value }) => value.percentage ?? value.kind);
  expect(progress).toEqual([0, 25, 50, 75, 100, 'end']);
  expect((await client.request('clinicalCoref/search', { query: 'Lasix', folder: uri('ward') })).read).toBe(1);
});

test('workspace symbols hold the name that was typed', async () => {
  const client = await startServer({ folder: workspaceWith(NOTES).folder });
  expect(await client.request('workspace/symbol', { query: '' })).toEqual([]);
  expect(await client.request('workspace/symbol', { query: 'lasix' })).toMatchObject([
    { name: 'furosemide (lasix)', containerName: 'present · PLAN · 2024-03-02' },
    { name: 'Lasix', containerName: 'allergen' },
  ]);
});

test('a cancelled search stops', async () => {
  const notes = Array.from({ length: 100 }, (_, i) => [`${i}.txt`, `Had gout on day ${i}.\n`.repeat(200)]);
  const client = await startServer({ folder: workspaceWith(Object.fromEntries(notes)).folder });
  const cancellation = new CancellationTokenSource();
  const search = client.request('clinicalCoref/search', { query: 'gout', workDoneToken: 1 }, cancellation.token);
  await client.next('$/progress', ({ value }) => value.kind === 'report');
  const ended = client.next('$/progress', ({ value }) => value.kind === 'end');
  cancellation.cancel();
  await expect(search).rejects.toMatchObject({ code: -32800 });
  await ended;
  expect(client.all('$/progress').at(-2).value.percentage).toBeLessThan(100);
});

test('without a folder, a search says what it needs', async () => {
  await expect((await startServer()).request('clinicalCoref/search', { query: 'gout' })).rejects.toThrow(
    'Open a folder',
  );
});
