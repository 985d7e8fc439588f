import sectionsTable from '../../data/sections.tsv';
import type { SectionKind, Token } from '../types';
import { readTable, splitList } from './table';
import { tokenize } from './tokens';

export interface Header {
  readonly firstToken: number;
  /** Past the title, before any colon. */
  readonly endToken: number;
  /** Null for a title that the table does not know. */
  readonly kind: SectionKind | null;
  /** Nothing follows it on its line. */
  readonly alone: boolean;
  /** `# Anemia:` in a course or a plan. */
  readonly problemHeading: boolean;
}

const LONGEST_TITLE = 7;
const KNOWN_TITLES = new Map(
  readTable<'kind' | 'titles'>(sectionsTable).flatMap(({ kind, titles }) =>
    splitList(titles).map((title) => [titleKey(tokenize(title)), kind as SectionKind] as const),
  ),
);

/** For titles with words to spare: "Medications at the time of discharge". The first match wins. */
const TITLE_PATTERNS: readonly (readonly [RegExp, SectionKind])[] = [
  [/^(?=.*\b(medications?|meds|medicines)\b)(?=.*\bdischarge\b)/, 'discharge_medications'],
  [/^(?=.*\b(medications|meds|medicines)\b)(?=.*\b(admission|home|prior|presentation)\b)/, 'admission_medications'],
  [/^(\w+ ){0,2}hospital course\b/, 'course'],
  [/^(\w+ )?family history\b/, 'family_history'],
  [/^(\w+ )?past (medical|surgical)\b/, 'past_history'],
  [/^(\w+ )?physical exam/, 'exam'],
  [/^(\w+ ){0,2}(laboratory|labs)\b/, 'results'],
  [/^(\w+ ){1,2}diagnos[ie]s\b/, 'diagnoses'],
  [/^condition (on|at|upon)\b/, 'discharge_condition'],
];

/** A line that holds one of these is a sentence, even when it ends in a colon. */
const SENTENCE_WORDS = new Set('is are was were has had have he she his her you your we i showed revealed'.split(' '));
const TITLE_PUNCTUATION = new Set(['/', '&', '-', '(', ')', "'s", ',']);
const DECORATION = /^(?:[*#]|[-=*]{3,})$/;

/** The header that opens the tokens from `first` up to `end`, the end of their line. */
export function readHeader(tokens: readonly Token[], first: number, end: number): Header | null {
  let start = first;
  while (start < end && start < first + 4 && DECORATION.test(tokens[start].word)) start++;
  let stop = start;
  while (stop < end && stop - start <= LONGEST_TITLE && isTitleToken(tokens[stop], stop === start)) stop++;
  if (stop === start || stop - start > LONGEST_TITLE) return null;

  let rest = stop;
  while (rest < end && rest < stop + 5 && (DECORATION.test(tokens[rest].word) || tokens[rest].word === ':')) rest++;
  const hasColon = tokens.slice(stop, rest).some((token) => token.word === ':');
  const alone = rest === end;
  if (!hasColon && !alone) return null;

  const title = tokens.slice(start, stop);
  const kind = kindOf(titleKey(title), hasColon);
  const problemHeading = kind === null && tokens[first].word === '#';
  if (kind === null && !hasColon && !problemHeading) return null;
  if (kind === null && title.some((token) => SENTENCE_WORDS.has(token.word))) return null;
  return { firstToken: start, endToken: stop, kind, alone, problemHeading };
}

function kindOf(title: string, hasColon: boolean): SectionKind | null {
  const known = KNOWN_TITLES.get(title) ?? KNOWN_TITLES.get(title.replace(/ \(.*/, ''));
  // Alone on a line, "PE" and "ALL" are as likely to be diagnoses in a list.
  if (known !== undefined) return hasColon || !/^(pe|all)$/.test(title) ? known : null;
  if (title.split(' ').some((word) => SENTENCE_WORDS.has(word))) return null;
  return TITLE_PATTERNS.find(([pattern]) => pattern.test(title))?.[1] ?? null;
}

function isTitleToken({ word }: Token, isFirst: boolean): boolean {
  return /^\p{L}/u.test(word) || (!isFirst && TITLE_PUNCTUATION.has(word));
}

function titleKey(tokens: readonly Token[]): string {
  return tokens.map((token) => token.word).join(' ');
}
