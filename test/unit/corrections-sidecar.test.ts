import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { analyze } from '../../server/src/analyze';
import { formatSidecar, parseSidecar } from '../../server/src/corrections/sidecar-format';
import { InputError } from '../../server/src/errors';
import { readCorrections, sidecarOf, updateCorrections } from '../../server/src/files/sidecar';
import { withCorrection, withoutCorrection } from '../../server/src/ide/corrections';
import { correct, seeded, tagging } from '../support/corrections';
import { folderOf } from '../support/labelled';

const FIXTURE = 'test/fixtures/sidecar/note.txt';
const SAVED = readFileSync(sidecarOf(FIXTURE), 'utf8');
const MARKUP = `Takes {atenolol|R} 50 mg for zorbitis.\n{Atenolol|R} 100 mg was started later.
Has {gout|P}. The {gout|P} flared. No {fever|P}. Needs {rest|R} and {potassium|T}.\n`;

test('opens a format 1 sidecar, with every kind of correction', async () => {
  const { text, engine } = tagging(MARKUP);
  expect(text).toBe(readFileSync(FIXTURE, 'utf8'));
  const analysis = await analyze(text, engine, { corrections: await readCorrections(FIXTURE) });
  expect(analysis.mentions.map(({ text, type, status }) => `${text} ${type} ${status}`)).toEqual([
    'atenolol treatment present',
    'zorbitis problem present',
    'Atenolol treatment present',
    'gout problem present',
    'gout problem present',
    'fever problem possible',
    'potassium treatment present',
  ]);
  expect(analysis).toMatchObject({ chains: [{ mentions: [0, 2] }], lostCorrections: [] });
});

test('saves corrections made at once, holds no note text, and leaves no file once all are undone', async () => {
  const folder = folderOf({ 'a.txt': '' });
  const note = join(folder, 'a.txt');
  const { analysis } = await correct('{Mr. Zzyxquill|H} has {gout|P}.');
  await Promise.all(
    analysis.mentions.map((at) =>
      updateCorrections(note, (saved) => withCorrection(analysis, saved, { kind: 'remove', at })),
    ),
  );
  expect((await readCorrections(note))?.items).toHaveLength(2);
  expect(readFileSync(sidecarOf(note), 'utf8')).not.toMatch(/zzyx|gout/i);
  await updateCorrections(note, (saved) => withoutCorrection(withoutCorrection(saved)));
  expect(readdirSync(folder)).toEqual(['a.txt']);
});

test.each([
  ['cut short', SAVED.slice(0, 200), 'is damaged'],
  ['empty', '', 'is damaged'],
  ['of an unknown kind', SAVED.replace('unlink', 'split'), 'correction 4 cannot be read'],
  ['newer', '{"format": 2}', 'has format 2'],
])('never overwrites a sidecar that has become %s since it was loaded', async (_, content, message) => {
  const note = join(folderOf({ 'a.txt.corrections.json': SAVED }), 'a.txt');
  const loaded = (await readCorrections(note))!;
  writeFileSync(sidecarOf(note), content);
  await expect(updateCorrections(note, () => loaded)).rejects.toThrow(message);
  expect(readFileSync(sidecarOf(note), 'utf8')).toBe(content);
});

test('a mutated sidecar is refused, or else applies and is written back whole', async () => {
  const random = seeded(11);
  const { text, engine } = tagging(MARKUP);
  const junk = ['', '0', '9', '-', '1e99', '.5', 'null', '"', '[', '}', ',', '\0'];
  let accepted = 0;
  for (let round = 0; round < 1500; round++) {
    const at = random(SAVED.length);
    const mutated = SAVED.slice(0, at) + junk[random(junk.length)] + SAVED.slice(at + random(3));
    let corrections;
    try {
      corrections = parseSidecar('a.json', mutated);
    } catch (error) {
      expect(error).toBeInstanceOf(InputError);
      continue;
    }
    accepted++;
    expect(JSON.parse(formatSidecar(corrections))).toEqual(JSON.parse(mutated));
    const { mentions } = await analyze(text, engine, { corrections, resolver: 'exact' });
    expect(mentions.every(({ start, end }) => start >= 0 && start < end && end <= text.length)).toBe(true);
  }
  expect(accepted).toBeGreaterThan(50);
});
