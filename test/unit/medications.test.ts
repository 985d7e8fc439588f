import { expect, it } from 'vitest';
import { scoreMedications } from '../../scripts/medication-scores';
import { medicationRows } from '../../server/src/ide/medications';
import { analyzeMarkup, engine } from '../support/engine';

async function rowsOf(markup: string) {
  const { analysis } = await analyzeMarkup(markup);
  return { text: analysis.note.text, rows: medicationRows(analysis) };
}

const summary = (home: string, course: string, discharge: string) =>
  `Medications on Admission:\n${home}\n\nHospital Course:\n${course}\n\nDischarge Medications:\n${discharge}\n`;

it.each<[string, string, Record<string, string | null>]>([
  [
    'compares the two lists, across brand and generic names',
    summary(
      '1. {Lasix|R} 40 mg daily\n2. {Lipitor|R} 40 mg qhs\n3. {Coreg|R} 25 mg BID\n4. {Zoloft|R} 50 mg',
      'Uneventful.',
      '1. {furosemide|R} 80 mg daily\n2. {atorvastatin|R} 40 mg daily\n3. {carvedilol|R} 25 mg daily\n4. {aspirin|R} 81 mg',
    ),
    {
      furosemide: 'changed',
      atorvastatin: 'unchanged',
      carvedilol: 'changed',
      sertraline: 'not_listed',
      aspirin: 'new',
    },
  ],
  [
    'follows the course to its last word',
    summary(
      '{lisinopril|R} 10 mg, {metformin|R} 500 mg, {losartan|R} 25 mg, {warfarin|R} 5 mg',
      '{Lisinopril|R} and {metformin|R} were held. {Losartan|R} was held, then resumed. {Warfarin|R} was changed to {apixaban|R}.',
      '{losartan|R} 25 mg, {apixaban|R} 5 mg BID',
    ),
    { lisinopril: 'held', metformin: 'held', losartan: 'unchanged', warfarin: 'stopped', apixaban: 'new' },
  ],
  [
    'never shows a held drug as taken',
    summary(
      '{warfarin|R} 5 mg, {digoxin|R} 0.125 mg',
      'Bled.',
      '1. {warfarin|R} 5 mg daily - HELD\n2. {digoxin|R} 0.125 mg',
    ) + '\nInstructions:\nDo not take {digoxin|R} until you are seen.',
    { warfarin: 'held', digoxin: 'held' },
  ],
  [
    'reads the headings of a printed list',
    'START taking these medications\n- {prednisone|R} 20 mg\nCONTINUE these medications\n- {aspirin|R} 81 mg\n' +
      'STOP taking these medications\n- {naproxen|R} 220 mg',
    { prednisone: 'new', aspirin: 'unchanged', naproxen: 'stopped' },
  ],
  [
    'takes neither a warning nor a plan for a stop',
    summary(
      '{prednisone|R} 5 mg, {Coreg|R} 25 mg',
      'Fine.',
      '1. {prednisone|R} 5 mg, stop in 1 week\n2. {Coreg|R} 25 mg, hold for SBP < 100',
    ) + '\nInstructions:\nDo not stop {prednisone|R}. If you are dizzy, hold {Coreg|R}.',
    { prednisone: 'unchanged', carvedilol: 'unchanged' },
  ],
  [
    'joins a brand that it does not know to the generic name beside it',
    'Discharge Medications:\n1. {Zorvexa|R} ({prednisolone|R}) 20 mg daily, hold on dialysis days',
    { prednisolone: null },
  ],
  ['says nothing where the note does not', 'Discharge Medications:\n1. {aspirin|R} 81 mg daily', { aspirin: null }],
  [
    "leaves out allergens, and relatives', possible and unused drugs",
    'Allergies: {penicillin|R}\n\nHospital Course:\nHer mother takes {warfarin|R}. She may need {amiodarone|R}. No {heparin|R} was given.',
    {},
  ],
])('%s', async (_, markup, marks) => {
  const { rows } = await rowsOf(markup);
  expect(Object.fromEntries(rows.map(({ name, change }) => [name, change]))).toEqual(marks);
  expect(rows.map(({ evidence }) => evidence === null)).toEqual(rows.map(({ change }) => change === null));
});

it('gives each stage as written, and the words behind the mark', async () => {
  const { text, rows } = await rowsOf(
    summary('{Lasix|R} 40mg PO daily', '{Lasix|R} was held.', '{Lasix|R} 20 mg p.o. BID'),
  );
  expect(rows).toMatchObject([
    {
      admission: [{ mention: 0, dose: '40mg', route: 'PO', frequency: 'daily' }],
      course: [{ mention: 1, action: 'held' }],
      discharge: [{ mention: 2, dose: '20 mg', route: 'p.o.', frequency: 'BID' }],
    },
  ]);
  expect(text.slice(rows[0].evidence?.start, rows[0].evidence?.end)).toBe('20 mg');
});

it.each([
  ['dev', 0.88],
  ['test', 0.8],
] as const)('keeps its score on the %s summaries', { timeout: 120_000 }, async (split, floor) => {
  const { notes, right, wrong } = await scoreMedications(split, engine);
  expect(notes).toBeGreaterThanOrEqual(10);
  expect(right / (right + wrong.length)).toBeGreaterThanOrEqual(floor);
});
