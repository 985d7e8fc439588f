import type { Mention } from '../types';
import type { Wording } from './wording';

/** What holds of one mention, as bits, so that most rules are ruled out for a pair without being run. */
export const Trait = {
  problem: 1 << 0,
  test: 1 << 1,
  treatment: 1 << 2,
  person: 1 << 3,
  pronoun: 1 << 4,
  concept: 1 << 5,
  personalPronoun: 1 << 6,
  personalRelativePronoun: 1 << 7,
  relativePronoun: 1 << 8,
  containPatient: 1 << 9,
  containPCP: 1 << 10,
  mostFrequentPersonalPronoun: 1 << 11,
  likelyPatient: 1 << 12,
  definite: 1 << 13,
  indefinite: 1 << 14,
  plural: 1 << 15,
  repeated: 1 << 16,
  resolved: 1 << 17,
  dose: 1 << 18,
  route: 1 << 19,
  side: 1 << 20,
  level: 1 << 21,
  site: 1 << 22,
  date: 1 << 23,
  value: 1 << 24,
  drug: 1 << 25,
  notPresent: 1 << 26,
  ordinal: 1 << 27,
} as const;

export const COMPARED_ATTRIBUTES = ['dose', 'route', 'side', 'level', 'site', 'date', 'value'] as const;

/** Cues that deny a problem which was there before. */
const ENDED =
  /resol|subsid|abat|clear|gone|stop|ceas|further|longer|more|recur|free|heal|correct|disappear|settl|since|again|normali|remain|residual/;
const PATIENT_KINDS = new Set(['patient', 'description', 'titled', 'you']);

/** `patientPronoun` is the note's most frequent of he and she. */
export function traitsOf(mention: Mention, wording: Wording, patientPronoun: string | undefined): number {
  const { person, determiner } = wording;
  let traits: number = Trait[mention.type];
  if (determiner === 'indefinite') traits |= Trait.indefinite;
  else if (determiner !== 'none') traits |= Trait.definite;
  if (wording.plural) traits |= Trait.plural;
  if (person !== undefined) {
    if (person.pronoun !== undefined)
      traits |= person.pronoun === 'who' ? Trait.personalRelativePronoun : Trait.personalPronoun;
    if (person.kind === 'patient') traits |= Trait.containPatient;
    if (person.role === 'pcp') traits |= Trait.containPCP;
    if (person.kind === patientPronoun) traits |= Trait.mostFrequentPersonalPronoun;
    return person.kind === patientPronoun || PATIENT_KINDS.has(person.kind) ? traits | Trait.likelyPatient : traits;
  }
  if (mention.type === 'pronoun')
    return wording.text === 'which' || wording.text === 'that' ? traits | Trait.relativePronoun : traits;

  const { dose, route, side, level, site, date, value } = mention.attributes;
  if (dose) traits |= Trait.dose;
  if (route) traits |= Trait.route;
  if (side) traits |= Trait.side;
  if (level) traits |= Trait.level;
  if (site) traits |= Trait.site;
  if (date) traits |= Trait.date;
  if (value) traits |= Trait.value;
  if (wording.repeated) traits |= Trait.repeated;
  if (wording.ordinal !== undefined) traits |= Trait.ordinal;
  if (wording.name.drug !== undefined) traits |= Trait.drug;
  if (mention.status !== 'present') traits |= Trait.notPresent;
  if (mention.status === 'absent' && ENDED.test(mention.cue?.text.toLowerCase() ?? '')) traits |= Trait.resolved;
  return traits | Trait.concept;
}
