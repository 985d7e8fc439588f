import { InputError } from '../errors';
import { conceptKeysOf, namesOf } from '../facts/terminology/names';
import { type TermMatch, UserTerms } from '../facts/user-terms';
import { numberless } from '../facts/user-terms-keys';
import type { NoteText, Term } from '../types';

const LONGEST_QUERY = 200;

/** A concept by all its names: those that we know, and those in the user's term tables. */
export class SearchQuery {
  private readonly keys: ReadonlySet<string>;
  private readonly terms: ReadonlySet<Term>;
  private readonly matcher: UserTerms;
  /** For each name, what a text must hold for the name to be in it. */
  private readonly traces: readonly (readonly RegExp[])[];

  constructor(query: string, userTerms?: UserTerms) {
    const typed = query.trim().replace(/\s+/g, ' ');
    if (!/\p{L}/u.test(typed) || typed.length > LONGEST_QUERY) {
      throw new InputError(`Search for a name that has a letter in it and at most ${LONGEST_QUERY} characters.`);
    }
    const entries = namesOf(typed).flatMap((name) => userTerms?.named(name) ?? []);
    const listed = entries.flatMap(({ term, synonyms }) => [term.name, ...synonyms]);
    const known = [typed, ...entries.map(({ term }) => term.name)].flatMap(namesOf);
    // Our tables are in lower case, so a short name is taken for an abbreviation, lest ALL find every "all".
    const others = known
      .filter((name) => name !== typed.toLowerCase())
      .map((name) => (name.length > 4 ? name : name.toUpperCase()));
    const name = typed.length > 3 ? typed.toLowerCase() : typed;
    const synonyms = [...new Set([...others, ...listed])];

    this.keys = new Set([typed, ...entries.map(({ term }) => term.name)].flatMap(conceptKeysOf));
    this.terms = new Set(entries.map(({ term }) => term));
    this.matcher = new UserTerms([[{ term: { name, type: 'problem' }, synonyms }]]);
    this.traces = [name, ...synonyms].map(tracesOf);
  }

  /** Far quicker than an analysis, and true of every text that holds one of the names. */
  mayBeIn(text: string): boolean {
    const plain = folded(text);
    return this.traces.some((traces) => traces.every((trace) => trace.test(plain)));
  }

  isConcept(key: string | undefined, term: Term | undefined): boolean {
    return (key !== undefined && this.keys.has(key)) || (term !== undefined && this.terms.has(term));
  }

  matchesIn(note: NoteText): TermMatch[] {
    return [...this.matcher.matchesIn(note)].flat();
  }
}

function folded(text: string): string {
  return text
    .normalize('NFKD')
    .replace(/[\u0300-\u036f]/g, '')
    .toLowerCase();
}

/** Each word without the ending that its plural changes. A short one must stand alone, as "mi" does not in "admit". */
function tracesOf(name: string): RegExp[] {
  const words =
    folded(name)
      .replace(/['’]s\b/g, '')
      .match(/\p{L}+/gu) ?? [];
  if (words.length === 1 && words[0].length <= 3) return [new RegExp(`(?<![a-z])${words[0]}(?:e?s)?(?![a-z])`)];
  return words.map((word) => new RegExp(numberless(word).replace(/(?<=..)(?:y|us)$/, '')));
}
