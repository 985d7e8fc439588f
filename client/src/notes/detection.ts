/** Tells a clinical note from other plain text without the model, so that other files never start the server. */

export const SAMPLE_LENGTH = 12_000;

const OTHER_FILE =
  /^(requirements|constraints|readme|licen[cs]e|copying|copyright|notice|third.?party|change(log|s)|authors|contribut|cmake|robots)|\.log(\.|$)/i;

const HEADERS = [
  '(chief|presenting) complaint|reason for (visit|consult(ation)?|admission|referral|exam(ination)?)|cc|pc',
  'history of (the )?present(ing)? (illness|complaint)|hpi|hpc|(interval|clinical|brief) (history|details|information)',
  '(past )?(medical|surgical|psychiatric) history|pmhx?|pshx?',
  'family history|fhx?',
  'social history|shx?',
  'review of systems|ros',
  'allergies',
  '(current |home |discharge |admission )?(medications?|meds)( on admission)?|dhx?',
  '(physical |clinical )?exam(ination)?|o/e',
  'vital signs|vitals',
  'heent|lungs|abdomen|extremities',
  '(brief )?hospital course|ed course',
  '((pre|post)-?op(erative)?|discharge|admi(ssion|tting)|final|principal|differential) diagnos[ie]s',
  'diagnos[ie]s|impression|imp|assessment( and plan)?|a/p',
  'discharge (summary|condition|instructions|date)|(progress|operative|nursing|clinic|consult|pathology|radiology) (note|report)',
  'anesthesia|estimated blood loss',
  'specimens?|gross( description)?|m[ai]croscop(y|ic)( description)?',
  'findings|subjective',
  'indications?',
].map((header) => new RegExp(`(?:^[ \\t#*]*|\\. )(?:${header})[ \\t*]*(?::|$)`, 'im'));

/** Turns of phrase that speak of one patient, as a leaflet or a paper about a disease does not. */
const PHRASES = [
  /\b\d{1,3}[- ](year|month|week|day)s?[- ]old\b|\b\d{1,3} ?y\/?o ?([mf]|(fe)?male|(wo)?man)\b/i,
  /\b(the patient|pt) (is|was|has|had|will|reports|states|tolerated|presents|presented)\b/i,
  /\b(Mrs?|Ms|Dr)\.? [A-Z_[]|\b\d\d[MF]\b/,
  /\bs?he (reports|denies|states|takes|was (started on|diagnosed|admitted|treated|discharged)|underwent)\b/i,
  /\b(pm)?hx\b|\b(sob|d&v|pod ?#?\d|prn|nad)\b/i,
  /\bdenie[sd] (any )?(chest|fever|pain|nausea|shortness|headache|cough|dys|abdominal|other|history|smoking|alcohol)/i,
  /\b(present(s|ed|ing)|admitted|seen) (today )?(with|for)\b|\bcomplain(s|ed|ing) of\b|\bc\/o /i,
  /\d ?(mg|mcg|meq|units) (po|p\.o|iv|by mouth|daily|once|twice|b\.?i\.?d|t\.?i\.?d|q\.?\d|q\.?hs|prn|nightly|od|bd|tds)/i,
  /\b(bp|blood pressure)\D{1,12}\d{2,3}\/\d{2,3}/i,
  /\b(status post|s\/p|h\/o|nkda|no known (drug )?allergies|no acute distress|prepped and draped|unremarkable|no (evidence|history) of)\b/i,
];

const CLINICAL_WORD = new RegExp(
  `\\b(?:${[
    '[a-z]{2,20}(?:itis|a?emia|ectomy|[a-z]otomy|ostomy|oscopy|opathy|plasty|algia|pno?ea|uria|cardia|megaly|[nhc]oma)',
    'hyp(?:er|o)tens\\w+|diabet\\w+|asthma|cancer|tumou?r|lesions?|fractures?|effusion|o?edema|nodules?|stenosis',
    'pain|fevers?|cough|nausea|vomiting|diarrho?ea|headaches?|rash|swelling|bleeding|tender(?:ness)?|wheez\\w+',
    'bilateral(?:ly)?|anterior|posterior|distal|proximal|abdom\\w+|pulmonary|cardiac|renal|chest|lymph|artery|bowel',
    'biopsy|mri|x-ray|ultrasound|ekg|ecg|creatinine|ha?emoglobin|antibiotics?|insulin|incision|sutures?|catheter|mg',
  ].join('|')})\\b`,
  'gi',
);

const CODE_LINE = /^[ \t]*(```|\/\/|import |#include|\$ )|[{}][;,]?[ \t]*$|\);[ \t]*$|https?:\/\//gm;

/** Whether the name alone says that a file is something else, such as requirements.txt or a licence. */
export function isKnownOtherFile(fileName: string): boolean {
  return OTHER_FILE.test(fileName);
}

export function isPlainlyClinicalNote(text: string): boolean {
  const sample = text.slice(0, SAMPLE_LENGTH).replaceAll('\u00a0', ' ').replace(/\r\n?/g, '\n');
  const terms = sample.match(CLINICAL_WORD) ?? [];
  const words = sample.split(/\s+/).length;
  if (terms.length < words / 200 || (sample.match(CODE_LINE)?.length ?? 0) > 3) return false;
  const unwrapped = sample.replace(/\s+/g, ' ');
  const signs =
    HEADERS.filter((header) => header.test(sample)).length + PHRASES.filter((phrase) => phrase.test(unwrapped)).length;
  const distinctTerms = new Set(terms.map((term) => term.toLowerCase())).size;
  return signs >= 2 && distinctTerms >= 1 && signs + Math.min(distinctTerms, 6) / 2 >= 4;
}
