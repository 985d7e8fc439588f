/** Brings the matches of users' terms together with the mentions that were found without them. */
import type { Pace } from '../pace';
import { compareSpans, firstIndex, sectionAt, tokensOf } from '../text/positions';
import type { FoundSpan, MentionType, NoteText, Span, Term } from '../types';
import { wordSet } from './phrases';
import type { TermMatch, UserTerms } from './user-terms';
import { isCommonWord } from './user-terms-keys';

/** Words before a name that leave it the same thing, as "portal" before "hypertension" does not. */
const MODIFIERS = wordSet(`
  a an the this that these those his her their your my our its any some no patient pt 's - , and to
  mild moderate severe slight significant marked minimal extensive acute chronic subacute new onset old prior previous
  recent recurrent persistent ongoing known active stable worsening progressive intermittent occasional longstanding
  controlled uncontrolled poorly well refractory possible probable suspected presumed likely early late advanced further
  left right bilateral l r sided small large first second third repeat initial serial routine home daily current usual
  oral po iv intravenous topical inhaled subcutaneous high low dose prn empiric
`);
const TAILS = wordSet(
  'therapy treatment tablet tablets capsule capsules infusion injection injections drip level levels test',
);
const REVERSING_PREFIXES = wordSet('non anti pre pseudo');
const SURE = 0.9;

/** With `fixed`, spans and types stay as they are, and mentions only get their terms. */
export async function withTerms(
  note: NoteText,
  found: readonly FoundSpan[],
  terms: UserTerms,
  { fixed, pace }: { fixed: boolean; pace: Pace },
): Promise<FoundSpan[]> {
  const outer = outermost(found);
  const spans = new Set(found);
  for (const matches of terms.matchesIn(note)) {
    for (const match of matches) {
      if (isReversed(note, match)) continue;
      const span = { start: note.tokens[match.firstToken].start, end: note.tokens[match.endToken - 1].end };
      const first = firstIndex(outer.length, (i) => outer[i].end > span.start);
      const touched = outer.slice(
        first,
        firstIndex(outer.length, (i) => outer[i].start >= span.end),
      );
      const host = touched.length === 1 && holds(touched[0], span) ? touched[0] : undefined;
      const mention = host ? named(note, host, match, fixed) : fixed ? undefined : added(note, span, match, touched);
      if (mention === undefined || !touched.every((old) => spans.has(old))) continue;
      for (const old of touched) spans.delete(old);
      spans.add(mention);
    }
    if (pace.due()) await pace.rest();
  }
  return [...spans].sort(compareSpans);
}

function outermost(spans: readonly FoundSpan[]): FoundSpan[] {
  let end = 0;
  return spans.filter((span) => span.end > end && (end = span.end) > 0);
}

function holds(outer: Span, inner: Span): boolean {
  return outer.start <= inner.start && inner.end <= outer.end;
}

/** "non-Hodgkin lymphoma" does not name Hodgkin lymphoma. */
function isReversed({ tokens }: NoteText, { firstToken }: TermMatch): boolean {
  return REVERSING_PREFIXES.has(tokens[firstToken - (tokens[firstToken - 1]?.word === '-' ? 2 : 1)]?.word);
}

/** A mention that holds the match, with its term, if the match is its whole or its head. */
function named(note: NoteText, host: FoundSpan, match: TermMatch, fixed: boolean): FoundSpan | undefined {
  const { firstToken, endToken } = tokensOf(note, host);
  const [before, name, after] = [
    wordsOf(note, firstToken, match.firstToken),
    wordsOf(note, match.firstToken, match.endToken),
    wordsOf(note, match.endToken, endToken),
  ];
  const isBare = before.every((word) => MODIFIERS.has(word));
  const endsThere = after.every((word) => TAILS.has(word) || word === "'s");
  // A name of several words is specific enough that whatever qualifies it is still a kind of it.
  const isHead = name.length > 1 ? endsThere || after[0] === 'of' || after[0] === 'in' : isBare && endsThere;
  if (!isHead) return undefined;

  const term = termOf(match, host.type);
  if (term) return after.length > 0 && host.type === 'problem' && TAILS.has(after[0]) ? undefined : { ...host, term };
  // The tagger knows better than a table whether "potassium" is a test or a treatment here.
  const taggerKnows = name.every(isCommonWord) && (host.confidence ?? 0) >= SURE;
  const { term: listed, untyped } = match.entries[0];
  if (fixed || untyped || match.doubtful || taggerKnows || !isBare || after.length > 0) return undefined;
  return match.entries.length === 1
    ? { ...host, type: listed.type, source: 'term', confidence: null, term: listed }
    : undefined;
}

/** A new mention, which takes the place of the tagger's pieces of it: "the graft" and "host disease". */
function added(note: NoteText, span: Span, match: TermMatch, pieces: readonly FoundSpan[]): FoundSpan | undefined {
  const { type } = match.entries[0].term;
  if (match.doubtful || match.entries.some(({ term }) => term.type !== type) || isHeader(note, span)) return undefined;
  const start = Math.min(span.start, pieces[0]?.start ?? span.start);
  const before = wordsOf(note, tokensOf(note, { start, end: start }).firstToken, match.firstToken);
  if ((pieces.at(-1)?.end ?? 0) > span.end || !before.every((word) => MODIFIERS.has(word))) return undefined;
  const term = termOf(match, type);
  return { start, end: span.end, type, source: 'term', confidence: null, ...(term && { term }) };
}

/** A name that two terms of one type share gives the code of neither. */
function termOf({ entries }: TermMatch, type: MentionType): Term | undefined {
  const fitting = entries.filter(({ term }) => term.type === type);
  return fitting.length === 1 ? fitting[0].term : undefined;
}

/** "Allergies:" is no problem, though "# Anemia:", a heading within a section, is one. */
function isHeader(note: NoteText, span: Span): boolean {
  const index = sectionAt(note, span.start);
  const section = index === null ? undefined : note.sections[index];
  return section?.parent === null && section.kind !== 'other' && holds(section.header, span);
}

function wordsOf({ tokens }: NoteText, first: number, end: number): string[] {
  return tokens.slice(first, end).map(({ word }) => word);
}
