import type { Token } from '../types';

/** A model records this. Raise it when tokens change, since a model reads only the tokens that it learned on. */
export const TOKENIZER_VERSION = 1;

const LETTER = String.raw`\p{L}\p{M}`;
const TOKEN = new RegExp(
  [
    String.raw`\[\*\*[^\][]{0,100}\*\*\]`,
    String.raw`\*\*(?:NAME|DATE|AGE|INSTITUTION|PLACE|ID-NUM|PHONE)(?:\[[^\][]{0,60}\])?`,
    String.raw`_{2,}`,
    String.raw`(?:[a-z]\.){2,4}(?![${LETTER}])`,
    String.raw`(?:[a-z]\.){1,3}[a-z](?![${LETTER}\d])`,
    String.raw`[a-z]/[a-z](?![${LETTER}\d/])`,
    String.raw`(?<=[${LETTER}\d\]])['’](?:s|ll|ve|re|d|m)(?![${LETTER}])`,
    String.raw`[a-z]{2,6}n['’]t(?![${LETTER}])`,
    String.raw`\d{1,3}(?:,\d{3}){1,4}(?!\d)`,
    String.raw`\d{1,2}(?:st|nd|rd|th)(?![${LETTER}])`,
    String.raw`\d+(?:\.\d+)?`,
    // Bounded, so that no word is too long for the regular expression's stack.
    String.raw`[${LETTER}][${LETTER}\d]{0,999}`,
    String.raw`-{3,}|={3,}|\*{3,}|\.{3,}`,
    String.raw`[^\s\p{Cf}]`,
  ].join('|'),
  'giu',
);

const NOT_ASCII = /[^ -~]/;
const NAME_PLACEHOLDER = /name|doctor|initial/i;
const DATE_PLACEHOLDER = /^\[\*\*[\d\s/-]+\*\*\]$|date|month|year/i;

export function tokenize(text: string): Token[] {
  const tokens: Token[] = [];
  TOKEN.lastIndex = 0;
  for (let match = TOKEN.exec(text); match !== null; match = TOKEN.exec(text)) {
    tokens.push({ start: match.index, end: TOKEN.lastIndex, text: match[0], word: normalize(match[0]) });
  }
  return tokens;
}

export function isPlaceholder(word: string): boolean {
  return word.length > 1 && word[0] === '<';
}

function normalize(text: string): string {
  if (text.length > 1) {
    if (text[0] === '_') return '<blank>';
    if (text[0] === '[' || (text[0] === '*' && text[2] !== '*')) {
      return NAME_PLACEHOLDER.test(text) ? '<name>' : DATE_PLACEHOLDER.test(text) ? '<date>' : '<blank>';
    }
  }
  return (NOT_ASCII.test(text) ? withoutTypography(text) : text).toLowerCase();
}

function withoutTypography(text: string): string {
  const plain = text
    .normalize('NFKD')
    .replace(/[\u0300-\u036f]/g, '')
    .replace(/[‘’′]/g, "'")
    .replace(/[“”]/g, '"')
    .replace(/[‐-―−]/g, '-');
  return plain.trim() === '' ? text : plain;
}
