import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { type FolderOptions, readGivenMentions, readLabelledFolder } from '../../server/src/files/labelled';
import { folderOf, wordsOf } from '../support/labelled';

async function read(files: Parameters<typeof folderOf>[0], options: FolderOptions = {}) {
  const warnings: string[] = [];
  const notes = await readLabelledFolder(folderOf(files), { ...options, warn: (message) => warnings.push(message) });
  return { ...wordsOf(notes[0]), warnings, notes };
}

describe('brat', () => {
  const TEXT = '🙂 Has gout.\nThe gout flared.\n';
  const lines = (first: number, second: number) =>
    `T1\tproblem ${first} ${first + 4}\tgout\nT2\tproblem ${second} ${second + 8}\tThe gout\n*\tCoreference T1 T2\n`;
  const crlf = (text: string) => text.replaceAll('\n', '\r\n');
  const RIGHT = { mentions: ['gout/problem', 'The gout/problem'], chains: [['gout', 'The gout']], warnings: [] };

  test.each([
    ['code points', TEXT, lines(6, 12)],
    ['UTF-16 units', TEXT, lines(7, 13)],
    ['CRLF counted as two', crlf(TEXT), crlf(lines(6, 13))],
    ['CRLF put in after labelling', crlf(TEXT), crlf(lines(6, 12))],
    ['a byte-order mark that was counted', `\ufeff${TEXT}`, `\ufeff${lines(7, 13)}`],
    ['a byte-order mark that was not', `\ufeff${TEXT}`, lines(6, 12)],
    [
      'spaces for tabs, blank lines and comments',
      TEXT,
      `\n${lines(6, 12).replaceAll('\t', '  ')}\n#1\tAnnotatorNotes T1\tsure`,
    ],
    ['relations before their spans', TEXT, `R1\tcoref Arg1:T2 Arg2:T1\t\n${lines(6, 12).replace(/\*.*/, '')}`],
    ['no-break spaces', TEXT, lines(6, 12).replaceAll(' ', '\xa0')],
    ['a span labelled twice', TEXT, `${lines(6, 12)}T3\tProblem 6 10\tgout\n`],
  ])('reads %s', async (_, text, ann) => {
    expect(await read({ 'a.txt': text, 'a.ann': ann })).toMatchObject(RIGHT);
  });

  test('reads a named encoding, and asks for one when bytes are not text', async () => {
    const files = {
      'a.txt': Buffer.from('Ménière', 'latin1'),
      'a.ann': Buffer.from('T1\tproblem 0 7\tMénière', 'latin1'),
    };
    expect(await read(files, { encoding: 'windows-1252' })).toMatchObject({
      mentions: ['Ménière/problem'],
      warnings: [],
    });
    expect((await read(files)).warnings).toEqual([expect.stringContaining('--encoding')]);
  });

  test.each([
    ['T1\tproblem 6\tgout', 'a.ann:1: this is not a brat line'],
    ['T1\tproblem 600 604\tgout', 'a.ann:1: the span lies outside the note'],
    ['T1\tproblem 10 6\tgout', 'a.ann:1: the span holds no text'],
    [`${lines(6, 12)}*\tCoreference T1 T9`, 'a.ann:4: the line refers to a span that the file does not have'],
    [`${lines(6, 12)}T1\tproblem 21 27\tflared`, 'a.ann:4: an earlier line has the same id'],
    [`${lines(6, 13)}T3\tproblem 22 28\tflared\nT4\ttest 2 5\tHas`, '2 of 4 spans do not match the note'],
    [lines(2, 16), '2 of 2 spans do not match the note'],
  ])('refuses %j', async (ann, message) => {
    await expect(read({ 'a.txt': TEXT, 'a.ann': ann })).rejects.toThrow(message);
  });

  test('warns of one span that does not match, without quoting the note', async () => {
    const { warnings } = await read({ 'a.txt': TEXT, 'a.ann': `${lines(6, 12)}T3\tproblem 21 27\tZzyxquill` });
    expect(warnings).toEqual([
      expect.stringMatching(/a\.ann:4: the note has other words there; the offsets are used\.$/),
    ]);
  });
});

