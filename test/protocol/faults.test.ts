import { cpSync, rmSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { CancellationTokenSource } from 'vscode-languageserver-protocol';
import { MAX_NOTE_LENGTH } from '../../server/src/analyze';
import { SHIPPED_MODEL } from '../../server/src/files/model';
import { CLOZAPINE, preload, startServer, workspaceWith } from '../support/server-fixtures';

const LONG = Array.from({ length: 3000 }, (_, i) => `On day ${i} she had cough and took aspirin.\n`).join('');

describe('while a long note is analysed', () => {
  test('another note is answered, and a cancelled request gets its reply', async () => {
    const client = await startServer();
    await client.open('Warm.').diagnostics();
    const long = client.open(LONG);
    const cancellation = new CancellationTokenSource();
    const waiting = long.ask('clinicalCoref/concepts', {}, cancellation.token);
    expect(await client.open('Has gout.').hover('gout')).toContain('problem');
    cancellation.cancel();
    await expect(waiting).rejects.toMatchObject({ code: -32800 });
    expect(client.all('clinicalCoref/noteStatus').map(({ uri }) => uri)).not.toContain(long.uri);
    expect(await client.stop()).toBe(0);
  });

  test('an edit cancels the work, and only the newest text is reported', async () => {
    const general = {
      staleRequestSupport: { cancel: true, retryOnContentModified: ['textDocument/semanticTokens/full'] },
    };
    const client = await startServer({ capabilities: { general } });
    const note = client.open(LONG);
    const decorations = note.ask('clinicalCoref/decorations');
    const tokens = note.ask('textDocument/semanticTokens/full').catch(({ code }) => code);
    await client.open('Has gout.').diagnostics();
    note.replace(LONG, 'Has asthma.');
    expect(await decorations).toMatchObject({ version: 2, mentions: [{ type: 'problem' }] });
    expect(await tokens).toBe(-32801);
    const versions = client.received
      .filter(({ params }) => params?.uri === note.uri)
      .map(({ params }) => params.version);
    expect(new Set(versions)).toEqual(new Set([2]));
  });

  test('closing it answers what was waiting', async () => {
    const note = (await startServer()).open(LONG);
    const waiting = note.ask('clinicalCoref/concepts');
    note.close();
    expect(await waiting).toBeNull();
  });
});

test.each([
  ['too long', 'x '.repeat(MAX_NOTE_LENGTH / 2), 'the limit is'],
  ['binary', '\0', 'not a text note'],
])('a note that becomes %s is refused once, loses its results, and recovers', async (_, addition, cause) => {
  const client = await startServer();
  const note = client.open(CLOZAPINE);
  expect(await note.pushed()).toHaveLength(1);
  note.replace('held', `<${addition}>`);
  expect(await note.pushed()).toEqual([]);
  note.replace('started', 'begun');
  expect(await note.ask('clinicalCoref/decorations')).toBeNull();
  expect(client.all('clinicalCoref/noteStatus').at(-1)).toMatchObject({
    version: 3,
    failure: expect.stringContaining(cause),
  });
  expect(client.messages()).toEqual([expect.stringContaining(cause)]);
  note.replace(`<${addition}>`, 'held');
  expect(await note.pushed()).toHaveLength(1);
});

test('a bug met in one note, or a malformed request, spoils nothing else', async () => {
  const client = await startServer({ nodeArguments: preload('planted-bug') });
  const [bad, good] = [client.open('Tripwire has gout.'), client.open(CLOZAPINE)];
  expect(await bad.hover('gout')).toBeUndefined();
  await expect(good.ask('textDocument/hover')).rejects.toMatchObject({ code: -32603 });
  expect(await good.diagnostics()).toHaveLength(1);
  bad.replace('Tripwire', 'She');
  expect(await bad.hover('gout')).toContain('problem');
});

test('an edit past the end of the text lands at the end', async () => {
  const note = (await startServer()).open('Seen today.');
  const beyond = { line: 7, character: 3 };
  note.edit({ start: beyond, end: beyond }, '\nHas gout.\n');
  note.replace('gout', 'asthma');
  expect(await note.chain('asthma')).toEqual(['asthma']);
});

test.each([
  ['missing', (workspace) => rmSync(workspace.path('model/tagger.onnx'))],
  ['damaged', (workspace) => workspace.write('model/tagger.onnx', 'cut short')],
])('a %s model gives one message with the file and the remedy', async (_, spoil) => {
  const workspace = workspaceWith();
  cpSync(SHIPPED_MODEL, workspace.path('model'), { recursive: true });
  spoil(workspace);
  const client = await startServer({ folder: workspace.folder, settings: { model: 'model' } });
  const [note, other] = [client.open(CLOZAPINE), client.open('Has gout.')];
  note.replace('25', '50');
  client.configure({ pronounHints: true });
  expect([await note.diagnostics(), await other.hover('gout')]).toEqual([[], undefined]);
  expect(client.messages()).toEqual([expect.stringMatching(/tagger\.onnx.*clinicalCoref\.model/)]);
  expect(client.all('clinicalCoref/serverStatus').at(-1).state).toBe('failed');

  client.configure({ model: '' });
  expect(await note.pushed()).toHaveLength(1);
});

test('without the native runtime, WebAssembly takes over and says so once', async () => {
  const client = await startServer({ nodeArguments: preload('no-native-runtime') });
  const [note, other] = [client.open(CLOZAPINE), client.open('Has gout.')];
  expect(await note.diagnostics()).toHaveLength(1);
  client.configure({ resolver: 'rules' });
  expect(await other.hover('gout')).toContain('problem');
  expect(client.messages()).toEqual([expect.stringContaining('WebAssembly')]);
});
