import { afterAll, beforeAll, expect, test } from 'vitest';
import { LanguageClient } from '../support/language-client';
import { CLOZAPINE, CLOZAPINE_DIAGNOSTIC } from '../support/server-fixtures';

let client: LanguageClient;
beforeAll(async () => void (client = await LanguageClient.start()));
afterAll(async () => {
  expect(await client.stop()).toBe(0);
  expect([client.stderr, client.all('window/logMessage')]).toEqual(['', []]);
});

const GOUT = 'Has gout.\r\nThe gout flared.\r\nWe treated the gout.';
const range = (line, from, to) => ({ start: { line, character: from }, end: { line, character: to } });

test('the hover names the type, as plain text for a client that offers nothing', async () => {
  expect(await client.open(GOUT).askAt('textDocument/hover', 'gout', 1)).toEqual({
    range: range(1, 0, 8),
    contents: { kind: 'plaintext', value: expect.stringMatching(/^The gout · problem · present · mention 2 of 3\n/) },
  });
});

test('the definition is the first mention, and references and highlights are the chain', async () => {
  const note = client.open(GOUT);
  expect(await note.askAt('textDocument/definition', 'gout', 2)).toEqual({ uri: note.uri, range: range(0, 4, 8) });
  expect(await note.chain('gout')).toEqual(['gout', 'The gout', 'the gout']);
  const later = await note.askAt('textDocument/references', 'gout', 0, { context: { includeDeclaration: false } });
  expect(later.map(({ range }) => range.start.line)).toEqual([1, 2]);
  expect(await note.askAt('textDocument/documentHighlight', 'gout')).toHaveLength(3);
  expect(await note.askAt('textDocument/definition', 'treated')).toBeNull();
});

test('a step lands on the next mention and announces it', async () => {
  expect(
    await client.open(GOUT).askAt('clinicalCoref/step', 'gout', 0, { unit: 'mention', direction: 'next' }),
  ).toEqual({
    version: 1,
    range: range(1, 0, 8),
    cursor: { line: 1, character: 0 },
    announcement: 'The gout, mention 2 of 3, line 2',
  });
});

test('a jump works both ways across 2,000 lines', async () => {
  const note = client.open(`He has cirrhosis.\n${'The weather was mild.\n'.repeat(2000)}The cirrhosis is stable.`);
  for (const nth of [0, 1]) expect(await note.chain('cirrhosis', nth)).toEqual(['cirrhosis', 'The cirrhosis']);
});

test('positions count UTF-16 units', async () => {
  const { mentions } = await client.open('🙂 Has asthma.').ask('clinicalCoref/decorations');
  expect(mentions).toEqual([{ range: range(0, 7, 13), type: 'problem', status: 'present', chain: null }]);
});

test('a filtered pair gives one diagnostic, which follows edits and goes on close', async () => {
  const note = client.open(CLOZAPINE);
  expect(await note.pushed()).toEqual([
    {
      range: range(1, 0, 9),
      severity: 3,
      source: 'Clinical Coref',
      code: 'dose',
      message: CLOZAPINE_DIAGNOSTIC,
      relatedInformation: [{ location: { uri: note.uri, range: range(0, 0, 9) }, message: 'Clozapine: 300 mg' }],
    },
  ]);
  note.replace('25', '300');
  expect(await note.pushed()).toEqual([]);
  note.replace('300', '50', 1);
  expect(await note.pushed()).toHaveLength(1);
  note.close();
  expect(await note.pushed()).toEqual([]);
  expect(await note.hover('Clozapine')).toBeUndefined();
});

test('thirty doses do not flood the list', async () => {
  const lines = Array.from({ length: 30 }, (_, i) => `Prednisone ${i + 1} mg.\n`);
  const { length } = await client.open(lines.join('')).diagnostics();
  expect(length).toBeGreaterThan(0);
  expect(length).toBeLessThanOrEqual(29);
});

test('a copy in a diff doubles no diagnostic, whichever opens first, and still has hovers', async () => {
  const copy = client.open(CLOZAPINE, 'git:/notes/a.txt?%7B%22ref%22%3A%22HEAD%22%7D');
  expect(await copy.pushed()).toHaveLength(1);
  const file = client.open(CLOZAPINE, 'file:///notes/a.txt');
  expect([await file.pushed(), await copy.pushed()].map((items) => items.length)).toEqual([1, 0]);
  expect(await copy.hover('Clozapine')).toContain('treatment');
  file.close();
  expect(await copy.pushed()).toHaveLength(1);
});

