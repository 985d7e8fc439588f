import { tokensOf } from '../text/positions';
import type { FoundSpan, NoteText } from '../types';

const POSSESSIVES = new Set(['his', 'her', 'my', 'your', 'our', 'their', 'whose']);
const OWNERS = new Set(
  'patient pt mother father mom dad wife husband son daughter brother sister baby infant child'.split(' '),
);
const TITLES = new Set(['mr', 'mrs', 'ms', 'miss', 'dr']);
const LONGEST_OWNER = 5;

/** Adds the person that opens a mention, `her` in `her chest pain`, which flat BMES labels cannot express. */
export function withPossessives(note: NoteText, spans: readonly FoundSpan[]): FoundSpan[] {
  const all: FoundSpan[] = [];
  for (const span of spans) {
    all.push(span);
    const { firstToken, endToken } = tokensOf(note, span);
    if (endToken - firstToken < 2) continue;
    const words = note.tokens.slice(firstToken, Math.min(endToken, firstToken + LONGEST_OWNER)).map(({ word }) => word);
    const length = ownerLength(words);
    if (length === 0 || firstToken + length >= endToken) continue;
    const { end } = note.tokens[firstToken + length - 1];
    all.push({ start: span.start, end, type: 'person', source: 'rule', confidence: null });
  }
  return all;
}

function ownerLength(words: readonly string[]): number {
  if (POSSESSIVES.has(words[0])) return 1;
  const mark = words.indexOf("'s");
  // An eponym is no owner: "Crohn's disease".
  return mark > 0 && (OWNERS.has(words[mark - 1]) || TITLES.has(words[0]) || words[0] === '<name>') ? mark + 1 : 0;
}
