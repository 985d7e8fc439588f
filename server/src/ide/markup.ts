import type { Span } from '../types';

/** How a hover is written. All words of a note, a rule or a term table pass through `text`, `strong` or `link`. */
export interface Markup {
  text(words: string): string;
  strong(words: string): string;
  link(words: string, target: Span): string;
  readonly lineBreak: string;
}

export const PLAIN_TEXT: Markup = {
  text: (words) => words,
  strong: (words) => words,
  link: (words) => words,
  lineBreak: '\n',
};

export function markdown(addressOf: (target: Span) => string): Markup {
  return {
    text: escapeMarkdown,
    strong: (words) => `**${escapeMarkdown(words)}**`,
    link: (words, target) => `[${escapeMarkdown(words)}](${addressOf(target).replace(/[()<>\s\\]/g, percentEncode)})`,
    lineBreak: '  \n',
  };
}

const ENTITIES: Readonly<Record<string, string>> = { '<': '&lt;', '>': '&gt;', '&': '&amp;' };
/** Inline syntax, and what makes a renderer turn a bare address into a link. No line starts with these words. */
const SYNTAX = /[\\`*_[\]()<>&#|~!$@]|:(?=\/\/)|(?<=www)\./gi;

function escapeMarkdown(words: string): string {
  return words.replace(SYNTAX, (sign) => ENTITIES[sign] ?? `\\${sign}`);
}

function percentEncode(character: string): string {
  return Buffer.from(character).toString('hex').toUpperCase().replace(/../g, '%$&');
}
