import type { ConceptType } from '../types';
import type { Cue, Signal } from './cues';
import type { Item, Passage } from './passage';
import { wordSet } from './phrases';
import { speaksOfRelative } from './relatives';
import type { CueMatch, Step } from './steps';

interface Scope {
  readonly match: CueMatch;
  /** The words since the cue, or since the last mention or list separator. */
  gap: number;
  /** The type of the first mention reached. */
  reached: ConceptType | null;
  /** The separator since the last mention, if any. */
  separator: string | null;
  /** Its list has had its "or", after which a comma starts something else. */
  closing: boolean;
}

const NONE: readonly CueMatch[] = [];
const SEPARATORS = wordSet(', or and nor / & versus vs');
const MARKS = wordSet(': - " \' . *');
/** Words allowed between a separator and the next mention of a list, and after a mention of it. */
const LIST_GAP = 3;
const TAIL_GAP = 6;
/** A finding with one of these is described, and so is there: "no rash, mild edema". */
const DESCRIBED = wordSet(
  'mild moderate trace some slight minimal small mildly moderately slightly occasional stable 1 2 3 only just',
);
const DEEPEST_BRACKET = 4;

/** Follows the cues that speak of what comes after them, in one pass. At most one scope is open for each status. */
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

  waiting(): CueMatch | undefined {
    const unmet = this.open.filter(({ match }) => match.cue.scope !== 'mention' && match.cue.types.includes('problem'));
    return (unmet.find(({ match }) => match.cue.status === 'hypothetical') ?? unmet.at(-1))?.match;
  }

  private pass(word: string): void {
    if (word === '(' && this.outer.length < DEEPEST_BRACKET) {
      this.outer.push(this.open);
      this.open = this.open.map(({ match, reached }) => ({ match, reached, gap: 0, separator: '(', closing: false }));
    } else if (word === ')') this.open = this.outer.pop() ?? this.open;
    else if (this.open.length > 0 && !MARKS.has(word)) this.open = this.open.filter((scope) => survives(scope, word));
  }

  private obey({ cues, terminators }: Signal, steps: readonly Step[], at: number): void {
    const { first, end } = steps[at];
    const { words } = this.passage;
    for (const { statuses, afterMention } of terminators) {
      this.open = this.open.filter(
        ({ match, reached }) => !statuses.includes(match.cue.status) || (afterMention && reached === null),
      );
    }
    let opened = false;
    for (const cue of cues) {
      const opens =
        cue.direction === 'subject' ? speaksOfRelative(this.passage, steps, at) : cue.direction === 'forward';
      if (!opens || cue.status === 'present' || this.isOverruled(cue)) continue;
      if (!opened) this.open = this.open.filter((scope) => outlasts(scope, cue));
      opened = true;
      this.open.push({ match: { first, end, cue }, gap: 0, reached: null, separator: null, closing: false });
    }
    if (!opened) this.pass(words[first]);
  }

  /** In "no findings suggestive of pneumonia" the denial holds, and in "no family history" both do. */
  private isOverruled(cue: Cue): boolean {
    if (cue.status !== 'possible') return false;
    const denial = this.open.find(({ match }) => match.cue.status === 'absent' && match.cue.types.includes('problem'));
    if (denial === undefined || denial.separator === ',') return false;
    [denial.gap, denial.reached] = [0, null];
    return true;
  }

  private reach(index: number): CueMatch[] {
    const item = this.passage.items[index];
    const matches: CueMatch[] = [];
    this.open = this.open.filter((scope) => {
      const { cue } = scope.match;
      if (!cue.types.includes(item.type) || this.isModifier(item)) {
        return cue.scope === 'clause' || scope.reached !== null || this.isModifier(item) || survives(scope, '');
      }
      if (scope.reached !== null && !this.continues(scope, index)) return cue.scope === 'clause';
      matches.push(scope.match);
      scope.closing ||= scope.separator === 'or' || scope.separator === 'nor';
      [scope.gap, scope.reached, scope.separator] = [0, scope.reached ?? item.type, null];
      return cue.scope !== 'mention';
    });
    return matches;
  }

  /** "No CT evidence of bleeding" does not deny the CT. */
  private isModifier(item: Item): boolean {
    return item.type === 'test' && /^(?:evidence|signs?|findings|changes?)$/.test(this.passage.words[item.end] ?? '');
  }

  private continues(scope: Scope, index: number): boolean {
    const { cue } = scope.match;
    if (cue.scope === 'clause') return true;
    const { words, items } = this.passage;
    const item = items[index];
    if (scope.separator === null) return scope.gap === 0;
    if (cue.status !== 'absent' || scope.separator !== ',') return true;
    const listGoesOn = words[item.end] === 'or' || (words[item.end] === ',' && words[item.end + 1] === 'or');
    return listGoesOn || !DESCRIBED.has(words[item.first]);
  }
}

function survives(scope: Scope, word: string): boolean {
  const { cue } = scope.match;
  if (SEPARATORS.has(word)) {
    if (scope.reached === null && cue.scope !== 'clause' && cue.reach < LIST_GAP && scope.gap > 0) return false;
    if (scope.reached === null && scope.gap === 0 && word === ',' && cue.scope !== 'clause') return false;
    if (scope.reached !== null) scope.gap = 0;
    scope.separator = word;
    return true;
  }
  scope.gap++;
  if (scope.reached === null || cue.scope === 'clause') return scope.gap <= cue.reach;
  return scope.gap <= (scope.separator === null ? TAIL_GAP : LIST_GAP);
}

/** A new cue ends the lists before it, but not a clause of another status: "call if there is no improvement". */
function outlasts({ match }: Scope, cue: Cue): boolean {
  return match.cue.scope === 'clause' && match.cue.status !== cue.status;
}
