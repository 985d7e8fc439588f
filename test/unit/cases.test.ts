import { describe, expect, test } from 'vitest';
import { analyze } from '../../server/src/analyze';
import { positionAt } from '../../server/src/text/positions';
import { engine } from '../support/engine';
import { chainsOf, conceptsOf } from '../support/readings';

// Kinds of input that trip clinical text tools, from raw text, with the shipped model and the default resolver.

const read = (text: string) => analyze(text, engine);

const MENTIONS: Record<string, [text: string, ...concepts: string[]][]> = {
  'lists without full stops': [
    ['Problems:\n-no fever\n-cough\n1.No pneumonia\n2.Gout', 'fever/absent', 'cough', 'pneumonia/absent', 'Gout'],
    ['* denies nausea\n* headache\n1) Asthma\n2) No rash', 'nausea/absent', 'headache', 'Asthma', 'rash/absent'],
  ],
  'negation ends with its line': [
    ['No rash\nWARFARIN', 'rash/absent', 'WARFARIN'],
    ['Denies cough\r\nHypertension', 'cough/absent', 'Hypertension'],
  ],
  'hard wrapping': [
    [
      'On arrival to the ward this morning she said that she had no chest\npain or nausea.',
      'chest\npain/absent',
      'nausea/absent',
    ],
    [
      'When he was seen in the clinic later that week he denied abdominal\r\npain or vomiting.',
      'abdominal\r\npain/absent',
      'vomiting/absent',
    ],
  ],
  'a blank line with spaces': [
    ['No effusion\n  \nPneumonia is present', 'effusion/absent', 'Pneumonia'],
    ['No fever\r\n\t\u00a0\r\ncough is present', 'fever/absent', 'cough'],
  ],
  'form answers': [
    ['Fever: no\nCough: yes\nEdema:none', 'Fever/absent', 'Cough', 'Edema/absent'],
    ['Nausea: No\nHeadache: Yes\nRash: denies', 'Nausea/absent', 'Headache', 'Rash/absent'],
  ],
  'a cue inside the span': [
    ['There is no dizziness. She is negative for influenza.', 'dizziness/absent', 'influenza/absent'],
    ['He is without fever. There is no edema.', 'fever/absent', 'edema/absent'],
  ],
  scope: [
    [
      'Denies nausea, vomiting or diarrhea but reports headache. No change in her anemia.',
      ...['nausea/absent', 'vomiting/absent', 'diarrhea/absent', 'headache', 'her anemia'],
    ],
    [
      'No fever or chills, but has cough. No increase in his edema.',
      'fever/absent',
      'chills/absent',
      'cough',
      'his edema',
    ],
  ],
  'an unfinished sentence': [
    ['She has acute pancreatitis', 'acute pancreatitis'],
    ['She has acute pancreatitis.', 'acute pancreatitis'],
    ['He was treated for atrial fibrillation', 'atrial fibrillation'],
  ],
  'a full stop without its space': [
    ['No wheeze.Ankle edema persists.', 'wheeze/absent', 'Ankle edema'],
    ['Denies fever.Cough continues.', 'fever/absent', 'Cough'],
  ],
  'a capital before a full stop': [
    ['No hepatitis A. Jaundice persists.', 'hepatitis A/absent', 'Jaundice'],
    ['No influenza B. Cough persists.', 'influenza B/absent', 'Cough'],
  ],
  'a cue inside a word': [
    ['Notable for nocturia and non-Hodgkin lymphoma.', 'nocturia', 'non-Hodgkin lymphoma'],
    ['Known nodules and non-small cell lung cancer.', expect.stringMatching(/nodules$/), 'non-small cell lung cancer'],
  ],
  'a note that was a CSV cell': [['No rash.\nHas "mild" gout.', 'rash/absent', expect.stringMatching(/gout$/)]],
};

