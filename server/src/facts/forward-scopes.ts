import type { ConceptType } from '../types';
import type { Cue, Signal } from './cues';
import type { Item, Passage } from './passage';
import { wordSet } from './phrases';
import { speaksOfRelative } from './relatives';
import { type CueMatch, isDefinite, type Step } from './steps';

interface Scope {
  readonly match: CueMatch;
  /** The words since the cue, or since the last mention or list separator. */
  gap: number;
  /** The type of the first mention reached. */
  reached: ConceptType | null;
  /** The separator since the last mention, if any. */
  separator: string | null;
}

const NONE: readonly CueMatch[] = [];
const SEPARATORS = wordSet(', or and nor / & versus vs');
const ALTERNATIVES = wordSet('or nor / versus vs (');
const MARKS = wordSet(': - " \' . *');
/** Words allowed between a separator and the next mention of a list, and after a mention of it. */
const LIST_GAP = 3;
const TAIL_GAP = 6;
/** How many mentions ahead to look for the "or" of a list. */
const LIST_LOOKAHEAD = 8;
/** A finding with one of these is described, and so is there: "no rash, mild edema". */
const DESCRIBED = wordSet(`
  a an mild moderate trace some slight minimal small mildly moderately slightly occasional stable multiple scattered diffuse
  exquisite 1 2 3 only just
`);
const EVIDENCE = wordSet('evidence sign signs findings change changes');
const DEEPEST_BRACKET = 4;

/** Follows the cues that speak of what comes after them, in one pass. Only a few scopes are ever open at once. */
export class ForwardScopes {
  private open: Scope[] = [];
  /** The scopes that were open at each unclosed bracket. */
  private readonly outer: Scope[][] = [];

  constructor(private readonly passage: Passage) {}

  /** The cues that reach each item, the nearest last. */
  read(steps: readonly Step[]): (readonly CueMatch[])[] {
    const reaching: (readonly CueMatch[])[] = [];
    for (let i = 0; i < steps.length; i++) {
      const step = steps[i];
      if (step.item >= 0) reaching.push(this.open.length === 0 ? NONE : this.reach(step.item));
      else if (step.signal !== undefined) this.obey(step.signal, steps, i);
      else this.pass(this.passage.words[step.first]);
    }
    return reaching;
  }

  /** The cue that would reach a problem, were one to come next. */
  waiting(): CueMatch | undefined {
    const end = this.passage.words.length - 1;
    const unmet = this.open
      .map((scope) => scope.match)
      .filter(({ cue }) => cue.scope !== 'mention' && cue.types.includes('problem') && this.isLedTo(cue, end));
    return unmet.find(({ cue }) => cue.status === 'hypothetical') ?? unmet.at(-1);
  }

  private pass(word: string): void {
    if (word === '(' && this.outer.length < DEEPEST_BRACKET) {
      this.outer.push(this.open);
      this.open = this.open.map(({ match, reached }) => ({ match, reached, gap: 0, separator: '(' }));
    } else if (word === ')') this.open = this.outer.pop() ?? this.open;
    else if (this.open.length > 0 && !MARKS.has(word)) this.open = this.open.filter((scope) => survives(scope, word));
  }

  private obey({ cues, terminators }: Signal, steps: readonly Step[], at: number): void {
    const { first, end } = steps[at];
    let isPlainWord = true;
    // "Risks include infection; bleeding; stiffness" is one list.
    const partsList = this.passage.words[first] === ';' && steps[at - 1]?.item >= 0 && steps[at + 1]?.item >= 0;
    for (const { statuses, effect } of terminators) {
      this.open = this.open.filter((scope) => {
        const { cue } = scope.match;
        if (!statuses.includes(cue.status) || (partsList && cue.scope === 'clause')) return true;
        if (effect === 'ends after a separator') return scope.reached === null || scope.separator === null;
        if (effect !== 'extends') return effect !== 'ends' && scope.reached === null;
        [scope.gap, scope.reached, scope.separator, isPlainWord] = [0, null, null, false];
        return true;
      });
    }
    const opening = cues.filter(
      (cue) =>
        (cue.direction === 'subject' ? speaksOfRelative(this.passage, steps, at) : cue.direction === 'forward') &&
        cue.status !== 'present' &&
        !this.isOverruled(cue),
    );
    if (opening.length === 0) return isPlainWord ? this.pass(this.passage.words[first]) : undefined;
    this.open = this.open.filter((scope) => opening.every((cue) => outlasts(scope, cue)));
    for (const cue of opening) this.open.push({ match: { first, end, cue }, gap: 0, reached: null, separator: null });
  }

