import { describe, expect, test } from 'vitest';
import { parseNote } from '../../server/src/text/note';
import { lineAt, positionAt, sectionAt, sentenceAt, tokensOf } from '../../server/src/text/positions';
import { SentenceCache } from '../../server/src/text/sentence-cache';
import { NO_NODE, ROOT, Trie } from '../../server/src/text/trie';
import { tokenize } from '../../server/src/text/tokens';
import { wordKey } from '../../server/src/text/word-key';

describe('tokens', () => {
  test.each([
    ['Lasix 40mg p.o. b.i.d.', 'lasix 40 mg p.o. b.i.d.'],
    ['BP 120/80, plt 1,250,000, T 37.5.', 'bp 120 / 80 , plt 1,250,000 , t 37.5 .'],
    ["Crohn’s doesn't s/p 2nd", "crohn 's doesn't s/p 2nd"],
    ['HbA1c -no 1.No', 'hba1c - no 1 . no'],
    ['Ménière “Sjo\u0308gren” a–b', 'meniere " sjogren " a - b'],
    ['no\u00a0fever \u200b 🙂 боль', 'no fever 🙂 боль'],
    ['[**Last Name (un) 7**] [**2101-3-2**] [**Hospital 3**] ___ **NAME[AAA]', '<name> <date> <blank> <blank> <name>'],
  ])('%j', (text, words) => {
    const tokens = tokenize(text);
    expect(tokens.map(({ word }) => word).join(' ')).toBe(words);
    expect(tokens.map(({ start, end }) => text.slice(start, end))).toEqual(tokens.map((token) => token.text));
  });

  test.each([
    ['b12', 'b00'],
    ['μg', 'ug'],
    ['•', '-'],
    ['боль', '~~~~'],
    ['pneumonoultramicroscopicsilicovolcanoconiosis', 'pneumonoultrcanoconiosis'],
  ])('the network knows %j as %j', (word, key) => expect(wordKey(word)).toBe(key));
});

describe('sentences, parted by ¦', () => {
  const WRAPPED = [
    'The patient was brought to the emergency department by her son after',
    'three days of cough. She was seen there on the same evening by Doctor',
    'Osei, who found crackles at both bases and started her on intravenous',
    'Lasix with good effect.',
  ].join('\n');

  test.each([
    'Seen by Dr. Osei. ¦She is well! ¦Is she? ¦Yes.',
    'Takes 0.5 mg p.o. daily vs. weekly. ¦Given q.d. ¦She improved.',
    'Ann B. Osei found E. coli. ¦No hepatitis A. ¦Jaundice persists.',
    'No wheeze.¦Ankle edema persists.',
    'She said "no pain." ¦He agreed (twice.) ¦Admitted with ?pneumonia.',
    'Echo showed mild MR. ¦She saw Mr. Oda.',
    'NO FEVER. ¦SEEN BY DR. OSEI. ¦HAS GOUT.',
    'Per Dr. [**Name 7**]. ¦Ms. ___ saw Dr. ___ on ___.',
    'Problems:\n¦-no fever\n¦-cough\n¦1. No pneumonia\n¦2) Gout',
    'No rash\n¦WARFARIN\n \n¦aspirin',
    'She was treated with\naspirin.',
    'Seen by [**Last\nName 7**] today.',
    WRAPPED.replace('cough. ', 'cough. ¦'),
    WRAPPED.toUpperCase().replace('COUGH. ', 'COUGH. ¦'),
  ])('%j', (marked) => {
    for (const lineEnd of ['\n', '\r\n', '\r']) {
      const parts = marked.replaceAll('\n', lineEnd).split('¦');
      const { text, sentences } = parseNote(parts.join(''));
      expect(sentences.map(({ start, end }) => text.slice(start, end))).toEqual(parts.map((part) => part.trim()));
    }
  });

  test.each(['', ' \n\t\r\n'])('%j has none', (text) => {
    expect(parseNote(text)).toMatchObject({ tokens: [], sentences: [], sections: [] });
  });
});

