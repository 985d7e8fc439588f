import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { analyze } from '../../server/src/analyze';
import { seededRandom } from '../../server/src/logic/random';
import { SentenceCache } from '../../server/src/text/sentence-cache';
import { type Analysis, RESOLVERS } from '../../server/src/types';
import { engine } from '../support/engine';
import { brokenPromises } from '../support/invariants';
import { engineWith, shippedRules } from '../support/rules';

const FOLDER = 'test/fixtures/notes';
const NOTES = readdirSync(FOLDER)
  .filter((name) => name.endsWith('.txt'))
  .map((name) => readFileSync(`${FOLDER}/${name}`, 'utf8'));
const PIECES = [
  ...[
    '',
    '.',
    ':',
    ' ',
    '\n',
    '\r',
    '\r\n',
    '\n\n',
    '\u00a0',
    '\u200b',
    '🙂',
    'e\u0301',
    'Ménière',
    'боль',
    '发热',
    'ألم',
  ],
  ...[
    ' no ',
    ' left ',
    ' right ',
    ' 25 mg ',
    ' It ',
    ' his ',
    '\nAllergies: ',
    '\nFAMILY HISTORY\n',
    '[**Name 7**]',
    '___',
  ],
  ...[' constructor ', ' __proto__ '],
];

test.each([1, 2, 3, 4, 5, 6, 7, 8])('any series of edits keeps every promise (seed %i)', async (seed) => {
  const random = seededRandom(seed * 104_729);
  const below = (n: number) => Math.floor(random() * n);
  const excerpt = (length: number) => {
    const note = NOTES[below(NOTES.length)];
    const start = below(Math.max(1, note.length - length));
    return note.slice(start, start + length);
  };
  // The printed filters read lines, so their verdicts must not outlive an edit.
  const own = seed === 8 ? engineWith(shippedRules('as-printed')) : engine;
  const resolver = RESOLVERS[seed - 1] ?? 'ensemble';
  const cache = new SentenceCache();
  let text = excerpt(1500);
  for (let edit = 0; edit < 12; edit++) {
    const [at, from] = [below(text.length), below(text.length)];
    const inserts = [PIECES[below(PIECES.length)], excerpt(200), text.slice(from, from + 200).toUpperCase()];
    text = (text.slice(0, at) + inserts[Math.max(0, below(5) - 2)] + text.slice(at + below(30))).toWellFormed();
    const analysis = await analyze(text, own, { resolver, cache });
    expect(await brokenPromises(analysis, own.linker)).toEqual([]);
    expect(analysis).toEqual(await analyze(text, own, { resolver }));
  }
});

const gistOf = ({ mentions, chains, filtered }: Analysis) => ({
  mentions: mentions.map(({ firstToken, endToken, type, status }) => [firstToken, endToken, type, status].join()),
  chains,
  filtered: filtered.map(({ mention, other, reason }) => [mention, other, reason]),
});

test.each([
  ['CRLF', /\n/g, '\r\n'],
  ['CR', /\n/g, '\r'],
  ['no-break spaces', / /g, '\u00a0'],
  ['curly apostrophes', /'/g, '’'],
  ['accents', /(?<=[a-z]{4})e(?=[a-z])/g, 'é'],
])('%s change nothing', async (_, plain, other) => {
  const text = `${readFileSync('examples/discharge-summary.txt', 'utf8')}\nThe patient's gout is quiet.`;
  expect(gistOf(await analyze(text.replace(plain, other), engine))).toEqual(gistOf(await analyze(text, engine)));
});

test.each([
  '',
  ' \r\n',
  '🙂🙂',
  'Пациент жалуется на боль.',
  '患者发热三天。',
  '\u200b',
  '[**',
  '1.',
  ':',
  PIECES.join(''),
])('%j is analysed without fault', async (text) =>
  expect(await brokenPromises(await analyze(text, engine), engine.linker)).toEqual([]),
);
