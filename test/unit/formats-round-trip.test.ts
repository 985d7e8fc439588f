import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { readGivenMentions, readLabelledFolder } from '../../server/src/files/labelled';
import { type FormatName, FORMATS } from '../../server/src/formats';
import { readMarkup } from '../../server/src/formats/markup';
import { analysisOf, AWKWARD_NOTE, folderOf, SOURCE, wordsOf } from '../support/labelled';

const gold = readMarkup('a', AWKWARD_NOTE);
const withoutStatuses = { ...gold, mentions: gold.mentions.map((mention) => ({ ...mention, status: null })) };
const fail = (warning: string) => expect.unreachable(warning);

async function write(format: FormatName, labelled: Parameters<typeof analysisOf>[0]) {
  const files = [...FORMATS[format].folderFiles, ...FORMATS[format].files(await analysisOf(labelled), SOURCE)];
  return Object.fromEntries(files.map(({ path, content }) => [path, content]));
}

async function roundTrip(format: FormatName, labelled = gold) {
  const [note] = await readLabelledFolder(folderOf(await write(format, labelled)), { warn: fail });
  return note;
}

test.each(Object.entries(FORMATS))('%s writes the text first and its result last', async (_, format) => {
  for (const markup of [AWKWARD_NOTE, '']) {
    const paths = format.files(await analysisOf(markup), SOURCE).map(({ path }) => path);
    expect([paths[0], paths.at(-1)]).toEqual(['a.txt', `a${format.extension}`]);
  }
});

test.each(['brat', 'json'] as const)('%s keeps text, spans, types, statuses and chains', async (format) => {
  expect(await roundTrip(format)).toEqual(gold);
});

describe('brat', () => {
  test('counts code points, and cuts a mention at its line end', async () => {
    const files = await write('brat', '🙂 Has {asthma|P:a}. No {chest\r\npain|P-}. {It|N:a} is mild.');
    expect(files['a.ann']).toBe(
      'T1\tproblem 6 12\tasthma\nT2\tproblem 17 22;24 28\tchest pain\nT3\tpronoun 30 32\tIt\n' +
        'A1\tStatus T2 absent\n*\tCoreference T1 T3\n',
    );
    expect(files['annotation.conf']).toContain('Value:absent|possible|hypothetical|other_person|allergen');
  });

  test('gives back its spans as given mentions', async () => {
    const given = await readGivenMentions(join(folderOf(await write('brat', gold)), 'a.txt'), gold.text);
    expect(given).toEqual(gold.mentions.map(({ start, end, type }) => ({ start, end, type })));
  });
});

describe('i2b2', () => {
  test('keeps words, types and chains, and adds only spaces to the text', async () => {
    const note = await roundTrip('i2b2');
    expect(wordsOf(note)).toEqual(wordsOf(withoutStatuses));
    expect(note.text.replaceAll(' ', '')).toBe(gold.text.replaceAll(' ', ''));
  });

  test('a second trip changes nothing', async () => {
    expect(await write('i2b2', await roundTrip('i2b2'))).toEqual(await write('i2b2', gold));
  });

  test('counts lines from 1 and tokens from 0', async () => {
    expect(await write('i2b2', '{Ms. Vale|H:v} has {a cough|P}.\n\n{She|H:v}  rests.')).toEqual({
      'a.txt': 'Ms. Vale has a cough .\n\nShe  rests.',
      'a.txt.con': 'c="ms. vale" 1:0 1:1||t="person"\nc="a cough" 1:3 1:4||t="problem"\nc="she" 3:0 3:0||t="person"\n',
      'a.txt.chains': 'c="ms. vale" 1:0 1:1||c="she" 3:0 3:0||t="coref person"\n',
    });
  });
});

describe('CoNLL-2012', () => {
  test('keeps text, spans, types and chains', async () => {
    expect(await roundTrip('conll')).toEqual(withoutStatuses);
  });

  test('keeps mentions that start inside a token, cross sentences or nest in their own chain', async () => {
    const awkward = readMarkup('a', 'Non{tender|P}. {Gout. Flare|P:g} of {{his|H:a} own self|H:a}, {it|N:g}.');
    expect(wordsOf(await roundTrip('conll', awkward))).toEqual(wordsOf(awkward));
  });

  test('has types in the named-entity column, and only chains in the last', async () => {
    const files = await write('conll', '{{Her|H} gout|P:g} flared. {It|N:g} hurts');
    expect(files['a.conll'].replaceAll('\t-\t*\t-\t-\t-\t-\t', ' ').replaceAll('\t', ' ').split('\n')).toEqual([
      '#begin document (a); part 000',
      'a 0 0 Her (problem(person*) (0',
      'a 0 1 gout *) 0)',
      'a 0 2 flared * -',
      'a 0 3 . * -',
      '',
      'a 0 0 It (pronoun*) (0)',
      'a 0 1 hurts * -',
      '',
      '#end document',
      '',
    ]);
  });
});
