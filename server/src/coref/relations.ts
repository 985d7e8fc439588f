import { excludeEachOther } from '../facts/terminology/kinds';
import { differBySlip } from '../facts/terminology/similarity';
import { cosine } from '../facts/terminology/word-vectors';
import { wordNetSimilarity } from '../facts/terminology/wordnet';
import type { Wording } from './wording';

/** How two mentions relate, as bits. The first three have a direction, and the next three are their mirror images. */
export const Relation = {
  follows: 1 << 0,
  wordsWithin: 1 << 1,
  generalises: 1 << 2,
  precedes: 1 << 3,
  wordsAround: 1 << 4,
  specialises: 1 << 5,
  exactMatch: 1 << 6,
  stemMatch: 1 << 7,
  synonym: 1 << 8,
  sameDrug: 1 << 9,
  sameHead: 1 << 10,
  sameButForSite: 1 << 11,
  sharesWord: 1 << 12,
  sharesRoot: 1 << 13,
  abbreviation: 1 << 14,
  misspelling: 1 << 15,
  opposites: 1 << 16,
  sameName: 1 << 17,
  sameRole: 1 << 18,
  samePronoun: 1 << 19,
  sameSentence: 1 << 20,
  sameSection: 1 << 21,
  bracketed: 1 << 22,
  apposition: 1 << 23,
  copula: 1 << 24,
  overlap: 1 << 25,
  sameKnownName: 1 << 26,
  sameDescription: 1 << 27,
} as const;

export function mirrored(relations: number): number {
  return (relations & ~0b111111) | ((relations & 0b111) << 3) | ((relations >> 3) & 0b111);
}

/** How two wordings compare, wherever they stand. */
export interface Likeness {
  readonly relations: number;
  readonly similarity: number;
  readonly headSimilarity: number;
  readonly wordNet: number;
  /** The counts of terms that the first alone, both, and the second alone have. */
  readonly overlap: readonly [number, number, number];
}

export function compareWordings(a: Wording, b: Wording): Likeness {
  const shared = countShared(a.name.terms, b.name.terms);
  const bothPersons = a.person !== undefined && b.person !== undefined;
  const relations =
    a.type !== b.type
      ? 0
      : stringRelations(a, b) |
        (bothPersons ? personRelations(a, b) : a.type === 'pronoun' ? 0 : conceptRelations(a, b, shared));
  return {
    relations: relations | (shared > 0 ? Relation.sharesWord : 0),
    similarity: cosine(a.vector, b.vector),
    headSimilarity: cosine(a.headVector, b.headVector),
    wordNet: wordNetSimilarity(a.senses, b.senses),
    overlap: [a.name.terms.length - shared, shared, b.name.terms.length - shared],
  };
}

function countShared(ones: readonly string[], others: readonly string[]): number {
  let shared = 0;
  for (const one of ones) if (others.includes(one)) shared++;
  return shared;
}

function stringRelations(a: Wording, b: Wording): number {
  // Two blanks of de-identification need not hide the same thing.
  if (a.stemmed === '' || a.stemmed !== b.stemmed || a.core.includes('<blank>')) return 0;
  return Relation.stemMatch | (a.core === b.core ? Relation.exactMatch : 0);
}

function personRelations({ person: a }: Wording, { person: b }: Wording): number {
  if (a === undefined || b === undefined) return 0;
  return (
    (a.pronoun !== undefined && a.pronoun === b.pronoun ? Relation.samePronoun : 0) |
    (a.role !== undefined && a.role === b.role ? Relation.sameRole : 0) |
    (a.names.some((name) => name.length > 1 && b.names.includes(name)) ? Relation.sameName : 0)
  );
}

function conceptRelations(a: Wording, b: Wording, shared: number): number {
  const [one, other] = [a.name, b.name];
  if (one.terms.length === 0 || other.terms.length === 0 || one.head === '<blank>') return 0;
  let relations = 0;
  if (a.joinedTerms === b.joinedTerms) relations |= Relation.synonym;
  if (one.stems.length === other.stems.length && countShared(one.stems, other.stems) === one.stems.length)
    relations |= Relation.sameDescription;
  if (shared === one.terms.length) relations |= Relation.wordsWithin;
  if (shared === other.terms.length) relations |= Relation.wordsAround;
  if (b.generalNames.includes(a.joinedTerms) || b.generalNames.includes(one.head)) relations |= Relation.generalises;
  if (a.generalNames.includes(b.joinedTerms) || a.generalNames.includes(other.head)) relations |= Relation.specialises;
  if (one.drug !== undefined && one.drug === other.drug) relations |= Relation.sameDrug;
  if (one.preferred !== undefined && one.preferred === other.preferred) relations |= Relation.sameKnownName;
  if (one.head === other.head) relations |= Relation.sameHead;
  if (a.siteless !== '' && a.siteless === b.siteless) relations |= Relation.sameButForSite;
  if (abbreviates(a, b) || abbreviates(b, a)) relations |= Relation.abbreviation;
  if (shared === 0 && countShared(a.roots, b.roots) > 0) relations |= Relation.sharesRoot;
  if (excludeEachOther(a.exclusives, b.exclusives)) relations |= Relation.opposites;
  // Two names that the tables know are no slips of each other, however alike.
  else if ((one.preferred === undefined || other.preferred === undefined) && differBySlip(a.core, b.core))
    relations |= Relation.misspelling;
  return relations;
}

function abbreviates(short: Wording, long: Wording): boolean {
  if (long.words.length < 2) return false;
  for (const acronym of short.acronyms) {
    if (acronym.length > 2 ? long.initials.includes(acronym) : long.initials.endsWith(acronym)) return true;
  }
  return false;
}