describe('sections', () => {
  test.each([
    [
      'PHYSICAL EXAM\nLungs: clear\nHeart: regular\nPlan: rest',
      'PHYSICAL EXAM=exam',
      '>Lungs=exam',
      '>Heart=exam',
      'Plan=assessment',
    ],
    ['Hospital Course:\n# Anemia: stable\n\n# Gout\nquiet', 'Hospital Course=course', '>Anemia=course', '>Gout=course'],
    ['**Discharge Medications:**\naspirin', 'Discharge Medications=discharge_medications'],
    ['Medications at the time of discharge:\naspirin', 'Medications at the time of discharge=discharge_medications'],
    [
      'She lives at home. FAMILY HISTORY: Gout. ALLERGIES: None.',
      'FAMILY HISTORY=family_history',
      'ALLERGIES=allergies',
    ],
    ['Her findings were as follows:\ngout'],
    ['Diagnoses:\nPE\nGout', 'Diagnoses=diagnoses'],
  ])('%j', (text, ...outline) => {
    const { sections } = parseNote(text);
    expect(sections.map(({ title, kind, parent }) => `${parent === null ? '' : '>'}${title}=${kind}`)).toEqual(outline);
  });

  test('a section runs to the next of its level, and a one-line allergy list ends with its paragraph', () => {
    const note = parseNote('Seen.\nPHYSICAL EXAM\nLungs: clear\nHeart: regular\nAllergies: none\n\nTakes aspirin.');
    expect(note.sections.map(({ start, end }) => note.text.slice(start, end))).toEqual([
      'PHYSICAL EXAM\nLungs: clear\nHeart: regular\n',
      'Lungs: clear\n',
      'Heart: regular\n',
      'Allergies: none\n\n',
    ]);
    const around = ['Seen', 'EXAM', 'regular', 'none', 'aspirin'].map((word) =>
      sectionAt(note, note.text.indexOf(word)),
    );
    expect(around).toEqual([null, 0, 2, 3, null]);
  });
});

test('positions follow every kind of line end, and count UTF-16 units', () => {
  const note = parseNote('a\r\n🙂 gout.\rIt flared.\n');
  expect([0, 2, 3, 12, note.text.length].map((offset) => lineAt(note, offset))).toEqual([0, 0, 1, 2, 3]);
  expect(positionAt(note, note.text.indexOf('gout'))).toEqual({ line: 1, character: 3 });
  expect(tokensOf(note, { start: 7, end: 11 })).toEqual({ firstToken: 2, endToken: 4 });
  expect(note.sentences[sentenceAt(note, note.text.indexOf('flared'))].start).toBe(12);
});

test('a cache keeps what is still used and drops the rest as it grows, for its owner alone', () => {
  const [cache, owner] = [new SentenceCache(), {}];
  const shelf = cache.shelf<number>(owner);
  shelf.set('used', 1);
  shelf.set('unused', 2);
  cache.sweep();
  for (let edit = 0; edit < 2; edit++) {
    shelf.get('used');
    shelf.set(`edit ${edit}`, 3);
    cache.sweep();
  }
  expect([shelf.get('used'), shelf.get('unused'), cache.shelf({}).get('used')]).toEqual([1, undefined, undefined]);
});

test('a trie tells apart all steps under all parents, as it grows', () => {
  const trie = new Trie(0);
  const steps = [
    '',
    '0',
    0,
    0.1,
    -1,
    'ab',
    'ba',
    'é',
    ...Array.from({ length: 3000 }, (_, k) => [k + 1, `w${k}`]).flat(),
  ];
  const keys = ['a', 'b'].flatMap((first) => steps.map((step) => [first, step] as const));
  const nodes = keys.map(([first, step]) => trie.grow(trie.grow(ROOT, first), step));
  expect(new Set(nodes).size).toBe(keys.length);
  expect(keys.map(([first, step]) => trie.child(trie.child(ROOT, first), step))).toEqual(nodes);
  expect(trie.child(trie.child(ROOT, 'a'), -0)).toBe(nodes[2]);
  expect([trie.child(ROOT, 'ab'), trie.child(NO_NODE, 'a')]).toEqual([NO_NODE, NO_NODE]);
});
