import type { Passage } from './passage';
import { wordSet } from './phrases';
import type { Step } from './steps';

const SKIPPED = wordSet(`
  , ( ) 's also who both all and his her the a an one two three is was were are recently currently reportedly apparently previously
  now still herself himself maternal paternal older younger does did not never been being just
`);
/** What a relative who is ill does, as opposed to one who reports, brings or helps. */
const HAVING = wordSet(`
  has had have having with w died dies passed deceased diagnosed suffers suffered developed underwent takes took carries treated
  hospitalized hospitalised survived needed required uses received sick ill : -
`);
const WITNESSING = wordSet(`
  noticed noted observed seen reported brought called given giving tried trying found asked requested agreed declined decided said
  concerns concern questions concerned worried to him her them not
`);
/** "Lives with her son and has gout": the son is not the subject. */
const AS_OBJECT = wordSet('with by to per from for told');
const DETERMINERS = wordSet("his her the their your my a an patient pt 's");
const LONGEST_GAP = 8;

/** Whether the relative named at a step is the one whose illness or treatment follows. */
export function speaksOfRelative({ words, items }: Passage, steps: readonly Step[], relative: number): boolean {
  let before = steps[relative].first - 1;
  for (let skipped = 0; skipped < 3 && DETERMINERS.has(words[before]); skipped++) before--;
  let isSubject =
    !AS_OBJECT.has(words[before]) || words[before - 1] === 'significant' || words[before - 1] === 'notable';
  for (let at = relative + 1; at < steps.length && at <= relative + LONGEST_GAP; at++) {
    const { first, item, signal } = steps[at];
    const word = words[first];
    if (item >= 0) return at === relative + 2 && words[first - 1] === "'s" && items[item].type !== 'test';
    if (word === 'who') isSubject = true;
    if (HAVING.has(word)) {
      const verb = words[first + 1] === 'been' || words[first + 1] === 'not' ? first + 2 : first + 1;
      return isSubject && (steps[at + 1]?.item >= 0 || !WITNESSING.has(words[verb]));
    }
    if (!SKIPPED.has(word) && !signal?.cues.some((cue) => cue.direction === 'subject')) return false;
  }
  return false;
}
