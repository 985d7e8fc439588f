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
  [
    'leaves out drugs that were only weighed, or only warned against',
    summary(
      '{naproxen|R} 220 mg',
      'Hematology favored {heparin|R}. {Bactrim|R} was not an option. The isolate was resistant to {cipro|R}.',
      '1. {senna|R} 8.6 mg',
    ) + '\nInstructions:\nDo not take {Motrin|R}. Avoid {Aleve|R}. {Tylenol|R} is fine for pain.',
    { naproxen: 'stopped', senna: 'new' },
  ],
  [
    'leaves out feeds, devices and classes in a list',
    'Discharge Medications:\n1. {Lispro|R} via {Omnipod|R}\n2. {Jevity|R} 60 mL/hr\n3. {Zorvexa|R} daily\n4. {Beta blocker|R}',
    { 'insulin lispro': null, zorvexa: null },
  ],
  [
    "leaves out the drugs of a newborn's mother, and knows that a newborn had none at home",
    'HPI: Baby Boy Ash was born to a 33 year old who takes {labetalol|R}. The infant was given {naloxone|R}. Apgars were 5 and 8.\n\n' +
      'Discharge Medications:\n1. {Poly-Vi-Sol|R} 1 mL daily',
    { naloxone: 'not_listed', multivitamin: 'new' },
  ],
  [
    'ends the drug that a switch, a class or a pronoun stands for',
    summary(
      'None',
      'She needed {Levophed|R} and was off {pressors|R} by day 3. We gave {meropenem|R}. It grew a resistant strain, so ID changed to {colistin|R}.\n' +
        'She got {meclizine|R}, but she slept all day, so {it|N} was dropped. {Heparin|R} was bridged to {warfarin|R}.',
      '1. {warfarin|R} 3 mg daily',
    ),
    {
      norepinephrine: 'stopped',
      meropenem: 'stopped',
      colistin: 'not_listed',
      meclizine: 'stopped',
      heparin: 'stopped',
      warfarin: 'new',
    },
  ],
  [
    'keeps a drug on hold while its return is only planned',
    summary('{lisinopril|R} 10 mg', '{Lisinopril|R} was held. PCP to restart {lisinopril|R} next month.', 'None'),
    { lisinopril: 'held' },
  ],
  [
    'gives a plural verb to both of its drugs',
    summary('None', 'It resolved after {vancomycin|R} and {ibuprofen|R} were stopped.', 'None'),
    { vancomycin: 'stopped', ibuprofen: 'stopped' },
  ],
  [
    'holds the drugs of a class, and a drug that is stopped for a time',
    'Medications:\nCONTINUE\n- {furosemide|R} 40 mg daily\nSTOP\n- {Adderall|R} until your next visit\n\n' +
      'Instructions:\nHold {your diuretics|R} for now.',
    { furosemide: 'held', 'amphetamine-dextroamphetamine': 'held' },
  ],
  [
    'stops a drug under both of its names, but not ahead of its time',
    'Discharge Medications:\nSTOP {primidone|R} (commonly known as {MYSOLINE|R})\n{Oxycodone|R} 5 mg daily\n\n' +
      'Instructions:\nDiscontinue {oxycodone|R} in 2 weeks.',
    { primidone: 'stopped', oxycodone: null },
  ],
  [
    'knows a drug for new by how it was given, but not an old remedy or a bare name',
    'HPI: He has a cough. In the ED he was started on {doxycycline|R}.\n\nPast Medical History: {gout|P}\n\nHospital Course:\n' +
      'IV {Keppra|R} overnight. {Acyclovir|R} for {shingles|P}. {Allopurinol|R} for {gout|P}. {Sertraline|R} daily.\n\n' +
      'Discharge Medications:\n{doxycycline|R}, {Keppra|R}, {acyclovir|R}, {allopurinol|R}, {sertraline|R}, {irbesartan|R} in place of {Cozaar|R}',
    {
      doxycycline: 'new',
      levetiracetam: 'new',
      acyclovir: 'new',
      allopurinol: null,
      sertraline: null,
      irbesartan: 'new',
      losartan: 'stopped',
    },
  ],
  [
    'lets "unchanged" in the list outrank a dose given in the stay',
    'Hospital Course:\nShe received {Sinemet|R}.\n\nDischarge Medications:\n{Sinemet|R} 25/100 QID, {allopurinol|R} and {tamsulosin|R} unchanged',
    { 'carbidopa-levodopa': 'unchanged', allopurinol: 'unchanged', tamsulosin: 'unchanged' },
  ],
  [
    'keeps finished courses and the advice that follows out of the discharge list',
    'Hospital Course:\nShe got {nimodipine|R}.\n\nDischarge Medications:\n{Lovenox|R} 40 mg daily, last dose was given today\n' +
      '{Nimodipine|R} was completed yesterday.\n\nShould the pressure rise, a good choice is {prazosin|R}.',
    { nimodipine: 'not_listed', enoxaparin: null },
  ],
  [
    'takes "discharged on" for the list where there is no other, and a clipped name for the full one',
    'Hospital Course:\nShe got {Zosyn|R}. We began {prednisolone|R}. She was discharged on {pred|R} 20 mg and {Augmentin|R}.',
    { 'piperacillin-tazobactam': 'not_listed', prednisolone: 'new', 'amoxicillin-clavulanate': null },
  ],
  [
    'takes neither the title of a summary for a list, nor a heading for a part of the long line above it',
    'HOSPITAL MEDICINE DISCHARGE SUMMARY\nShe got {Zosyn|R}.\n\nHospital Course:\nFine.\n\nMedications\nSTART\n' +
      '* {ferrous sulfate|R} 325 mg (65 mg iron) every other day for your low blood count\nCHANGE\n* {sertraline|R} 25 mg daily',
    { 'piperacillin-tazobactam': 'not_listed', 'ferrous sulfate': 'new', sertraline: 'changed' },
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
  ['dev', 0.94],
  ['test', 0.85],
] as const)('keeps its score on the %s summaries', { timeout: 120_000 }, async (split, floor) => {
  const { notes, right, wrong } = await scoreMedications(split, engine);
  expect(notes).toBeGreaterThanOrEqual(10);
  expect(right / (right + wrong.length)).toBeGreaterThanOrEqual(floor);
});
