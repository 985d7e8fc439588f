import type { Cue } from './cues';
import type { Passage } from './passage';
import { wordSet } from './phrases';
import type { CueMatch, Step } from './steps';

/** Words that may stand between a mention and a cue after it, beyond the cue's own reach. */
const AUXILIARIES = wordSet(`
  is are was were has have had been be being since now then also all both which that completely fully entirely subsequently eventually
  quickly promptly gradually spontaneously slowly rapidly later finally ultimately therefore thus initially essentially effectively
  considered felt thought deemed seems seemed appears appeared to remains remained still very quite it this : - ( =
`);
/** "Has not resolved", "has nearly resolved" and "until it has resolved" say that it has not. */
const BLOCKERS = wordSet(
  'not never nearly almost virtually mostly largely partially partly until once when if will should may . ; , but and',
);
const ADVERBIALS = wordSet('by with on after given at in and but because since from so before during');
const CONDITIONS = wordSet('until till if unless');
const LONGEST_GAP = 10;
const LONGEST_LIST = 12;

/** For each item, the cue after it that speaks of it: "pneumonia was ruled out", "Fever: no". */
export function readBackward(passage: Passage, steps: readonly Step[]): (CueMatch | undefined)[] {
  const matches = new Array<CueMatch | undefined>(passage.items.length);
  for (let at = 1; at < steps.length; at++) {
    const { signal, first, end } = steps[at];
    if (signal === undefined) continue;
    for (const cue of signal.cues) {
      if (cue.direction !== 'backward' || pointsForward(passage, steps, at, cue)) continue;
      for (const item of itemsBefore(passage, steps, at, cue)) matches[item] ??= { first, end, cue };
    }
  }
  return matches;
}

/** A word that can point either way, such as "no" or "likely", points back only where it has nothing ahead. */
function pointsForward({ words }: Passage, steps: readonly Step[], at: number, cue: Cue): boolean {
  const { signal, first, end } = steps[at];
  if (endsClause(words, end) || words[first] === 'vs' || words[first] === 'versus') return false;
  const next = steps[at + 1];
  // In a form, the next question follows the answer: "Fever: no Cough: yes".
  if (next.item >= 0) return cue.status !== 'present' && cue.status !== 'hypothetical' && words[next.end] !== ':';
  if (!signal?.cues.some((other) => other.direction === 'forward' && other.status === cue.status)) return false;
  return cue.status === 'absent' ? cue.reach === 0 : !ADVERBIALS.has(words[end]);
}

function endsClause(words: readonly string[], at: number): boolean {
  return at === words.length || (words[at].length === 1 && ',.;)|'.includes(words[at]));
}

function itemsBefore({ words, items }: Passage, steps: readonly Step[], cueAt: number, cue: Cue): number[] {
  let at = cueAt - 1;
  for (let gap = 0; at >= 0 && !(steps[at].item >= 0 && cue.types.includes(items[steps[at].item].type)); at--) {
    const word = words[steps[at].first];
    // A comma is crossed in "ileus, which resolved" and in "ileus, resolved."
    const isAside =
      word === ',' && cue.reach > 0 && (words[steps[at].end] === 'which' || endsClause(words, steps[cueAt].end));
    const isFree = steps[at].item < 0 && (AUXILIARIES.has(word) || isAside);
    if (cueAt - at > LONGEST_GAP || (!isFree && (BLOCKERS.has(word) || ++gap > cue.reach))) return [];
  }
  if (at < 0) return [];
  // "Until the rash is gone" says that it is not.
  const opener = words[steps[at].first - 1];
  if (cue.status === 'absent' && CONDITIONS.has(opener)) return [];
  const found = [steps[at].item];
  if (cue.scope === 'mention') return found;
  // A comma joins the list only once "and", or the answer to a form's question, has shown that there is one.
  const isAnswer = cue.reach === 0 && ':-'.includes(words[steps[cueAt].first - 1]);
  for (let inList = isAnswer; found.length < LONGEST_LIST;) {
    const word = words[steps[--at]?.first];
    const joins = word === 'and' || word === 'or' || word === '/' || word === 'nor';
    if (!joins && !(word === ',' && inList)) break;
    const afterComma = joins && words[steps[at - 1]?.first] === ',';
    if (afterComma && !(words[steps[at - 3]?.first] === ',' && steps[at - 4]?.item >= 0)) break;
    at -= afterComma ? 2 : 1;
    if (at < 0 || steps[at].item < 0 || items[steps[at].item].type !== items[found[0]].type) break;
    found.push(steps[at].item);
    inList = true;
  }
  return found;
}
