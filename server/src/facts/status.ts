import type { SectionKind, Status } from '../types';
import { readBackward } from './backward-scopes';
import { type Cue, INNER_CUES } from './cues';
import { ForwardScopes } from './forward-scopes';
import { findMotherAtBirth } from './other-subjects';
import type { Finding, Item, Passage } from './passage';
import { wordSet } from './phrases';
import { type CueMatch, isDefinite, readSteps, type Step } from './steps';

export interface StatusSetting {
  readonly kind: SectionKind | null;
  /** The status that the section, or the words that open a list, give to what they hold. */
  readonly inherited: Status | null;
  /** The pronoun that, in this note, is not the patient's. */
  readonly otherPronoun: 'he' | 'she' | null;
}

export interface Verdict {
  readonly status: Status;
  /** Null where the status is present or inherited. */
  readonly cue: Finding | null;
}

const PRESENT: Verdict = { status: 'present', cue: null };
const FURTHEST_INNER_CUE = 1;
const RECURRING = wordSet('recur recurs return returns come comes reappears happens occur occurs develop develops');

/** What the cues and the section say of each item. */
export function readStatuses(passage: Passage, steps: readonly Step[], setting: StatusSetting): Verdict[] {
  const forward = new ForwardScopes(passage).read(steps);
  const backward = readBackward(passage, steps);
  const mother = findMotherAtBirth(passage.words);
  return passage.items.map((item, index) => {
    if (mother && item.type === 'problem' && item.first > mother.from && item.end <= mother.end)
      return { status: 'other_person', cue: mother.cue };
    const match = strongest(passage, item, forward[index], backward[index]);
    const inherited = inheritedBy(passage, item, setting);
    if (inherited === 'other_person' && match?.cue.status !== inherited) return { status: inherited, cue: null };
    if (match === undefined) return inherited === null ? PRESENT : { status: inherited, cue: null };
    if (match.cue.status === 'present') return PRESENT;
    const { first, end } = match;
    return { status: match.cue.status, cue: { first, end, value: passage.words.slice(first, end).join(' ') } };
  });
}

/** The cue that is still waiting for its mentions where a passage ends: "Call us if you have:". */
export function openCueAtEnd(passage: Passage): { first: number; end: number; status: Status } | undefined {
  const scopes = new ForwardScopes(passage);
  scopes.read(readSteps(passage));
  const match = scopes.waiting();
  return match && { first: match.first, end: match.end, status: match.cue.status };
}

function strongest(passage: Passage, item: Item, before: readonly CueMatch[], after?: CueMatch): CueMatch | undefined {
  const inner = innerCue(passage, item);
  if (before.length === 0 && after === undefined) return inner;
  const matches = [inner, after, ...before.toReversed()].filter((match) => match !== undefined);
  const having = (status: Status): CueMatch | undefined => matches.find((match) => match.cue.status === status);
  const [hypothetical, otherPerson] = [having('hypothetical'), having('other_person')];
  if (hypothetical === undefined)
    return otherPerson ?? inner ?? (after?.cue.status === 'present' ? before.at(-1) : matches[0]);
  // "If the pain persists" speaks of a pain that is there, and "if the pain returns" of one that is not.
  const { words } = passage;
  const isKnown = item.type === 'problem' && isDefinite(words, item) && !RECURRING.has(words[item.end]);
  if (after?.cue.status === 'present' || (isKnown && hypothetical.cue.scope === 'clause')) return otherPerson;
  return otherPerson?.cue.direction === 'backward' ? otherPerson : (inner ?? hypothetical);
}

function innerCue({ words }: Passage, item: Item): CueMatch | undefined {
  for (let first = item.first; first < item.end && first <= item.first + FURTHEST_INNER_CUE; first++) {
    const match = INNER_CUES.at(words, first, item.end);
    // Before a noun, "asymptomatic" describes something that is there.
    const describes = words[first] === 'asymptomatic' && first + 1 < item.end;
    if (match !== undefined && !describes && appliesWithin(match.value, item, first))
      return { first, end: match.end, cue: match.value };
  }
  return undefined;
}

function appliesWithin(cue: Cue, item: Item, at: number): boolean {
  return cue.types.includes(item.type) && at - item.first <= cue.reach;
}

function inheritedBy(passage: Passage, item: Item, { inherited }: StatusSetting): Status | null {
  if (inherited === 'allergen') return item.type === 'treatment' ? inherited : null;
  if (inherited === 'other_person' || item.type === 'problem') return inherited;
  return null;
}
