import type { Passage } from './passage';
import { wordSet } from './phrases';
import type { Step } from './steps';

const SKIPPED = wordSet(`
  , ( ) 's also who both all and his her the a an one two three recently currently reportedly apparently previously
  now still herself himself maternal paternal at home older younger does did not never been being just
`);
const COPULAS = wordSet('is was were are');
/** What a relative who is ill does, as opposed to one who reports, brings or helps. */
const HAVING = wordSet(`
  has had have having with w died dies passed passing deceased expired succumbed diagnosed suffers suffered developed underwent takes
  took sustained carries treated hospitalized hospitalised survived needed required uses received sick ill unwell tested screened : -
`);
export const WITNESSING = wordSet(`
  noticed noted observed seen reported brought called given giving tried trying found asked requested agreed declined decided said
  concerns concern questions concerned worried to him her them told counselled counseled completed moved whom
  reports states says notes adds thinks feels brings denies describes indicates
`);
/** "Lives with her son and has gout": the son is not the subject. */
const AS_OBJECT = wordSet('with by to per from told');
const DETERMINERS = wordSet("his her the their your my a an patient pt 's");
const LONGEST_GAP = 14;

/** Whether the relative named at a step is the one whose illness or treatment follows. */
export function speaksOfRelative({ words, items }: Passage, steps: readonly Step[], relative: number): boolean {
  let before = steps[relative].first - 1;
  for (let skipped = 0; skipped < 3 && DETERMINERS.has(words[before]); skipped++) before--;
  let isSubject = !AS_OBJECT.has(words[before]);
  // One unknown word may be a name, and "is" may bring a whole description: "is a 29-year-old woman with".
  let unknownWords = 1;
  for (let at = relative + 1; at < steps.length && at <= relative + LONGEST_GAP; at++) {
    const { first, item, signal } = steps[at];
    const word = words[first];
    if (item >= 0) {
      if (words[first - 1] === "'s") return at === relative + 2 && items[item].type !== 'test';
      return (
        isSubject && (COPULAS.has(words[first - 1]) || (words[first - 1] === 'on' && COPULAS.has(words[first - 2])))
      );
    }
    if (word === 'and' && at === relative + 1 && HAVING.has(words[first + 1])) return false;
    if (word === 'who') isSubject = true;
    if (WITNESSING.has(word) && word !== 'her') return false;
    if (HAVING.has(word) && !(word === '-' && unknownWords > 1)) {
      const verb = ['been', 'not', 'also'].includes(words[first + 1]) ? first + 2 : first + 1;
      return isSubject && (steps[at + 1]?.item >= 0 || !WITNESSING.has(words[verb]));
    }
    if (COPULAS.has(word)) unknownWords = LONGEST_GAP;
    else if (word === 'patient' || word === 'he' || word === 'she') return false;
    else if (!SKIPPED.has(word) && !signal?.cues.some((cue) => cue.direction === 'subject') && --unknownWords < 0)
      return false;
  }
  return false;
}
