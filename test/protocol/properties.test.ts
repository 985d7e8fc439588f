import { afterAll, beforeAll, expect, test } from 'vitest';
import { LanguageClient, type OpenDocument } from '../support/language-client';

const NOTE = `HISTORY OF PRESENT ILLNESS:
Mr. Oda has gout and congestive heart failure. His son says that he denies chest
pain or nausea. Left knee pain began in May. Right knee pain is new. It is worse.

MEDICATIONS ON ADMISSION:
1. Atenolol 50 mg PO daily
2. Lasix 40 mg daily

HOSPITAL COURSE:
# CHF: Furosemide was held. Creatinine 2.1, then creatinine 1.4. MRI showed no osteomyelitis.

DISCHARGE MEDICATIONS:
1. Atenolol 100 mg PO daily
`;
const PIECES = [
  '',
  '',
  ' ',
  '\n',
  '\r\n',
  '\r',
  '\n\n',
  '.',
  ':',
  '🙂',
  'é',
  '\u00a0',
  'no ',
  'left ',
  ' 25 mg',
  ' it ',
  'his ',
];
PIECES.push('gout', 'Atenolol', '[**Name 7**]', '\nALLERGIES:\n', '\nFamily history: ', 'Her mother had gout. ');

const WHOLE_NOTE = [
  'clinicalCoref/decorations',
  'clinicalCoref/concepts',
  'clinicalCoref/medications',
  'textDocument/diagnostic',
  'textDocument/documentSymbol',
  'textDocument/foldingRange',
  'textDocument/semanticTokens/full',
];
const AT_A_PLACE = [
  'clinicalCoref/step',
  'clinicalCoref/whyNotLinked',
  'textDocument/codeAction',
  'textDocument/completion',
  'textDocument/hover',
  'textDocument/definition',
  'textDocument/references',
  'textDocument/documentHighlight',
  'textDocument/inlayHint',
];

let client: LanguageClient;
beforeAll(
  async () =>
    void (client = await LanguageClient.start({ settings: { pronounHints: true, diagnoseAllReasons: true } })),
);
afterAll(async () => {
  await client.stop();
  expect([client.stderr, client.all('window/logMessage'), client.messages()]).toEqual(['', [], []]);
});

/** Returns whole numbers below a limit. */
function seeded(seed: number) {
  return (limit: number) => Math.floor(((seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32) * limit);
}

function editAtRandom(note: OpenDocument, below) {
  const start = below(note.text.length + 1);
  const range = { start: note.positionAt(start), end: note.positionAt(start + (below(3) === 0 ? below(25) : 0)) };
  note.edit(range, below(8) === 0 ? note.text.slice(start, start + 80) : PIECES[below(PIECES.length)]);
}

async function everythingAbout(note: OpenDocument) {
  const results = await Promise.all(WHOLE_NOTE.map((method) => note.ask(method)));
  const hovers = results[0].mentions.map(({ range }) => note.ask('textDocument/hover', { position: range.start }));
  const json = JSON.stringify([results, await Promise.all(hovers)]);
  return JSON.parse(json, (key, value) => (key === 'uri' || key === 'version' ? undefined : value));
}

function rangesIn(result) {
  if (typeof result !== 'object' || result === null) return [];
  return result.start?.line === undefined ? Object.values(result).flatMap(rangesIn) : [result];
}

test.each([1, 2, 3, 4, 5])('after any series of edits the result equals a fresh analysis (seed %i)', async (seed) => {
  const below = seeded(seed);
  const note = client.open(NOTE);
  for (let round = 0; round < 4; round++) {
    for (let i = 0; i < 8; i++) {
      editAtRandom(note, below);
      // Some edits are analysed and some are overtaken.
      if (below(2) === 0) await note.diagnostics();
    }
    const fresh = client.open(note.text);
    expect(await everythingAbout(note)).toEqual(await everythingAbout(fresh));
    fresh.close();
  }
});

test.each([6, 7, 8])('random requests all get answers, with ranges in the text (seed %i)', async (seed) => {
  const below = seeded(seed);
  const note = client.open(NOTE);
  const anywhere = () =>
    below(5) > 0 ? note.positionAt(below(note.text.length)) : { line: below(40), character: below(200) };
  let checked = 0;
  for (let round = 0; round < 10; round++) {
    editAtRandom(note, below);
    const answers = [...WHOLE_NOTE, ...AT_A_PLACE, ...AT_A_PLACE, ...AT_A_PLACE].map((method) => {
      const range = { start: anywhere(), end: anywhere() };
      return note.ask(method, {
        position: range.start,
        range,
        mentions: [range.start, range.end].map((start) => ({ start, end: start })),
        context: { includeDeclaration: true, diagnostics: [] },
        unit: ['mention', 'instance'][below(2)],
        direction: ['next', 'previous'][below(2)],
      });
    });
    const lines = note.text.split(/\r\n|\r|\n/);
    for (const { start, end } of rangesIn(await Promise.all(answers))) {
      for (const { line, character } of [start, end]) expect(character).toBeLessThanOrEqual(lines[line].length);
      expect(end.line - start.line || end.character - start.character).toBeGreaterThan(0);
      checked++;
    }
  }
  expect(checked).toBeGreaterThan(100);
});
