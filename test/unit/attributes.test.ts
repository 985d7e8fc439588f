import { describe, expect, it } from 'vitest';
import { sideOfWord, siteOfWord } from '../../server/src/facts/anatomy';
import * as conflicts from '../../server/src/facts/conflicts';
import { factsOfTokens } from '../../server/src/facts/line-facts';
import { parseNote } from '../../server/src/text/note';
import type { Attributes } from '../../server/src/types';
import { describeMarkup } from '../support/facts';

const _ = undefined;
/** For each attribute, notes with the value of each of their mentions. */
const CASES: Record<keyof Attributes, [string, ...(string | undefined)[]][]> = {
  dose: [
    ['Takes {aspirin|R} 81mg and {atenolol|R} 50 mg.', '81 mg', '50 mg'],
    ['Takes {aspirin|R} and {atenolol|R} 50 mg.', _, '50 mg'],
    ['{aspirin|R} 81 mg {atenolol|R} 50 mg', '81 mg', '50 mg'],
    ['Given {aspirin|R}, 40 mg of {Lasix|R} and 1 L {saline|R}.', _, '40 mg', '1000 ml'],
    ['{Clozapine|R} 0.3 g, {digoxin|R} 125 mcg, {heparin|R} 5,000 units', '300 mg', '0.125 mg', '5000 units'],
    ['{Ativan|R} .5 mg', '0.5 mg'],
    ['{torsemide|R} 20 mg Tablet Sig: Three (3) Tablet PO DAILY', '60 mg'],
    ['{Insulin|R} 100 unit/mL Solution Sig: Ten (10) units', '10 units'],
    ['{Coreg|R} 12.5 was halved.', '12.5'],
    ['{Atenolol|R} was increased from 25 to 50 mg.', '50 mg'],
    ['Increase {Lasix|R} from 20 mg to 40 mg daily.', '40 mg'],
    ['{carvedilol|R} 25 mg + 12.5 mg', '12.5 mg+25 mg'],
    ['{carvedilol|R} 12.5 mg evenings, 25 mg mornings', '12.5 mg+25 mg'],
    ['{Oxycodone|R} 5-10 mg, {Percocet|R} 5-325 mg', '5-10 mg', '5/325 mg'],
    ['12 {Sertraline|R} 50 mg', '50 mg'],
    ['1. {Aspirin|R} 2. {Lasix|R}', _, _],
    ['{CABG|R} 2004, {vancomycin|R} 3/12, {Keflex|R} 7 days', _, _, _],
    ['{Lasix|R} for a gain of 2 L', _],
    ['On 2 L {oxygen|R}', '2 l/min'],
  ],
  route: [
    ['{IV Lasix|R}, then {Lasix|R} 40 mg p.o. and {aspirin|R}', 'intravenous', 'oral', _],
    ['{Lovenox|R} 40 mg under the skin', 'subcutaneous'],
    ['Placed {a peripheral IV|R}.', _],
    ['{Ondansetron IV|R}, then {ondansetron PO|R}', 'intravenous', 'oral'],
  ],
  frequency: [
    [
      '{Coreg|R} b.i.d., {Lipitor|R} qhs, {Tylenol|R} q4-6h prn',
      'twice daily',
      'at bedtime',
      'every 4-6 hours as needed',
    ],
    ['{Cefepime|R} 2 g every eight hours', 'every 8 hours'],
  ],
  value: [
    ['{WBC|T}-12.3* {Hgb|T}-9', '12.3', '9'],
    ['{BP|T} 120/80, {troponin|T} <0.01, {hCG|T} negative', '120/80', '<0.01', 'negative'],
    ['{Creatinine|T} rose from 1.1 to 2.3.', '2.3'],
    ['{CT|T} 3/12, {MRI|T} 2 days ago, {echo|T} 2019', _, _, _],
  ],
  unit: [['{Glucose|T} 94 mg/dL, {sat|T} 95%, {Na|T} 133 {K|T} 4', 'mg/dl', '%', _, _]],
  side: [
    ['{L hip pain|P}, {Rt knee pain|P}, {RLL pneumonia|P}, {LLE edema|P}', 'left', 'right', 'right', 'left'],
    ['{Pain|P} in her right hip and {a rash|P}.', 'right', _],
    ['{Effusion|P} on the right. {Edema|P} bilaterally. {Cataract|P} OD.', 'right', 'bilateral', 'right'],
    ['{Left and right knee pain|P}', 'bilateral'],
    ['{A left to right shunt|P}, {L-spine fracture|P}, {2 L oxygen|R}, {Lasix|R} OD', _, _, _, _],
    ['{The pain|P} left him. {Nausea|P} right after meals.', _, _],
  ],
  level: [['{L4-5 disc herniation|P}, {upper back pain|P}, {T4|T}, {lower extremity edema|P}', 'l4-l5', 'upper', _, _]],
  site: [
    [
      '{Renal cyst|P}, {hip and knee pain|P}, {RUQ pain|P}; {pain|P} in his calves',
      'kidney',
      'hip+knee',
      'upper quadrant',
      'calf',
    ],
  ],
  date: [
    ['{CT|T} on 3/12/2019, {MRI|T} [**2150-4-2**] and {CABG|R} in 2004', '2019-03-12', '2150-04-02', '2004'],
    ['On March 3 she had {a CT|T} for {pain|P}.', '--03-03', _],
    ['{Pain|P} 7/10, {murmur|P} 3/6, {fever|P} on POD 2', _, _, 'postoperative day 2'],
    ['{Fever|P} may recur.', _],
  ],
};

