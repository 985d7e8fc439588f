import { Phrases, wordSet } from '../facts/phrases';
import { listMarkLength } from '../text/lines';
import { sectionAt } from '../text/positions';
import type { Analysis, Mention, NoteText, SectionKind, Sentence, Span } from '../types';
import { findBirth } from './medications-story';
import { type Deed, deedOf, VERBS_BEFORE } from './medications-verbs';

/** Where a sentence stands among a note's lists of drugs. */
export interface Place {
  readonly list: 'admission' | 'discharge' | null;
  readonly kind: SectionKind | null;
  /** What a heading says of all below it: "STOP taking these medications". */
  readonly heading: Deed | null;
}

export interface Lists {
  /** One for each sentence. */
  readonly places: readonly Place[];
  /** The headers of the lists that the note has. */
  readonly admission: Span | null;
  readonly discharge: Span | null;
}

const HEADING_DEEDS = wordSet('started stopped forbidden held resumed continued unchanged changed');
const IN_HEADING = wordSet(`
  taking these this the your following medication medications medicine medicines meds drugs how you take give list which that have has not
  changed home : * - # are were to be at on discharge
`);
/** These are a list of home drugs too, and an empty one. */
const NO_DRUGS_AT_HOME = new Phrases(() => [
  [
    '{takes no,took no,on no,off all,not on any,not take any,not taking any,no home,no regular} {regular,home,} {medications,medicines,meds}',
    true,
  ],
]);
const LIST_NOUNS = wordSet('medications medicines med meds drugs prescriptions rx tto ttos');
const LONGEST_TITLE = 8;
const STAY_KINDS = wordSet('course discharge_condition');

export function findLists(analysis: Analysis): Lists {
  const { note } = analysis;
  const words = note.tokens.map(({ word }) => word);
  const drugs = analysis.mentions.filter(
    ({ type, endToken }) =>
      type === 'treatment' && !LIST_NOUNS.has(words[endToken - 1]) && !IN_HEADING.has(words[endToken - 1]),
  );
  const drugSentences = new Set(drugs.map(({ sentence }) => sentence));
  const items = new Set(drugs.filter((mention) => opensItem(note, mention)).map(({ sentence }) => sentence));
  /** The section of a discharge list that has had an item, and whether its paragraph is over. */
  let listed: { top: number | null; isOver: boolean } | null = null;
  // A list that comes after the account of the stay, or late in a summary, is the one at discharge.
  const stayStart =
    note.sections.find((section) => STAY_KINDS.has(section.kind))?.start ??
    (/discharge/i.test(note.text) ? note.text.length / 2 : Infinity);
  const headers: { admission: Span | null; discharge: Span | null } = {
    admission: findPhrase(note, words, NO_DRUGS_AT_HOME) ?? findBirth(note),
    discharge: null,
  };
  let heading: Deed | null = null;
  let headingTop: number | null = null;
  /** A title that the section table does not know: "Give these medicines". */
  let title: { span: Span; top: number | null } | null = null;

  const places = note.sentences.map((sentence, index): Place => {
    const inner = sectionAt(note, sentence.start);
    const top = inner === null ? null : (note.sections[inner].parent ?? inner);
    const section = top === null ? null : note.sections[top];
    const kind = section?.kind ?? null;
    const opened = readHeading(analysis, words, index, drugSentences.has(index));
    const gap = index === 0 ? '' : note.text.slice(note.sentences[index - 1].end, sentence.start);
    const startsParagraph = (gap.match(/\r\n|\r|\n/g)?.length ?? 0) > 1;
    const hasEnded = (span: Span, at: number | null): boolean =>
      top !== at || (startsParagraph && span.start < note.sentences[index - 1].start);
    if (opened !== null) [heading, headingTop] = [opened, top];
    else if (heading !== null && hasEnded(heading, headingTop)) heading = null;
    if (isListTitle(words, sentence))
      title = {
        span: { start: sentence.start, end: note.tokens[Math.min(sentence.endToken, sentence.firstToken + 3) - 1].end },
        top,
      };
    else if (title !== null && opened === null && hasEnded(title.span, title.top)) title = null;

    let list: Place['list'] = null;
    if (kind === 'admission_medications') list = 'admission';
    else if (kind === 'discharge_medications' || (heading !== null && kind !== 'course')) list = 'discharge';
    else if (kind === 'medications' || title !== null) list = sentence.start > stayStart ? 'discharge' : 'admission';
    if (listed?.top !== top) listed = null;
    if (listed !== null && startsParagraph) listed.isOver = true;
    if (list === 'discharge' && items.has(index)) listed = { top, isOver: false };
    // Advice that follows a list often has no header of its own.
    else if (listed?.isOver && heading === null) return { list: null, kind: 'instructions', heading };
    if (list !== null)
      headers[list] ??= kind?.endsWith('medications') ? (section?.header ?? null) : (title?.span ?? heading);
    const place = { list, kind, heading };
    // "Stopped: Trajenta, Atarax" speaks for its own line alone.
    if (opened !== null && drugSentences.has(index)) heading = null;
    return place;
  });
  return { places, ...headers };
}

function opensItem({ sentences, tokens }: NoteText, { attributes, firstToken, sentence }: Mention): boolean {
  const { firstToken: first, endToken } = sentences[sentence];
  return (
    (attributes.dose ?? attributes.frequency) !== undefined ||
    firstToken === first + listMarkLength(tokens, first, endToken)
  );
}

function isListTitle(words: readonly string[], { firstToken, endToken }: Sentence): boolean {
  const opening = words.slice(firstToken, Math.min(endToken, firstToken + LONGEST_TITLE));
  const end = opening.findIndex((word) => word === ':' || word === '(');
  if (end < 0 && endToken - firstToken > LONGEST_TITLE) return false;
  const title = end < 0 ? opening : opening.slice(0, end);
  return (
    title.some((word) => LIST_NOUNS.has(word)) && title.every((word) => LIST_NOUNS.has(word) || IN_HEADING.has(word))
  );
}

function readHeading({ note }: Analysis, words: readonly string[], index: number, hasDrugs: boolean): Deed | null {
  const { firstToken, endToken } = note.sentences[index];
  let first = firstToken + listMarkLength(note.tokens, firstToken, endToken);
  while (first < endToken && first < firstToken + 4 && (words[first] === '*' || /^med/.test(words[first]))) first++;
  const verb = VERBS_BEFORE.at(words, first, endToken);
  if (verb === undefined || !HEADING_DEEDS.has(verb.value)) return null;
  let end = verb.end;
  while (end < endToken && IN_HEADING.has(words[end])) end++;
  const isHeading = hasDrugs ? words.slice(verb.end, end).includes(':') : end === endToken;
  if (!isHeading) return null;
  const span = { start: note.tokens[first].start, end: note.tokens[verb.end - 1].end };
  const { kind } = deedOf(verb.value, span);
  // A printed list keeps and changes only what was taken at home.
  return { kind, ...span, isFromHome: kind === 'continued' || kind === 'changed' };
}

export function findPhrase({ tokens }: NoteText, words: readonly string[], phrases: Phrases<boolean>): Span | null {
  for (let at = 0; at < words.length; at++) {
    const match = phrases.at(words, at);
    if (match !== undefined && words[at - 1] !== 'not')
      return { start: tokens[at].start, end: tokens[match.end - 1].end };
  }
  return null;
}