  /** In "no findings suggestive of pneumonia" the denial holds. */
  private isOverruled(cue: Cue): boolean {
    if (cue.status !== 'possible' || cue.through.length > 0) return false;
    const denial = this.open.find(({ match }) => match.cue.status === 'absent' && match.cue.types.includes('problem'));
    if (denial === undefined || denial.separator === ',') return false;
    [denial.gap, denial.reached] = [0, null];
    return true;
  }

  private reach(index: number): CueMatch[] {
    const item = this.passage.items[index];
    const matches: CueMatch[] = [];
    // "No CT evidence of bleeding" does not deny the CT.
    if (item.type === 'test' && EVIDENCE.has(this.passage.words[item.end])) return matches;
    this.open = this.open.filter((scope) => {
      const { cue } = scope.match;
      if (!cue.types.includes(item.type)) return cue.scope === 'clause' || passesOver(scope);
      if (scope.reached === null && !this.isLedTo(cue, item.first)) return false;
      if (cue.status === 'other_person' && this.passage.words[item.first + 1] === 'patient') return false;
      if (cue.scope !== 'clause' && !this.takes(scope, item, index)) return false;
      matches.push(scope.match);
      [scope.gap, scope.reached, scope.separator] = [0, scope.reached ?? item.type, null];
      return cue.scope !== 'mention';
    });
    return matches;
  }

  private isLedTo({ through }: Cue, first: number): boolean {
    const { words } = this.passage;
    if (through.length === 0 || through.includes(words[first - 1])) return true;
    return words
      .slice(Math.max(0, first - 5), first)
      .some((word, i, near) => through.includes(word) && near[i + 1] === 'any');
  }

  private takes(scope: Scope, item: Item, index: number): boolean {
    const { words } = this.passage;
    const { cue, first, end } = scope.match;
    // In "Fever: no Cough: yes" the word answers the question before it.
    if (item.first === end && words[first - 1] === ':' && words[item.end] === ':') return false;
    // "Did not relieve his pain": what is spoken of as known is neither denied nor doubted.
    if (item.type === 'problem' && isDefinite(words, item) && cue.status !== 'other_person') {
      if (item.first !== end || cue.reach <= 1 || cue.scope === 'alternatives') return scope.separator === 'or';
    }
    if (scope.reached === null) return true;
    if (scope.reached !== item.type && scope.separator !== 'or') return false;
    if (scope.separator === null) return scope.gap === 0 || (scope.gap === 1 && words[item.first - 1] === 'of');
    if (ALTERNATIVES.has(scope.separator) || this.endsInOr(index)) return true;
    return cue.scope === 'list' && !(cue.status === 'absent' && DESCRIBED.has(words[item.first]));
  }

  private endsInOr(index: number): boolean {
    const { words, items } = this.passage;
    for (let i = index; i < items.length && i < index + LIST_LOOKAHEAD; i++) {
      const { end } = items[i];
      if (words[end] === 'or' || (words[end] === ',' && words[end + 1] === 'or')) return true;
      if (words[end] !== ',' || items[i + 1]?.first !== end + 1) return false;
    }
    return false;
  }
}

/** A mention of another type: a list goes on past it, but a cue that it has answered ("no antibiotics") is spent. */
function passesOver(scope: Scope): boolean {
  const { cue } = scope.match;
  if (scope.reached !== null) return true;
  if (cue.status === 'absent' && cue.through.length === 0) scope.gap = Math.max(scope.gap, cue.reach - 1);
  return survives(scope, '');
}

function survives(scope: Scope, word: string): boolean {
  const { cue } = scope.match;
  const isUnmetList = scope.reached === null && cue.scope !== 'clause';
  if (SEPARATORS.has(word)) {
    if (isUnmetList && (scope.gap === 0 ? word === ',' : cue.reach < LIST_GAP)) return false;
    if (scope.reached !== null) scope.gap = 0;
    scope.separator = word;
    return true;
  }
  scope.gap++;
  if (scope.reached === null || cue.scope === 'clause') return scope.gap <= cue.reach;
  return scope.gap <= (scope.separator === null ? TAIL_GAP : LIST_GAP);
}

/**
 * A new cue ends the lists before it, but a clause only if it opens one of the same status: "call if there is no
 * improvement" and "risks include risk of bleeding; infection" go on.
 * A cue that needs a word to lead on from it is too weak to end any but its like.
 */
function outlasts({ match }: Scope, cue: Cue): boolean {
  if (cue.through.length > 0) return match.cue.through.length === 0;
  return match.cue.scope === 'clause' && (match.cue.status !== cue.status || cue.scope !== 'clause');
}
