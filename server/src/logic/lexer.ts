import type { Place } from './syntax';

export interface Lexeme {
  readonly kind: 'name' | 'number' | 'string' | 'sign' | 'end';
  readonly text: string;
  readonly place: Place;
}

const LEXEME =
  /(?<skip>\s+|#[^]*)|(?<name>[A-Za-z_][\w-]*)|(?<number>-?\d+(?:\.\d+)?)|(?<string>"(?:[^"\\]|\\.){0,2000}"|“[^“”]{0,2000}”)|=>|[!<>]=|[^]/gu;
/** The supplement's signs. */
const PLAIN_SIGNS = new Map(
  Object.entries({ '∧': '&', '∨': '|', '¬': '!', '⇒': '=>', '≠': '!=', '≤': '<=', '≥': '>=' }),
);

/** Never fails: what fits nothing else is a sign, for the parser to refuse. */
export function lex(text: string): Lexeme[] {
  const lexemes: Lexeme[] = [];
  text.split(/\r\n|\r|\n/).forEach((line, i) => {
    for (const { 0: whole, index, groups = {} } of line.matchAll(LEXEME)) {
      const place = { line: i + 1, column: index + 1, length: whole.length };
      if (groups.string !== undefined)
        lexemes.push({ kind: 'string', text: whole.slice(1, -1).replace(/\\(.)/g, '$1'), place });
      else if (groups.name !== undefined) lexemes.push({ kind: 'name', text: whole, place });
      else if (groups.number !== undefined) lexemes.push({ kind: 'number', text: whole, place });
      else if (groups.skip === undefined) lexemes.push({ kind: 'sign', text: PLAIN_SIGNS.get(whole) ?? whole, place });
    }
  });
  const last = lexemes.at(-1)?.place ?? { line: 1, column: 1, length: 0 };
  return [...lexemes, { kind: 'end', text: '', place: { ...last, column: last.column + last.length, length: 0 } }];
}
