import { describe, expect, test } from 'vitest';
import { analyze } from '../../server/src/analyze';
import { correctionOffers } from '../../server/src/ide/correction-offers';
import { undoTitle, withoutCorrection } from '../../server/src/ide/corrections';
import { type Analysis, RESOLVERS } from '../../server/src/types';
import { correct, spanOf, tagging } from '../support/corrections';

const GOUT = 'Has {gout|P}. The {gout|P} flared. Now the {gout|P} is better. Has {podagra attacks|P}.';
const DOSES = 'Takes {atenolol|R} 50 mg.\n{Atenolol|R} 100 mg was started later.';

const link = (a: number, b: number) => (x: Analysis) => ({
  kind: 'link' as const,
  at: x.mentions[a],
  other: x.mentions[b],
});
const unlink = (a: number) => (x: Analysis) => ({ kind: 'unlink' as const, at: x.mentions[a] });
const remove = (a: number) => (x: Analysis) => ({ kind: 'remove' as const, at: x.mentions[a] });
const chains = ({ analysis }: { analysis: Analysis }) => analysis.chains.map(({ mentions }) => mentions);
const typed = ({ analysis }: { analysis: Analysis }) => analysis.mentions.map(({ text, type }) => `${text}:${type}`);

describe('links', () => {
  test('a link outranks a veto, and its diagnostic goes', async () => {
    expect((await correct(DOSES)).analysis.filtered).toHaveLength(1);
    const linked = await correct(DOSES, link(1, 0));
    expect(chains(linked)).toEqual([[0, 1]]);
    expect(linked.analysis.filtered).toEqual([]);
  });

  test.each(RESOLVERS)('an unlinked mention is free and the rest stay together, by %s', async (resolver) => {
    const markup = 'Has {gout|P}. The {gout|P} flared. Now the {gout|P} is better.';
    const { corrections } = await correct(markup, unlink(1));
    const { text, engine } = tagging(markup);
    expect(chains({ analysis: await analyze(text, engine, { corrections, resolver }) })).toEqual([[0, 2]]);
  });

  test('a mention that is moved does not draw its old chain after it', async () => {
    expect(chains(await correct(GOUT, unlink(3), unlink(1), link(1, 3)))).toEqual([
      [0, 2],
      [1, 3],
    ]);
  });

  test('the later of a link and an unlink counts', async () => {
    expect(chains(await correct(DOSES, link(1, 0), unlink(1)))).toEqual([]);
    expect(chains(await correct(DOSES, link(1, 0), unlink(1), link(1, 0)))).toEqual([[0, 1]]);
  });

  test('linking a pronoun moves it', async () => {
    const markup = 'Has {asthma|P}. Has {gout|P}. {It|N} flared.';
    expect(chains(await correct(markup, link(2, 1), link(2, 0)))).toEqual([[0, 2]]);
  });

  test('two types cannot be linked', async () => {
    await expect(correct('{Gout|P} needs {colchicine|R}.', link(1, 0))).rejects.toThrow('Change the type of one first');
  });
});

describe('mentions', () => {
  test('an added mention is whole words, replaces what it overlaps, keeps its owner, and is read in context', async () => {
    const result = await correct('Denies {her|H} chest {wall|T} ache.', ({ note }) => ({
      kind: 'add',
      at: spanOf(note.text, 'er chest wall ache.'),
      type: 'problem',
    }));
    expect(typed(result)).toEqual(['her chest wall ache:problem', 'her:person']);
    expect(result.analysis.mentions[0]).toMatchObject({ source: 'correction', status: 'absent' });
  });

  test('retypes and removes', async () => {
    const retype = (x: Analysis) => ({ kind: 'retype' as const, at: x.mentions[0], type: 'test' as const });
    expect(typed(await correct('{Potassium|R} and {rest|R}.', retype, remove(1)))).toEqual(['Potassium:test']);
  });

  test('a status that is set has no cue', async () => {
    const { analysis } = await correct('No {fever|P}.', (x) => ({
      kind: 'status',
      at: x.mentions[0],
      status: 'possible',
    }));
    expect(analysis.mentions[0]).toMatchObject({ status: 'possible', cue: null });
  });

  test('a link to a mention that was then removed is overridden, not lost', async () => {
    const { analysis } = await correct(DOSES, link(1, 0), remove(0));
    expect(analysis).toMatchObject({ chains: [], lostCorrections: [] });
  });

  test('given mentions stay as they are', async () => {
    const { corrections } = await correct('Has {gout|P}.', remove(0));
    const { text, engine } = tagging('Has gout.');
    const given = [{ ...spanOf(text, 'gout'), type: 'problem' as const }];
    expect((await analyze(text, engine, { given, corrections })).mentions).toMatchObject(given);
  });
});

test('a dismissal marks its pair, and undoing it brings the diagnostic back', async () => {
  const { analysis, corrections } = await correct(DOSES, (x) => ({
    kind: 'dismiss',
    at: x.mentions[1],
    other: x.mentions[0],
  }));
  expect(analysis.filtered).toMatchObject([{ reason: 'dose', dismissed: true }]);
  expect(undoTitle(corrections)).toBe('Undo the last correction (a dismissed diagnostic)');
  const { text, engine } = tagging(DOSES);
  const undone = await analyze(text, engine, { corrections: withoutCorrection(corrections) });
  expect(undone.filtered.map(({ dismissed }) => dismissed)).toEqual([undefined]);
});

test('a correction whose words are gone is reported', async () => {
  const { corrections } = await correct(DOSES, link(1, 0));
  const { text, engine } = tagging('Takes {atenolol|R} 50 mg.');
  expect((await analyze(text, engine, { corrections })).lostCorrections).toEqual([{ index: 0, kind: 'link', line: 2 }]);
});

describe('offers', () => {
  const titles = async (markup: string, words: string, asCursor = false) => {
    const { analysis } = await correct(markup);
    const { start, end } = spanOf(analysis.note.text, words);
    return correctionOffers(analysis, { start, end: asCursor ? start : end }).map(({ title }) => title);
  };

  test('on a mention', async () => {
    const offered = await titles(DOSES, 'Atenolol', true);
    expect(offered.slice(0, 3)).toEqual([
      'Dismiss the difference in dose from line 1',
      'Link “Atenolol” to “atenolol” on line 1 (50 mg)',
      'Set the status of “Atenolol”: absent',
    ]);
    expect(offered).toEqual(expect.arrayContaining(['Change “Atenolol” to a test', 'Remove the mention “Atenolol”']));
  });

  test('on other words, on a selection from one mention to another, and on a mark', async () => {
    expect(await titles(DOSES, 'started', true)).toContain('Mark “started” as a problem');
    expect((await titles(DOSES, 'atenolol 50 mg.\nAtenolol'))[0]).toMatch(/^Link “Atenolol” to “atenolol”/);
    expect(await titles('Well ; today', ';')).toEqual([]);
  });
});