describe('a label map', () => {
  const FILES = {
    'a.txt': 'A sarcoma, no fever. The mass grew on Monday. It',
    'a.ann': `T1\tDisease_disorder 2 9\tsarcoma\nE1\tDisease_disorder:T1 \nT2\tSign_symptom 14 19\tfever\nE2\tSign_symptom:T2
A1\tPOLARITY E2 NEG\nT3\tCoreference 25 29\tmass\nR1\tIDENTICAL Arg1:T3 Arg2:E1\t\nT4\tDate 38 44\tMonday
T5\tCoreference 46 48\tIt\n*\tOVERLAP E1 E2`,
  };
  const mapOf = (json: string) => ({ labelMap: join(folderOf({ 'map.json': json }), 'map.json') });

  test("expresses MACCROBAT's events, polarity and identity", async () => {
    expect(await read(FILES, { labelMap: 'examples/maccrobat-labels.json' })).toMatchObject({
      mentions: ['sarcoma/problem', 'fever/problem/absent', 'mass/problem'],
      chains: [['sarcoma', 'mass']],
      warnings: [],
    });
  });

  test('names the labels that it does not cover', async () => {
    const { mentions, warnings } = await read(FILES, mapOf('{"types": {"sign_symptom": "Problem", "Date": null}}'));
    expect(mentions).toEqual(['fever/problem']);
    expect(warnings).toEqual([
      expect.stringContaining(
        'type Coreference (2), type Disease_disorder (1), attribute POLARITY=NEG (1), relation IDENTICAL (1)',
      ),
    ]);
  });

  test.each([
    ['{\n"types": {"A": "problem",}}', 'map.json:2: a label map must be valid JSON'],
    ['{"format": 2}', '"format": 1 only'],
    ['{"Drug": "treatment"}', 'but no "Drug"'],
    ['{"types": {"Drug": "drug"}}', '"Drug" must be problem, test'],
    ['{"relations": ["IDENTICAL"]}', 'in "relations", expected an object'],
  ])('refuses %j', async (json, message) => {
    await expect(read(FILES, mapOf(json))).rejects.toThrow(message);
  });
});

describe('i2b2', () => {
  const TEXT = 'Ms. Vale has a   cough .\nShe says it began Monday .\n';
  const [VALE, COUGH, SHE, IT] = ['c="ms. vale" 1:0 1:1', 'c="a cough" 1:3 1:4', 'c="she" 2:0 2:0', 'c="it" 2:2 2:2'];
  const CON = `${SHE}||t="person"\n${VALE}||t="person"\n${COUGH}||t="problem"\n${IT}||t="pronoun"\n`;
  const CHAINS = `${VALE}||${SHE}||t="coref person"\n${COUGH}||${IT}||t="coref problem"\n`;
  const PAIRS = `${SHE}||t="coref person"||${VALE}\r\n${COUGH}||${IT}||t="coref problem"`;
  const RIGHT = {
    mentions: ['Ms. Vale/person', 'a   cough/problem', 'She/person', 'it/pronoun'],
    chains: [
      ['Ms. Vale', 'She'],
      ['a   cough', 'it'],
    ],
  };

  test.each([
    { 'a.txt': TEXT, 'a.con': CON, 'a.chains': CHAINS },
    { 'a.txt': TEXT, 'a.txt.con': CON, 'a.txt.pairs': PAIRS },
    { 'site/docs/a.txt': TEXT, 'site/concepts/a.txt.con': CON, 'site/chains/a.txt.chains': CHAINS },
  ])('reads layout %#', async (files) => {
    expect(await read(files)).toMatchObject({ ...RIGHT, warnings: [] });
  });

  test('warns of a duplicate, other words and missing tokens, and goes on', async () => {
    const con = `${CON.replace('ms. vale', 'mr. oda')}${IT}||t="pronoun"\nc="x" 1:6 1:6||t="test"`;
    expect(await read({ 'a.txt': TEXT, 'a.con': con, 'a.chains': CHAINS })).toMatchObject({
      ...RIGHT,
      warnings: [/:2: .*other words/, /:5: .*twice/, /:6: .*no such tokens/].map((text) => expect.stringMatching(text)),
    });
  });

  test('refuses a line of another kind', async () => {
    await expect(read({ 'a.txt': TEXT, 'a.con': `${CON}cough 1:4` })).rejects.toThrow(
      'a.con:5: this is not an i2b2 line',
    );
  });

  test('finds given mentions in the concepts folder, or says what is missing', async () => {
    const folder = folderOf({ 'concepts/a.txt.con': CON });
    expect(await readGivenMentions(join(folder, 'docs/a.txt'), TEXT)).toHaveLength(4);
    await expect(readGivenMentions(join(folder, 'docs/b.txt'), TEXT)).rejects.toThrow('needs b.ann or b.con');
  });
});