describe.each(Object.entries(MENTIONS))('%s', (_, cases) => {
  test.each(cases)('%j', async (text, ...concepts) => expect(conceptsOf(await read(text))).toEqual(concepts));
});

interface Linking {
  readonly text: string;
  /** The problems, tests and treatments, where the chains do not list them all. */
  readonly concepts?: string[];
  /** Every chain but those of persons. */
  readonly chains: string[][];
  /** Each as its reason and its two values, the later first. */
  readonly filtered?: string[];
}

const LINKS: Record<string, Linking[]> = {
  "a relative's disease": [
    {
      text: 'Her mother had diabetes. The patient has diabetes.',
      concepts: ['diabetes/other_person', 'diabetes'],
      chains: [],
    },
    { text: 'He has asthma. His brother has asthma.', concepts: ['asthma', 'asthma/other_person'], chains: [] },
  ],
  abbreviations: [
    {
      text: 'He has congestive heart failure. CHF is stable. DVT (deep vein thrombosis) was found. The DVT is improving.',
      chains: [
        ['congestive heart failure', 'CHF'],
        ['DVT', 'deep vein thrombosis', 'The DVT'],
      ],
    },
    {
      text: 'She has a urinary tract infection (UTI) and hypertension. The UTI is improving. HTN is controlled.',
      chains: [
        ['a urinary tract infection', 'UTI', 'The UTI'],
        ['hypertension', 'HTN'],
      ],
    },
  ],
  capitals: [
    {
      text: 'PATIENT TAKES METFORMIN FOR DIABETES. ALL QUESTIONS ANSWERED. Continue metformin.',
      concepts: ['METFORMIN', 'DIABETES', 'metformin'],
      chains: [['METFORMIN', 'metformin']],
    },
    {
      text: 'HE TAKES LISINOPRIL FOR HYPERTENSION. ALL IS WELL. Continue lisinopril.',
      concepts: ['LISINOPRIL', 'HYPERTENSION', 'lisinopril'],
      chains: [['LISINOPRIL', 'lisinopril']],
    },
  ],
  'whose dose': [
    {
      text: 'Takes aspirin 81 mg and atenolol 50 mg.\nContinue aspirin 81mg.\nAtenolol 100 mg was started later.',
      chains: [['aspirin', 'aspirin']],
      filtered: ['dose: 100 mg, 50 mg'],
    },
    {
      text: 'Takes metformin 0.5 g and lisinopril 10 mg. Continue metformin 500 mg and lisinopril 20 mg.',
      chains: [['metformin', 'metformin']],
      filtered: ['dose: 20 mg, 10 mg'],
    },
  ],
  'a veto through a pronoun': [
    {
      text: 'Clozapine 300 mg was held. It made her drowsy. Clozapine 25 mg was started.',
      chains: [['Clozapine', 'It']],
      filtered: ['dose: 25 mg, 300 mg'],
    },
    {
      text: 'Warfarin 5 mg was stopped. It caused bleeding. Warfarin 2 mg was begun.',
      chains: [['Warfarin', 'It']],
      filtered: ['dose: 2 mg, 5 mg'],
    },
  ],
  sides: [
    {
      text: 'Left knee pain began in May. Right knee pain is new. The left knee pain is worse.',
      chains: [['Left knee pain', 'The left knee pain']],
      filtered: ['side: right, left'],
    },
    {
      text: 'Right ankle swelling began in June. Left ankle swelling is new. The right ankle swelling is better.',
      chains: [['Right ankle swelling', 'The right ankle swelling']],
      filtered: ['side: left, right'],
    },
  ],
  'abbreviated sides': [
    {
      text: 'L hip pain began Monday. R hip pain is new. The left hip pain eased.',
      chains: [['L hip pain', 'The left hip pain']],
      filtered: ['side: right, left'],
    },
    {
      text: 'Rt shoulder pain began Friday. Lt shoulder pain is new. The right shoulder pain eased.',
      chains: [['Rt shoulder pain', 'The right shoulder pain']],
      filtered: ['side: left, right'],
    },
  ],
  'a hedge is no denial': [
    {
      text: 'Osteomyelitis cannot be excluded. MRI confirmed osteomyelitis.',
      concepts: ['Osteomyelitis/possible', 'MRI', 'osteomyelitis'],
      chains: [['Osteomyelitis', 'osteomyelitis']],
    },
    {
      text: 'Cannot rule out appendicitis. CT confirmed appendicitis.',
      concepts: ['appendicitis/possible', 'CT', 'appendicitis'],
      chains: [['appendicitis', 'appendicitis']],
    },
  ],
  'a split dose': [
    {
      text: 'Takes carvedilol 25 mg + 12.5 mg. Continue carvedilol 12.5 mg evenings, 25 mg mornings.',
      chains: [['carvedilol', 'carvedilol']],
      filtered: [],
    },
    {
      text: 'Takes furosemide 40 mg in the morning and 20 mg at night. Continue furosemide 20 mg + 40 mg.',
      chains: [['furosemide', 'furosemide']],
      filtered: [],
    },
  ],
  'a number that is no dose': [
    { text: '12 Sertraline 50 mg\nContinue sertraline 50 mg.', chains: [['Sertraline', 'sertraline']], filtered: [] },
    {
      text: '3. Atorvastatin 40 mg\nContinue atorvastatin 40 mg.',
      chains: [['Atorvastatin', 'atorvastatin']],
      filtered: [],
    },
  ],
  'look-alikes': [
    { text: 'Has dysphagia. Dysphasia is new.', concepts: ['dysphagia', 'Dysphasia'], chains: [] },
    {
      text: 'Has hepatitis B. Hepatitis C is new. Prednisone was changed to prednisolone.',
      concepts: ['hepatitis B', 'Hepatitis C', 'Prednisone', 'prednisolone'],
      chains: [],
    },
    {
      text: 'Has hypokalemia. Hyperkalemia is new. Hydroxyzine was changed to hydralazine.',
      concepts: ['hypokalemia', 'Hyperkalemia', 'Hydroxyzine', 'hydralazine'],
      chains: [],
    },
  ],
  'a misspelling': [
    {
      text: 'Has diverticulitis. The diverticulitus is improving.',
      chains: [['diverticulitis', 'The diverticulitus']],
    },
    { text: 'Has pancreatitis. The pancreatitits is improving.', chains: [['pancreatitis', 'The pancreatitits']] },
  ],
  'counted instances': [
    {
      text: 'The first seizure was brief. The second seizure lasted longer.',
      concepts: ['The first seizure', 'The second seizure'],
      chains: [],
    },
    {
      text: 'The second stroke was mild. The third stroke was not.',
      concepts: ['The second stroke', 'The third stroke'],
      chains: [],
    },
  ],
  '"them" for things': [
    { text: 'Her parents brought the inhalers. She uses them daily.', chains: [['the inhalers', 'them']] },
    { text: 'His sons bought the antibiotics. He takes them twice a day.', chains: [['the antibiotics', 'them']] },
  ],
  'a pronoun': [
    { text: 'Has gout. It flared.', chains: [['gout', 'It']] },
    { text: 'Has a rash. It itches.', chains: [['a rash', 'It']] },
  ],
};

