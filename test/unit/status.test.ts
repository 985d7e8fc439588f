import { describe, expect, it } from 'vitest';
import { SentenceCache } from '../../server/src/text/sentence-cache';
import { describeMarkup } from '../support/facts';

const CASES: Record<string, string[]> = {
  'lists without full stops': [
    'Problems:\n-no {fever|P-}\n-{cough|P}\n1.No {pneumonia|P-}\n2.{Gout|P}',
    '* denies {nausea|P-}\n* {headache|P}\n• no {rash|P-}\n• {itching|P}',
  ],
  'lines and wrapping': [
    'No {rash|P-}\n{WARFARIN|R}',
    'On arrival to the ward this morning she said that she had no {chest\npain|P-} or {nausea|P-}.',
    'No {effusion|P-}\n  \n{Pneumonia|P} is present',
    'No {wheeze|P-}.{Ankle edema|P} persists.',
    'No {hepatitis A|P-}. {Jaundice|P} persists.',
    'No {rash|P-}.\r\nHas {gout|P}.',
  ],
  sections: [
    'Seen in clinic.\nPHYSICAL EXAM\nLungs: {wheezing|P}\nAllergies: {penicillin|R!}\nPlan: review her allergies: none are new.',
    'Allergies: {codeine|R!} ({hives|P}), {latex|R!}\n\nShe takes {aspirin|R}.',
    'Allergies: {NKDA|P-}',
    'Family History:\nNo {colon cancer|P^}. {Bypass surgery|R^} in an uncle.\n\nPlan: treat {gout|P}.',
  ],
  'a relative followed past the sentence': [
    'Her father died at 60. He had {diabetes|P^}. He took {insulin|R^}. She has {asthma|P}.',
    'His father died at 60. He has {asthma|P}.',
    'Her father died at 60.\n\nHe has {asthma|P}.',
    'His mother has {gout|P^}. She reports {vomiting|P} since Monday.',
  ],
  "a newborn's mother": [
    'A boy with {jaundice|P} born at term to a 38 year old with {diabetes|P^}. She has {herpes|P^}. He has {a rash|P}.',
    'She was born at term to a 30-year-old mother and has {asthma|P}. She has {eczema|P}.',
    'Born to a 25 year old at 32 weeks with {respiratory distress|P}.',
  ],
  'a cue within a list of risks': ['Risks include risk of {stroke|P~}; {infection|P~}; {bleeding|P~}.'],
  'form answers': [
    '{Fever|P-}: no\n{Cough|P}: yes\n{Edema|P-}:none',
    '{Fever|P-}: No {Cough|P}: Yes {Rash|P-}: N',
    '{Melena|P-}/{hematuria|P-}: no',
    '{Chills|P-} - denies\n{Vomiting|P-}: negative\n{Dyspnea|P-}: absent\n{NSAIDs|R-}: no',
    '{Anemia|P}: no {bleeding|P-}.',
  ],
  denials: [
    'There is no {dizziness|P-}. She is negative for {influenza|P-}.',
    'Denies {nausea|P-}, {vomiting|P-} or {diarrhea|P-} but reports {headache|P}. No change in {her anemia|P}.',
    'DENIES {FEVER|P-}, {CHILLS|P-} AND {SWEATS|P-}.',
    'She is {afebrile|P-} and {nontender|P-}, with {edema|P}.',
    'No {CT|T} evidence of {bleeding|P-}.',
    'No findings suggestive of {pneumonia|P-}.',
    'No {rash|P-}, {mild edema|P}.',
    'No {deep vein thrombosis|P-} ({DVT|P-}) or {embolism|P-}.',
    '{Cough|P} (no {fever|P-}) and {wheeze|P}.',
    'He denies other symptoms, such as {fever|P-} or {chills|P-}.',
    'No {fever|P-} on {antibiotics|R}.',
    '{Tylenol|R} did not relieve {his pain|P}.',
    'He has {no appetite|P}.',
  ],
  'problems that ended': [
    '{The fever|P-} and {the cough|P-} have resolved.',
    '{Myocardial infarction|P-} was ruled out.',
    '2. {Ileus|P-}, resolved.',
    '{The fever|P} has not resolved.',
    'Use it until {the rash|P} is gone.',
  ],
  'a cue inside a word': ['Notable for {nocturia|P} and {non-Hodgkin lymphoma|P}.', 'Nodules and {nosebleeds|P}.'],
  hedges: [
    '{Osteomyelitis|P?} cannot be excluded. {MRI|T} confirmed {osteomyelitis|P}.',
    'Cannot rule out {abscess|P?}. {Sepsis|P?} is not ruled out.',
    'Concern for {pneumonia|P?} versus {atelectasis|P?}.',
    'Imp: ?{appendicitis|P?}',
    'History of possible {stroke|P?}, {gout|P} and {asthma|P}.',
  ],
  'what may happen': [
    'Call if you have {fever|P~}, {chills|P~} or {bleeding|P~}.',
    'Call 911 for {chest pain|P~}.',
    'Return if you have:\n- {fever|P~}\n- {vomiting|P~}\nYou have {gout|P}.',
    '{Oxycodone|R} 5 mg PRN {pain|P~}.',
    'There is a risk of {bleeding|P~}. She may need {surgery|R~}.',
    'Call if {the pain|P} persists.',
  ],
  'other people': [
    'Her mother had {diabetes|P^}. The patient has {diabetes|P}.',
    'His father died of {a stroke|P^} and took {warfarin|R^}.',
    'There is no family history of {cancer|P^}.',
    '{Breast cancer|P^} in her sister.',
    'Her mother reports {fever|P}.',
    'She lives with her son and has {gout|P}.',
  ],
  'tests and treatments': [
    'She declined {colonoscopy|T-}. {MRI|T-} was not done.',
    'He is not on {anticoagulation|R-}. Avoid {NSAIDs|R-}.',
    '{Lasix|R} was held and {heparin|R} was stopped.',
    'She is allergic to {penicillin|R!} and {sulfa|R!} but takes {aspirin|R}.',
    '{CT|T} showed no {bleeding|P-}.',
  ],
};