describe.each(Object.keys(CASES) as (keyof Attributes)[])('%s', (name) => {
  it.each(CASES[name])('%s', async (markup, ...values) => {
    const wrapped = `${'word '.repeat(12)}; ${markup}`.replace(/(?<=\{\w+) /, '\n');
    for (const variant of [markup, markup.toUpperCase(), ...(name === 'date' ? [] : [wrapped])]) {
      const { gold, mentions } = await describeMarkup(variant);
      const found = mentions.map((mention) => mention.attributes[name]);
      expect(found.map((evidence) => evidence?.value)).toEqual(values);
      expect(found.map((evidence) => evidence?.text)).toEqual(
        found.map((at) => at && gold.text.slice(at.start, at.end)),
      );
    }
  });
});

it.each<[keyof typeof conflicts, string, string, boolean]>([
  ['dosesConflict', '50 mg', '100 mg', true],
  ['dosesConflict', '12.5', '12.5 mg', false],
  ['dosesConflict', '12.5', '25 mg', true],
  ['dosesConflict', '50', '0.05 mg', false],
  ['dosesConflict', '5 ml', '10 mg', false],
  ['dosesConflict', '12.5 mg+25 mg', '25 mg', false],
  ['dosesConflict', '12.5 mg+25 mg', '50 mg', true],
  ['dosesConflict', '5-10 mg', '7.5 mg', false],
  ['dosesConflict', '875/125 mg', '875 mg', false],
  ['dosesConflict', '250/50', '500/50', true],
  ['routesConflict', 'oral', 'intravenous', true],
  ['routesConflict', 'oral', 'feeding tube', false],
  ['sidesConflict', 'left', 'right', true],
  ['sidesConflict', 'left', 'bilateral', false],
  ['levelsConflict', 'upper', 'lower', true],
  ['levelsConflict', 'upper', 'medial', false],
  ['levelsConflict', 'l4-l5', 'l5', false],
  ['levelsConflict', 'l3-l4', 'l4-l5', true],
  ['sitesConflict', 'arm', 'leg', true],
  ['sitesConflict', 'knee', 'leg', false],
  ['sitesConflict', 'hip+knee', 'knee', false],
  ['sitesConflict', 'kidney', 'ureter', false],
  ['datesConflict', '2019-03-12', '--03-12', false],
  ['datesConflict', '--03-12', '--03-14', true],
  ['datesConflict', '2019', '2020-01', true],
  ['datesConflict', 'postoperative day 2', 'hospital day 3', false],
  ['datesConflict', 'postoperative day 2', 'postoperative day 3', true],
])('%s(%s, %s) is %s', (name, a, b, expected) => {
  expect([conflicts[name](a, b), conflicts[name](b, a)]).toEqual([expected, expected]);
});

it('reads what a line holds, whichever mention it belongs to', () => {
  const note = parseNote('On Monday 3/12 gave 0.3 g for lt lower renal pain');
  expect(factsOfTokens(note, note.sentences[0])).toEqual({
    doses: ['300 mg'],
    spatialModifiers: ['left', 'lower'],
    bodyParts: ['kidney'],
    hasDate: true,
    hasDay: true,
  });
  expect([siteOfWord('renal'), sideOfWord('rll'), siteOfWord('pain')]).toEqual(['kidney', 'right', undefined]);
});