describe.each(Object.entries(LINKS))('%s', (_, cases) => {
  test.each(cases)('$text', async ({ text, concepts, chains, filtered }) => {
    const analysis = await read(text);
    const parted = analysis.filtered.map(({ reason, values }) => `${reason}: ${values?.here}, ${values?.there}`);
    expect({
      concepts: concepts && conceptsOf(analysis),
      chains: chainsOf(analysis).filter((_, id) => analysis.chains[id].type !== 'person'),
      filtered: filtered && parted,
    }).toEqual({ concepts, chains, filtered });
  });
});

test.each([
  [
    'Mr. Oda has gout. His son drove him here. The son says that he will stay.',
    [
      ['Mr. Oda', 'His', 'him'],
      ['His son', 'The son', 'he'],
    ],
  ],
  [
    'Mrs. Vale has asthma. Her daughter brought her here. The daughter says that she will stay.',
    [
      ['Mrs. Vale', 'Her', 'her'],
      ['Her daughter', 'The daughter', 'she'],
    ],
  ],
])('two persons of one gender: %j', async (text, chains) => expect(chainsOf(await read(text))).toEqual(chains));

test('a pronoun joins the mention before it, and not the one that a veto parts from that', async () => {
  const { chains } = await read('Clozapine 300 mg was held. It made her drowsy. Clozapine 25 mg was started.');
  expect(chains.find(({ type }) => type === 'treatment')?.mentions).toEqual([0, 1]);
});