describe.each(Object.entries(CASES))('%s', (_, cases) => {
  it.each(cases)('%j', async (markup) => {
    const { gold, mentions } = await describeMarkup(markup);
    expect(mentions.map(({ text, status }) => [text, status])).toEqual(
      gold.mentions.map(({ start, end, status }) => [gold.text.slice(start, end), status]),
    );
    for (const { status, cue } of mentions) {
      expect(cue && gold.text.slice(cue.start, cue.end)).toBe(status === 'present' ? null : cue?.text);
    }
  });
});

it.each([
  ['Denies {nausea|P} or {vomiting|P}.', 'Denies'],
  ['{Abscess|P} cannot be excluded.', 'cannot be excluded'],
  ['FAMILY HISTORY:\n{Gout|P}', 'FAMILY HISTORY'],
  ['Call us if you have:\n- {fever|P}', 'if'],
])('names the cue in %j', async (markup, cue) => {
  expect((await describeMarkup(markup)).mentions.at(-1)?.cue?.text).toBe(cue);
});

it('gives the same results from a cache, though a sentence moves or its surroundings change', async () => {
  const cache = new SentenceCache();
  const line = '- {fever|P} on {Lasix|R} 40 mg';
  for (const before of ['', 'Seen today.\n', 'Call if you have:\n', 'Family history:\n', 'Allergies:\n']) {
    for (const markup of [before + line, before + line.replace('|P', '|T')]) {
      expect((await describeMarkup(markup, cache)).mentions).toEqual((await describeMarkup(markup)).mentions);
      cache.sweep();
    }
  }
});

it('reads one sentence of 10,000 mentions', async () => {
  const { mentions } = await describeMarkup(`Denies ${'{fever|P}, (if {Lasix|R} 40 mg on 3/4), '.repeat(5000)}`);
  expect(mentions).toHaveLength(10_000);
  expect(mentions[0].status).toBe('absent');
  expect(mentions[9999].attributes.dose?.value).toBe('40 mg');
});