test('notes that differ only in scheme or query each have their diagnostics', async () => {
  for (const uri of ['file:///ward/a.txt', 'untitled:/ward/a.txt', 'ehr:/note?id=1', 'ehr:/note?id=2']) {
    expect(await client.open(CLOZAPINE, uri).pushed()).toHaveLength(1);
  }
});

test.each(['inmemory://model/1', 'file://host/share/a%20b.txt', 'urn:note:%zz'])('%s is a note', async (uri) => {
  expect(await client.open('Has gout.', uri, 'plaintext').hover('gout')).toContain('problem');
});

test('semantic tokens carry the type, and absence as a modifier', async () => {
  const { tokenTypes, tokenModifiers } = client.capabilities.semanticTokensProvider.legend;
  const { data } = await client.open('Has gout.\nDenies nausea.').ask('textDocument/semanticTokens/full');
  const [problem, absent] = [tokenTypes.indexOf('problem'), 1 << tokenModifiers.indexOf('absent')];
  expect(data).toEqual([0, 4, 4, problem, 0, 1, 7, 6, problem, absent]);
});

test('sections give symbols and folds', async () => {
  const note = client.open('PHYSICAL EXAM\nLungs: clear\n\nPLAN:\nRest.\n');
  const symbols = await note.ask('textDocument/documentSymbol');
  expect(symbols.map(({ name, containerName }) => [name, containerName])).toEqual([
    ['PHYSICAL EXAM', undefined],
    ['Lungs', 'PHYSICAL EXAM'],
    ['PLAN', undefined],
  ]);
  expect(await note.ask('textDocument/foldingRange')).toEqual([
    { startLine: 0, endLine: 1 },
    { startLine: 3, endLine: 4 },
  ]);
});

test('the status bar and the tree agree with the note', async () => {
  const note = client.open(CLOZAPINE);
  expect(await client.next('clinicalCoref/noteStatus', ({ uri }) => uri === note.uri)).toEqual({
    uri: note.uri,
    version: 1,
    counts: { problem: 0, test: 0, treatment: 2, person: 0, pronoun: 0, chains: 0, diagnostics: 1 },
  });
  const { concepts } = await note.ask('clinicalCoref/concepts');
  expect(concepts.map(({ instances }) => instances.map(({ detail }) => detail))).toEqual([['300 mg', '25 mg']]);
});

test('each cell of the medication view points at its words', async () => {
  const note = client.open(
    'MEDICATIONS ON ADMISSION:\nAtenolol 50 mg daily\n\nDISCHARGE MEDICATIONS:\nAtenolol 100 mg daily\n',
  );
  expect((await note.ask('clinicalCoref/medications')).medications).toMatchObject([
    {
      change: 'changed',
      admission: [{ text: '50 mg daily', range: range(1, 0, 8) }],
      discharge: [{ text: '100 mg daily', range: range(4, 0, 8) }],
    },
  ]);
});

test('"Why not linked?" gives the veto', async () => {
  const note = client.open(CLOZAPINE);
  const why = async (...mentions) => (await note.ask('clinicalCoref/whyNotLinked', { mentions })).reasons.join(' ');
  expect(await why(note.rangeOf('Clozapine'), note.rangeOf('Clozapine', 1))).toMatch(/veto.*25 mg/);
  expect(await why(note.rangeOf('Clozapine'), note.rangeOf('started'))).toContain('no mention');
});

test('a note exports in every format, the main file first', async () => {
  const note = client.open('Has gout.', 'file:///notes/ward%204.txt');
  const exported = async (format) => (await note.ask('clinicalCoref/export', { format })).files;
  for (const format of await client.request('clinicalCoref/exportFormats', {})) {
    expect((await exported(format)).map(({ content }) => content).join()).toContain('gout');
  }
  expect((await exported('json')).map(({ name }) => name)).toEqual(['ward 4.json']);
  expect((await exported('brat')).map(({ name }) => name)).toEqual(['ward 4.ann', 'ward 4.txt']);
  await expect(exported('constructor')).rejects.toThrow('must be one of text, json');
});
