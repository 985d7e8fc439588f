import { existsSync, readFileSync, rmSync, utimesSync } from 'node:fs';
import { expect, test } from 'vitest';
import { CLOZAPINE, startServer, workspaceWith } from '../support/server-fixtures';

const NOTE = `${CLOZAPINE}\nShe has gout.\nThe weather was mild.\nThe gout flared.\nShe has asthma.\n`;
const SIDECAR = 'a.txt.corrections.json';

async function openSavedNote(files = {}) {
  const workspace = workspaceWith({ 'a.txt': NOTE, ...files });
  const client = await startServer({ folder: workspace.folder });
  return { ...workspace, client, note: client.open(NOTE, workspace.uri('a.txt')) };
}

test('each kind of correction takes effect at once, and is undone', async () => {
  const note = (await startServer()).open(NOTE);
  const cases = [
    ['Link “Clozapine” to “Clozapine”', 'Clozapine', 1, 'mention 2 of 2'],
    ['Unlink', 'gout', 0, /^gout · problem · present(?! ·)/],
    ['to a test', 'asthma', 0, 'asthma · test'],
    ['status of “asthma”: absent', 'asthma', 0, 'problem · absent'],
    ['as a problem', 'weather', 0, 'weather · problem'],
    ['Remove', 'asthma', 0, /^$/],
  ] as const;
  for (const [title, words, nth, effect] of cases) {
    const before = await note.hover(words, nth);
    expect(before ?? '').not.toMatch(effect);
    await note.choose(title, words, nth);
    expect((await note.hover(words, nth)) ?? '').toMatch(effect);
    await note.choose('Undo', words, nth);
    expect(await note.hover(words, nth)).toBe(before);
  }
});

test('a dismissal is saved without note text, and survives edits elsewhere and reopening', async () => {
  const { client, note, path, uri } = await openSavedNote();
  await note.choose('Dismiss', 'Clozapine', 1);
  expect(await note.pushed()).toEqual([]);
  expect(readFileSync(path(SIDECAR), 'utf8')).not.toMatch(/clozapine|mg/i);
  expect(readFileSync(path('a.txt'), 'utf8')).toBe(NOTE);
  note.close();
  const again = client.open(`Seen today.\n\n${NOTE}`, uri('a.txt'));
  expect(await again.pushed()).toEqual([]);
  await again.choose('Undo', 'Seen');
  expect(await again.pushed()).toHaveLength(1);
  expect(existsSync(path(SIDECAR))).toBe(false);
});

test('a correction that loses its anchor is reported and kept until it is discarded', async () => {
  const { note, path } = await openSavedNote();
  await note.choose('to a test', 'asthma');
  note.replace('She has asthma.', 'Goodbye.');
  expect((await note.diagnostics())[1]).toMatchObject({ code: 'lost-correction', range: { start: { line: 6 } } });
  expect(existsSync(path(SIDECAR))).toBe(true);
  await note.choose('Discard', 'Goodbye');
  expect(await note.diagnostics()).toHaveLength(1);
});

test.each([
  ['damaged', '{"format": 1, "corr', 'is damaged'],
  ['newer', '{"format": 99}', 'Update Clinical Coref'],
])('a %s sidecar is reported and never overwritten', async (_, content, cause) => {
  const { client, note, path } = await openSavedNote({ [SIDECAR]: content });
  expect(await note.diagnostics()).toHaveLength(1);
  expect(client.messages()).toEqual([expect.stringContaining(cause)]);
  await note.choose('Dismiss', 'Clozapine', 1);
  expect(client.messages()[1]).toContain(cause);
  expect(readFileSync(path(SIDECAR), 'utf8')).toBe(content);
});

test('a sidecar that changes on disk is noticed without help from the editor', async () => {
  const { client, note, path } = await openSavedNote();
  await note.choose('Dismiss', 'Clozapine', 1);
  expect(await note.pushed()).toEqual([]);
  rmSync(path(SIDECAR));
  await client.next('textDocument/publishDiagnostics', ({ diagnostics }) => diagnostics.length === 1);
});

test("an untitled note's corrections follow it into the file that it is saved as, and no other", async () => {
  const { folder, path, uri, write } = workspaceWith({ 'old.txt': NOTE });
  utimesSync(path('old.txt'), 0, 0);
  const client = await startServer({ folder });
  const [old, untitled] = [client.open(NOTE, uri('old.txt')), client.open(NOTE)];
  await untitled.choose('Dismiss', 'Clozapine', 1);
  write('a.txt', NOTE);
  untitled.close();
  const saved = client.open(NOTE, uri('a.txt'));
  await client.next('textDocument/publishDiagnostics', (sent) => sent.uri === saved.uri && !sent.diagnostics.length);
  expect(existsSync(path(SIDECAR))).toBe(true);
  expect(await old.diagnostics()).toHaveLength(1);
});

test('an offer made before an edit, or a malformed correction, is refused', async () => {
  const { client, note, path } = await openSavedNote();
  const [offer] = await note.offers('Clozapine', 1);
  note.replace('gout', 'acne');
  await client.request('workspace/executeCommand', offer);
  const correction = { kind: 'retype', range: note.rangeOf('asthma'), type: 'disease' };
  await client.request('workspace/executeCommand', {
    ...offer,
    arguments: [{ uri: note.uri, version: 2, correction }],
  });
  expect(client.messages()).toEqual([expect.stringContaining('has changed'), expect.stringContaining('unknown')]);
  expect(existsSync(path(SIDECAR))).toBe(false);
});

test('the light bulb shows unasked only beside a diagnostic', async () => {
  const codeActionLiteralSupport = { codeActionKind: { valueSet: ['quickfix'] } };
  const note = (
    await startServer({ capabilities: { textDocument: { codeAction: { codeActionLiteralSupport } } } })
  ).open(NOTE);
  const unasked = (range) =>
    note.ask('textDocument/codeAction', { range, context: { diagnostics: [], triggerKind: 2 } });
  expect(await unasked(note.rangeOf('asthma'))).toEqual([]);
  expect((await unasked(note.rangeOf('Clozapine', 1)))[0]).toMatchObject({
    kind: 'quickfix',
    title: expect.stringMatching(/^Dismiss/),
  });
});
