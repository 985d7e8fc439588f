import { levelOfWord } from '../facts/anatomy';
import { type CanonicalName, canonicalName } from '../facts/terminology/canonical';
import { type Exclusive, exclusiveWords, generalNames } from '../facts/terminology/kinds';
import { type PersonName, personName } from '../facts/terminology/persons';
import { addOnce, searchWords, singular } from '../facts/terminology/phrases';
import { expandAbbreviation } from '../facts/terminology/synonyms';
import type { Vector, WordVectors } from '../facts/terminology/word-vectors';
import type { Senses, WordNet } from '../facts/terminology/wordnet';
import { factsOf } from '../facts/terminology/words';
import { isConceptType, type MentionType } from '../types';

export interface Lexicon {
  readonly wordNet: WordNet;
  readonly vectors: WordVectors;
}

/** All that follows from a mention's words and type, wherever it stands. Mentions that read alike share one. */
export interface Wording {
  readonly id: number;
  readonly type: MentionType;
  /** In lower case, with single spaces between tokens. */
  readonly text: string;
  /** The text without its determiner or possessive. */
  readonly core: string;
  readonly words: readonly string[];
  readonly stemmed: string;
  readonly determiner: 'none' | 'indefinite' | 'definite' | 'demonstrative' | 'possessive';
  readonly plural: boolean;
  readonly ordinal: number | undefined;
  readonly repeated: boolean;
  readonly name: CanonicalName;
  readonly joinedTerms: string;
  /** The beginnings of its telling words, both as written and in their preferred forms. */
  readonly roots: readonly string[];
  /** The terms that are not body sites or levels: "pain", of "chest pain" and of "pain in the arm". */
  readonly siteless: string;
  readonly generalNames: readonly string[];
  readonly exclusives: readonly Exclusive[];
  readonly initials: string;
  /** Its short words, which may abbreviate another mention. */
  readonly acronyms: readonly string[];
  readonly person: PersonName | undefined;
  readonly vector: Vector | undefined;
  readonly headVector: Vector | undefined;
  readonly senses: Senses;
}

/** Only a runaway span is longer, and its beginning says enough. */
export const MOST_WORDS = 24;
const DETERMINERS = new Map<string, Wording['determiner']>([
  ...['a', 'an', 'any', 'some'].map((word) => [word, 'indefinite'] as const),
  ...['this', 'that', 'these', 'those'].map((word) => [word, 'demonstrative'] as const),
  ...['his', 'her', 'your', 'my', 'our', 'their', 'its'].map((word) => [word, 'possessive'] as const),
  ['the', 'definite'],
]);
const ORDINAL = /^(?:(first|1st)|(second|2nd)|(third|3rd)|(fourth|4th)|(fifth|5th))(?: |$)/;
const REPEAT = /^(?:repeat|repeated|another|subsequent|rpt|recheck|redo|follow - up|followup)\b/;
/** With this many letters, another ending or a slip later in a word leaves its beginning as it was. */
const ROOT_LENGTH = 5;
const NO_INITIAL = new Set(['of', 'and', 'with', 'the', 'in', 'to']);

/** A mention's words with their ambiguous abbreviations spelled out, as this note means them. */
export function spellOut(text: string, type: MentionType, noteHas: (word: string) => boolean): string[] {
  const words = searchWords(text.slice(determinerOf(text).length));
  if (!isConceptType(type)) return words;
  const spelledOut: string[] = [];
  for (const word of words) {
    const expansion = word.length > 5 ? undefined : expandAbbreviation(word, type, words.length === 1, noteHas);
    if (expansion === undefined) spelledOut.push(word);
    else spelledOut.push(...searchWords(expansion));
  }
  return spelledOut;
}

export function describeWording(
  id: number,
  text: string,
  spelledOut: readonly string[],
  type: MentionType,
  lexicon: Lexicon,
): Wording {
  const { determiner, length } = determinerOf(text);
  const core = text.slice(length).replace(/ 's$/, '');
  const words = searchWords(core);
  const isConcept = isConceptType(type);
  const name = isConcept ? canonicalName(spelledOut, type) : literalName(words, type);
  const last = core.includes(' ') ? core.replace(/ (?:of|in|on|at|to|with) .*/, '').replace(/.* /, '') : core;
  return {
    id,
    type,
    text,
    core,
    words,
    stemmed: words.map((word) => factsOf(word).stem).join(' '),
    determiner,
    plural: singular(last) !== last || /^(?:they|them|their|these|those)\b| and /.test(text),
    ordinal: ordinalOf(core),
    repeated: REPEAT.test(core),
    name,
    joinedTerms: name.terms.join(' '),
    roots: rootsOf(name, words),
    siteless: withoutPlaces(name),
    generalNames: isConcept ? generalNames(name, type) : [],
    // As written too, since a preferred name can hide a look-alike: "dysphasia" is known as "aphasia".
    exclusives: isConcept ? exclusiveWords(name.words).concat(exclusiveWords(words)) : [],
    initials: words.reduce((initials, word) => (NO_INITIAL.has(word) ? initials : initials + word[0]), ''),
    acronyms: isConcept
      ? words.filter((word) => /^[a-z]{2,6}$/.test(word) && (words.length === 1 || word.length > 2))
      : [],
    person: type === 'person' ? personName(core, determiner === 'possessive') : undefined,
    vector: isConcept ? lexicon.vectors.of(name.words.filter(isTelling)) : undefined,
    headVector: isConcept ? lexicon.vectors.of([name.headWord]) : undefined,
    senses: name.headWord.length > 2 ? lexicon.wordNet.sensesOf(name.headWord) : [],
  };
}

function isTelling(word: string): boolean {
  return word.length > 2 && factsOf(word).isTelling;
}

function rootsOf({ terms }: CanonicalName, written: readonly string[]): string[] {
  const roots: string[] = [];
  for (const term of terms) addOnce(roots, term.slice(0, ROOT_LENGTH));
  for (const word of written) if (isTelling(word)) addOnce(roots, factsOf(word).stem.slice(0, ROOT_LENGTH));
  return roots;
}

function withoutPlaces({ words, terms }: CanonicalName): string {
  const places: string[] = [];
  for (const word of words) {
    const { siteStem } = factsOf(word);
    if (siteStem !== undefined) places.push(siteStem);
  }
  const hasSite = places.length > 0;
  for (const word of words) {
    if (levelOfWord(word) !== undefined || (hasSite && /^(?:low|[ctls]\d\d?)$/.test(word)))
      places.push(factsOf(word).stem);
  }
  return terms.filter((term) => !places.includes(term)).join(' ');
}

export function ordinalOf(text: string): number | undefined {
  const ordinal = ORDINAL.exec(text);
  return ordinal?.findLastIndex((group) => group !== undefined);
}

function determinerOf(text: string): { determiner: Wording['determiner']; length: number } {
  const owner = /^(?:the |this )?(?:patient|pt) 's (?=.)/.exec(text);
  if (owner !== null) return { determiner: 'possessive', length: owner[0].length };
  const space = text.indexOf(' ');
  // The "a" of "a - fib" is no article.
  const determiner = space < 0 || text[space + 1] === '-' ? undefined : DETERMINERS.get(text.slice(0, space));
  return determiner === undefined ? { determiner: 'none', length: 0 } : { determiner, length: space + 1 };
}

function literalName(words: readonly string[], type: MentionType): CanonicalName {
  const head = words.at(-1) ?? '';
  return {
    words,
    terms: words,
    stems: words,
    headWord: head,
    head,
    drug: undefined,
    preferred: undefined,
    key: `${type}:${words.join(' ')}`,
  };
}