describe('CoNLL-2012', () => {
  const document = (part: string, rows: string) =>
    `#begin document (d); part ${part}\n${rows.replace(/^(?=.)/gm, 'd  0  0  ')}\n#end document\n`;

  test('reads several documents without types, and says that it guessed', async () => {
    const { notes, warnings } = await read({
      'all.v4_gold_conll': document('000', 'Her (1|(2)\ngout 1)\n\nIt (1)') + document('001', 'He (1)\nhis (1)'),
    });
    expect(notes.map(({ name, text }) => [name, text])).toEqual([
      ['all (d); part 000', 'Her gout\nIt\n'],
      ['all (d); part 001', 'He his\n'],
    ]);
    expect(wordsOf(notes[0])).toEqual({
      mentions: ['Her gout/problem', 'Her/person', 'It/pronoun'],
      chains: [['Her gout', 'It']],
    });
    expect(warnings).toEqual([expect.stringContaining('read as problems')]);
  });

  test.each([
    [document('000', 'gout (1'), 'a.conll:3: the document ends with a bracket still open'],
    [document('000', 'gout 1)'), 'a.conll:2: a bracket closes that was never opened'],
    [document('000', 'gout B-problem'), 'a.conll:2: the last column must be'],
    [document('000', '(1)'), 'at least five columns'],
    [document('000', 'gout -').replace('#end document', ''), 'may be cut short'],
  ])('refuses %j', async (conll, message) => {
    await expect(read({ 'a.conll': conll })).rejects.toThrow(message);
  });
});

describe('a folder', () => {
  const GOOD = { 'b.txt': 'gout', 'b.ann': 'T1\tproblem 0 4\tgout' };

  test('goes on past a bad note when asked, and names a note without labels', async () => {
    const bad: string[] = [];
    const files = { ...GOOD, 'a.ann': '', 'c.txt': 'no labels', '._b.ann': '\0', 'b.fhir.json': '{}' };
    const { notes, warnings } = await read(files, { onBadNote: ({ message }) => bad.push(message) });
    expect(notes.map(({ name }) => name)).toEqual(['b']);
    expect(bad).toEqual([expect.stringContaining('a.ann: its note, a .txt file of the same name, is missing')]);
    expect(warnings).toEqual([expect.stringContaining('c.txt has no labels')]);
  });

  test('says what it expected when it holds no labels, and why when it cannot be read', async () => {
    await expect(read({ 'a.txt': 'gout' })).rejects.toThrow('there are no labelled notes. Expected');
    await expect(readLabelledFolder(join(folderOf({}), 'gone'))).rejects.toThrow('gone: no such file or directory');
  });
});
