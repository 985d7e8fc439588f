import { isPlaceholder } from '../text/tokens';
import type { Token, TokenRange } from '../types';

const CLOSERS = new Map(['()', '[]', '{}', '""', "''", '«»'].map(([opener, closer]) => [opener, closer]));
const MARKS = new Set([...CLOSERS].flat());
const EMOJI = /^(?:\p{Extended_Pictographic}|\p{Emoji_Modifier}|\p{Regional_Indicator}|\ufe0f)$/u;
const WORD = /[\p{L}\p{N}]/u;

/**
 * Mends what the network has seen too little of. No range holds half of a pair of quotes or brackets, or has an emoji at
 * either end, and one without a word is dropped. `tokens` are one sentence's.
 */
export function withSoundEdges<Range extends TokenRange>(tokens: readonly Token[], ranges: readonly Range[]): Range[] {
  let partners: Map<number, number> | undefined;
  return ranges.flatMap((range) => {
    let { firstToken, endToken } = range;
    if (tokens.slice(firstToken, endToken).some(({ word }) => MARKS.has(word))) {
      ({ firstToken, endToken } = withWholePairs(range, tokens, (partners ??= pairMarks(tokens))));
    }
    while (firstToken < endToken && EMOJI.test(tokens[firstToken].text)) firstToken++;
    while (firstToken < endToken && EMOJI.test(tokens[endToken - 1].text)) endToken--;
    const hasWord = tokens.slice(firstToken, endToken).some(({ text, word }) => WORD.test(text) || isPlaceholder(word));
    if (!hasWord) return [];
    return firstToken === range.firstToken && endToken === range.endToken ? range : { ...range, firstToken, endToken };
  });
}

/** Takes in a partner that touches the range, as in `(R) knee pain`, and otherwise cuts at the mark. */
function withWholePairs(range: TokenRange, tokens: readonly Token[], partners: Map<number, number>): TokenRange {
  let { firstToken, endToken } = range;
  for (let i = firstToken; i < endToken; i++) {
    const partner = partners.get(i);
    if (partner === undefined || (partner >= firstToken && partner < endToken)) continue;
    // One quoted word is the speaker's colouring and no part of a name: `"mild" gout`.
    const isAside = Math.abs(partner - i) === 2 && tokens[partner].word === tokens[i].word;
    if (i === firstToken) firstToken++;
    else if (i === endToken - 1) endToken--;
    else if (partner === firstToken - 1 && !isAside) firstToken--;
    else if (partner === endToken && !isAside) endToken++;
    else if (partner < i) firstToken = i + 1;
    else endToken = i;
  }
  return { firstToken, endToken };
}

/** Each mark's partner. An apostrophe, an inch mark and the bracket of `1)` have none. */
function pairMarks(tokens: readonly Token[]): Map<number, number> {
  const partners = new Map<number, number>();
  const open: number[] = [];
  tokens.forEach(({ word, start }, i) => {
    if (!MARKS.has(word)) return;
    const isQuote = CLOSERS.get(word) === word;
    const followsBlank = i === 0 || tokens[i - 1].end < start;
    const depth = isQuote && followsBlank ? -1 : open.findLastIndex((at) => CLOSERS.get(tokens[at].word) === word);
    if (depth >= 0) {
      const [opener] = open.splice(depth);
      partners.set(opener, i).set(i, opener);
    } else if (CLOSERS.has(word) && (!isQuote || followsBlank || !WORD.test(tokens[i - 1].text))) open.push(i);
  });
  return partners;
}
