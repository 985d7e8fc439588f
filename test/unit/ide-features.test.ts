import { describe, expect, test } from 'vitest';
import { conceptTree } from '../../server/src/ide/concept-tree';
import { diagnostics } from '../../server/src/ide/diagnostics';
import { cursorOn, mentionAt } from '../../server/src/ide/lookup';
import { chainAt, stepThroughChain, stepThroughInstances } from '../../server/src/ide/navigation';
import { outline } from '../../server/src/ide/outline';
import { pronounHints } from '../../server/src/ide/pronoun-hints';
import { mentionPieces } from '../../server/src/ide/semantic-tokens';
import { parseNote } from '../../server/src/text/note';
import { withGivenChains } from '../support/given-chains';

describe('navigation', () => {
  test('finds the innermost mention, or one that has just ended', async () => {
    const analysis = await withGivenChains('On {{her|H} Lasix|R} now');
    const found = [0, 3, 6, 7, 12, 13].map((offset) => mentionAt(analysis, offset)?.text);
    expect(found).toEqual([undefined, 'her', 'her Lasix', 'her Lasix', 'her Lasix', undefined]);
    expect(cursorOn(analysis, analysis.mentions[0])).toBe(7);
  });

  test('steps along a chain both ways, wraps round, and says where it landed', async () => {
    const analysis = await withGivenChains('Has {gout|P:a}.\n{It|N:a} flared.\nPLAN:\nTreat {the gout|P:a}.');
    expect(chainAt(analysis, 10).map(({ text }) => text)).toEqual(['gout', 'It', 'the gout']);
    expect(stepThroughChain(analysis, 10, 'previous').announcement).toBe('gout, mention 1 of 3, line 1');
    expect(stepThroughChain(analysis, 4, 'previous').announcement).toBe('the gout, mention 3 of 3, line 4, PLAN');
    expect(stepThroughChain(analysis, 35, 'next').target).toBe(analysis.mentions[0]);
  });

  test('steps through instances, and says why when there is nowhere to go', async () => {
    const analysis = await withGivenChains('{Atenolol|R} 50 mg.\n{Atenolol|R} 100 mg for {angina|P}.');
    expect(stepThroughInstances(analysis, 0, 'next').announcement).toBe('Atenolol, 100 mg, instance 2 of 2, line 2');
    expect([stepThroughChain(analysis, 0, 'next'), stepThroughInstances(analysis, 37, 'next')]).toEqual([
      { target: null, announcement: 'No other mention is linked to Atenolol. Its concept has 1 other instance.' },
      { target: null, announcement: 'No other instance of angina.' },
    ]);
    expect(stepThroughChain(analysis, 12, 'next').announcement).toBe('No mention at the cursor.');
  });
});

describe('diagnostics', () => {
  const NOTE = '{Clozapine|R} 300 mg.\n{Clozapine|R} 25 mg.';
  const messages = async (pair, all) => diagnostics(await withGivenChains(NOTE, [pair]), all).map((d) => d.message);

  test('name both values', async () => {
    expect(await messages({ values: { here: '25\nmg', there: '300 mg' } }, false)).toEqual([
      'Not the same treatment as line 1: 25 mg here, 300 mg there',
    ]);
  });

  test('leave other reasons to a setting', async () => {
    expect(await messages({ reason: 'episode' }, false)).toEqual([]);
    expect(await messages({ reason: 'episode' }, true)).toEqual(['Not the same treatment as line 1: marked apart']);
  });

  test('stay dismissed', async () => {
    expect(await messages({ dismissed: true }, true)).toEqual([]);
  });
});

test.each([
  ['{{her|H} chest\r\n  pain|P}, {gout|P}', ['her:person', 'chest:problem', 'pain:problem', 'gout:problem']],
  ['{pain in {his|H} knee|P}', ['pain in:problem', 'his:person', 'knee:problem']],
  ['{a {b {c|H}|T}|P}{d|R}', ['a:problem', 'b:test', 'c:person', 'd:treatment']],
])('semantic tokens of %j neither overlap nor span lines', async (markup, expected) => {
  const analysis = await withGivenChains(markup);
  const pieces = mentionPieces(analysis).map((p) => `${analysis.note.text.slice(p.start, p.end)}:${p.mention.type}`);
  expect(pieces).toEqual(expected);
});

test('the outline nests, and a section ends at its last word', () => {
  const note = parseNote('PHYSICAL EXAM\nLungs: clear\nHeart: regular\n\n\nPLAN:\nRest.\n');
  const [exam, plan] = outline(note);
  expect(exam.children.map(({ title }) => title)).toEqual(['Lungs', 'Heart']);
  expect([exam, plan].map(({ start, end }) => note.text.slice(start, end))).toEqual([
    'PHYSICAL EXAM\nLungs: clear\nHeart: regular',
    'PLAN:\nRest.',
  ]);
});

test('a pronoun is hinted with what it stands for, if the note names that', async () => {
  const analysis = await withGivenChains(
    '{He|H:a}, {Mr. Oda|H:a}, has {gout|P:b}. {It|N:b} hurts. {I|H:c} see, {I|H:c} say.',
  );
  expect(pronounHints(analysis).map(({ pronoun, label }) => `${pronoun.text}=${label}`)).toEqual([
    'He=Mr. Oda',
    'It=gout',
  ]);
});

test('the tree goes by concept, chain and mention, without lone pronouns', async () => {
  const analysis = await withGivenChains(
    '{Atenolol|R:a} 50 mg; {it|N:a} failed. {Atenolol|R} 100 mg. {That|N} is all.',
  );
  const [concept, ...others] = conceptTree(analysis);
  expect(others).toEqual([]);
  expect(concept.instances.map(({ label, detail, mentions }) => [label, detail, mentions.length])).toEqual([
    ['Atenolol', '50 mg', 2],
    ['Atenolol', '100 mg', 1],
  ]);
});
