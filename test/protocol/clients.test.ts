import { expect, test } from 'vitest';
import { CLOZAPINE, CLOZAPINE_DIAGNOSTIC, startServer } from '../support/server-fixtures';

const MARKDOWN = { textDocument: { hover: { contentFormat: ['markdown'] } } };
const EVERYWHERE = { range: { start: { line: 0, character: 0 }, end: { line: 99, character: 0 } } };

test('a client that offers nothing is asked nothing', async () => {
  const client = await startServer();
  await client.open(CLOZAPINE).diagnostics();
  expect(client.capabilities.textDocumentSync).toMatchObject({ change: 2 });
  expect(new Set(client.received.map(({ method }) => method))).toEqual(
    new Set(['clinicalCoref/serverStatus', 'clinicalCoref/noteStatus', 'textDocument/publishDiagnostics']),
  );
  expect(client.all('clinicalCoref/serverStatus')).toEqual([{ state: 'loading' }, { state: 'ready' }]);
});

test('a client that pulls diagnostics is not pushed to, and is told when to pull again', async () => {
  const client = await startServer({
    capabilities: { textDocument: { diagnostic: {} }, workspace: { diagnostics: { refreshSupport: true } } },
  });
  expect(client.capabilities.diagnosticProvider).toBeDefined();
  expect(await client.open(CLOZAPINE).diagnostics()).toMatchObject([{ message: CLOZAPINE_DIAGNOSTIC }]);
  client.configure({ resolver: 'rules' });
  await client.next('workspace/diagnostic/refresh');
  expect(client.all('textDocument/publishDiagnostics')).toEqual([]);
});

test("the hover's links are addresses, or the client's own command", async () => {
  const hover = async (options) =>
    (await startServer(options)).open('Has gout.\nThe gout flared.', 'file:///a.txt').hover('gout', 1);
  expect(await hover({ capabilities: MARKDOWN })).toContain('[gout](file:///a.txt#L1,5)');
  const [, query] = /\[gout\]\(command:reveal\?(.*?)\)/.exec(
    await hover({ capabilities: MARKDOWN, revealCommand: 'reveal' }),
  );
  expect(JSON.parse(decodeURIComponent(query))).toMatchObject(['file:///a.txt', { start: { line: 0, character: 4 } }]);
});

test('settings come at the start, when pushed, or when asked for', async () => {
  const client = await startServer({
    settings: { pronounHints: true },
    capabilities: { workspace: { configuration: true } },
  });
  const note = client.open('Has gout. It flared.');
  const hints = () => note.ask('textDocument/inlayHint', EVERYWHERE);
  expect(await hints()).toMatchObject([{ label: '= gout', position: { line: 0, character: 12 } }]);
  client.configure({ pronounHints: false });
  expect(await hints()).toEqual([]);
  client.configuration = { resolver: 'exact' };
  client.notify('workspace/didChangeConfiguration', { settings: null });
  expect(await note.chain('gout')).toEqual(['gout']);
});

test('other reasons are diagnosed only by a setting', async () => {
  const client = await startServer();
  const note = client.open('Her mother had diabetes. The patient has diabetes.');
  expect(await note.pushed()).toEqual([]);
  expect(await note.hover('diabetes', 1)).toContain('Not the same as diabetes');
  client.configure({ diagnoseAllReasons: true });
  expect(await note.pushed()).toMatchObject([{ range: note.rangeOf('diabetes', 1) }]);
});

test('a wrong setting is named once, and its default is used', async () => {
  const client = await startServer({ settings: { resolver: 'best' } });
  client.configure({ pronounHints: true });
  expect(await client.open(CLOZAPINE).diagnostics()).toHaveLength(1);
  expect(client.messages()).toEqual([expect.stringContaining('clinicalCoref.resolver must be one of exact, rules')]);
});
