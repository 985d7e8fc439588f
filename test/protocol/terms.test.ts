import { expect, test } from 'vitest';
import { startServer, workspaceWith } from '../support/server-fixtures';

const table = (row) => `name,synonyms,type,code,system,definition\n${row}\n`;

test('a term table shows in the hover, reloads when it changes, and outlives a bad save', async () => {
  const { folder, uri, write } = workspaceWith({ 'terms.csv': table('blue protocol,,treatment,B1,LOCAL,Our bundle') });
  const client = await startServer({ folder, settings: { termFiles: ['terms.csv'] } });
  const note = client.open('We followed the blue protocol.');
  expect(await note.hover('blue')).toContain('Term: blue protocol · LOCAL B1\nDefinition: Our bundle');

  write('terms.csv', table('blue protocol,,treatment,B22,LOCAL,'));
  await client.next('clinicalCoref/noteStatus');
  expect(await note.hover('blue')).toContain('LOCAL B22');

  write('terms.csv', table('blue protocol,,colour,B333,LOCAL,'));
  client.notify('workspace/didChangeWatchedFiles', { changes: [{ uri: uri('terms.csv'), type: 2 }] });
  expect(await note.hover('blue')).toContain('LOCAL B22');
  expect(client.messages()).toEqual([expect.stringMatching(/terms\.csv, line 2: .*last good terms/)]);
});

test('a table that is missing at first is named once, and read when it appears', async () => {
  const { folder, write } = workspaceWith();
  const client = await startServer({ folder, settings: { termFiles: ['terms.csv'] } });
  const note = client.open('Has gout.');
  client.configure({ pronounHints: true });
  expect(await note.hover('gout')).toContain('problem');
  expect(client.messages()).toEqual([expect.stringMatching(/terms\.csv: no such file/)]);
  write('terms.csv', table('gout,,problem,G1,LOCAL,'));
  await client.next('clinicalCoref/noteStatus');
  expect(await note.hover('gout')).toContain('LOCAL G1');
});