test('a denial keeps its cue', async () => {
  const { mentions } = await read('Denies nausea, vomiting or diarrhea but reports headache.');
  expect(mentions.map(({ cue }) => cue?.text)).toEqual(['Denies', 'Denies', 'Denies', undefined]);
});

test.each([
  ['PHYSICAL EXAM', 'Lungs', 'wheezing', 'penicillin'],
  ['REVIEW OF SYSTEMS', 'Skin', 'itching', 'codeine'],
])('headers: %s', async (outer, inner, finding, drug) => {
  const analysis = await read(
    `Seen in clinic.\n${outer}\n${inner}: ${finding}\nAllergies: ${drug}\nPlan: review her allergies: none are new.`,
  );
  const { sections } = analysis.note;
  expect(sections.map(({ title, parent }) => [title, parent])).toEqual([
    [outer, null],
    [inner, 0],
    ['Allergies', null],
    ['Plan', null],
  ]);
  expect(conceptsOf(analysis).slice(0, 2)).toEqual([finding, `${drug}/allergen`]);
});

test.each([
  ['[**3-2**] asthma per Dr. [**Name 7**]. Ms. ___ saw Dr. ___ on ___.', 'asthma', 'Ms.'],
  ['[**2101-4-5**] gout per Dr. [**Last Name (STitle) 12**]. Mr. ___ saw Dr. ___ and Dr. ___ on ___.', 'gout', 'Mr.'],
])('placeholders: %j', async (text, problem, opening) => {
  const analysis = await read(text);
  expect(conceptsOf(analysis)).toEqual([problem]);
  expect(analysis.note.sentences.map(({ start }) => start)).toEqual([0, text.indexOf(opening)]);
  expect(chainsOf(analysis).filter((chain) => chain.filter((words) => words.includes('___')).length > 1)).toEqual([]);
});

test.each([
  ['Has gout.\r\nThe gout flared.', 11, 19, 1],
  ['Has gout.\rThe gout flared.', 10, 18, 1],
  ['🙂 Has asthma.', 7, 13, 0],
  ['𝄞🙂 Has asthma.', 9, 15, 0],
])('offsets count UTF-16 units of the text as stored: %j', async (text, start, end, line) => {
  const { note, mentions } = await read(text);
  expect(mentions.at(-1)).toMatchObject({ start, end });
  expect(positionAt(note, start)).toEqual({ line, character: line === 0 ? start : 0 });
});

test.each([
  ['He has cirrhosis.', 'His cirrhosis is stable.', ['cirrhosis', 'His cirrhosis']],
  ['He takes Lasix.', 'Continue furosemide.', ['Lasix', 'furosemide']],
])('a chain spans 2,000 lines that have mentions of their own: %j', async (first, last, chain) => {
  const between = ['Has a cough.', 'Given aspirin.', 'Walked in the hall.', 'Headache is better.'].join('\n') + '\n';
  expect(chainsOf(await read(`${first}\n${between.repeat(500)}${last}`))).toContainEqual(chain);
});
