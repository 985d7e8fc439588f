/** Words that stand for a drug without naming it. */
import { wordSet } from '../facts/phrases';
import { findDrug } from '../facts/terminology/drugs';
import type { Analysis, Mention, NoteText } from '../types';
import { wordsOf } from './medications-drugs';

const ENDED_PRONOUN =
  /\b(?:(?:i|we) (?:stopped|discontinued|held) (?:it|this)|(?:it|this) (?:was|has been) (?:then )?(?:stopped|discontinued|held|withheld|dropped))\b/;
const BEFORE_CLASS = wordSet('the all both his her your home empiric');

/** "It was stopped" and "the drip was held" speak of the drug of their chain. */
export function withAnaphors(
  { chains, chainOf, mentions, note }: Analysis,
  named: ReadonlyMap<number, string>,
): Map<number, string> {
  const drugOf = new Map(named);
  for (const chain of chains) {
    let drug: string | undefined;
    for (const index of chain.mentions) {
      drug = named.get(index) ?? drug;
      if (drug !== undefined) drugOf.set(index, drug);
    }
  }
  // Only a treatment can be discontinued, so such a pronoun needs no chain where just one is at hand.
  let [last, lastButOne]: (Mention | undefined)[] = [];
  for (const mention of mentions) {
    if (mention.type === 'treatment') [last, lastButOne] = [mention, last];
    if (last === undefined || chainOf[mention.index] !== null || !isEndedPronoun(note, mention)) continue;
    const isAlone = last.sentence === mention.sentence - 1 && lastButOne?.sentence !== last.sentence;
    const drug = drugOf.get(last.index);
    if (drug !== undefined && (isAlone || last.sentence === mention.sentence)) drugOf.set(mention.index, drug);
  }
  return drugOf;
}

function isEndedPronoun({ tokens }: NoteText, { type, firstToken }: Mention): boolean {
  if (type !== 'pronoun') return false;
  const around = tokens.slice(Math.max(0, firstToken - 2), firstToken + 4).map(({ word }) => word);
  return ENDED_PRONOUN.test(around.join(' '));
}

/** By mention index, the note's drugs that a class such as "pressors" or "both antibiotics" covers. */
export function findClassMentions(analysis: Analysis, drugs: ReadonlyMap<number, string>): Map<number, string[]> {
  const members = new Map<string, string[]>();
  for (const generic of new Set(drugs.values()))
    for (const name of findDrug([generic])?.classes ?? []) members.set(name, [...(members.get(name) ?? []), generic]);
  const covered = new Map<number, string[]>();
  for (const mention of analysis.mentions) {
    if (mention.type !== 'treatment' || drugs.has(mention.index)) continue;
    const plural = wordsOf(analysis, mention)
      .filter((word) => !BEFORE_CLASS.has(word))
      .join(' ');
    const found = plural.endsWith('s')
      ? members.get(plural.slice(0, -1).replace(/^pressor/, 'vasopressor'))
      : undefined;
    if (found !== undefined) covered.set(mention.index, found);
  }
  return covered;
}

export function areOfOneClass(one: string, other: string): boolean {
  const classes = findDrug([other])?.classes ?? [];
  return findDrug([one])?.classes.some((name) => classes.includes(name)) ?? false;
}
