import type { Finding } from './passage';
import { wordSet } from './phrases';
import { WITNESSING } from './relatives';

export type Pronoun = 'he' | 'she';

const MEN = wordSet('father dad brother son uncle nephew grandfather grandson husband boyfriend');
const WOMEN = wordSet('mother mom mum sister daughter aunt niece grandmother granddaughter wife girlfriend');
const PRONOUNS = new Map<string, Pronoun>([
  ['he', 'he'],
  ['his', 'he'],
  ['she', 'she'],
  ['her', 'she'],
]);
const CHILD = wordSet('infant baby newborn neonate child patient he his');
/** After one of these the sentence is back with the birth or the child. */
const BIRTH = wordSet('weeks gestation term delivery section cesarean via by now ;');
const VERBS = wordSet('has had is was developed presents presented');
const BOY = wordSet('he his boy male');
const ILLNESS = wordSet('died passed expired succumbed deceased has had suffered suffers');
const ARTICLES = wordSet('the a an');

/** In "born at term to a 38 year old with diabetes", the cue and the words that speak of the mother. */
export function findMotherAtBirth(words: readonly string[]): { cue: Finding; from: number; end: number } | undefined {
  const first = words.indexOf('born');
  if (first < 0) return undefined;
  const to = words.findIndex(
    (word, at) => at > first && word === 'to' && ARTICLES.has(words[at + 1]) && /^\d\d$/.test(words[at + 2] ?? ''),
  );
  if (to < 0) return undefined;
  const child = words.findIndex(
    (word, at) => at > to && (CHILD.has(word) || BIRTH.has(word) || (word === 'and' && VERBS.has(words[at + 1]))),
  );
  return { cue: { first, end: first + 1, value: 'born' }, end: child < 0 ? words.length : child, from: to };
}

/** The pronoun for an ill relative whom a sentence is about, if the patient's cannot be the same. */
export function pronounForRelative(words: readonly string[], notThePatient: Pronoun | null): Pronoun | undefined {
  if (findMotherAtBirth(words))
    return notThePatient === 'she' || words.some((word) => BOY.has(word)) ? 'she' : undefined;
  const owner = PRONOUNS.get(words[0]);
  const at = owner !== undefined || ARTICLES.has(words[0]) ? 1 : 0;
  const pronoun = MEN.has(words[at]) ? 'he' : WOMEN.has(words[at]) ? 'she' : undefined;
  if (pronoun === undefined || !ILLNESS.has(words[at + 1])) return undefined;
  return (owner === undefined ? pronoun === notThePatient : pronoun !== owner) ? pronoun : undefined;
}

/** Whether a sentence opens with the pronoun and speaks of no one else, as a witness's would. */
export function goesOnAbout(words: readonly string[], pronoun: Pronoun): boolean {
  if (PRONOUNS.get(words[0]) !== pronoun || WITNESSING.has(words[1])) return false;
  return !words.some((word) => (PRONOUNS.has(word) ? PRONOUNS.get(word) !== pronoun : CHILD.has(word)));
}
