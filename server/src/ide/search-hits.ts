import { wordSet } from '../facts/phrases';
import type { TermMatch } from '../facts/user-terms';
import { oneLine } from '../formats/one-line';
import { compareSpans, firstIndex, type Position, positionAt, sectionAt, sentenceAt } from '../text/positions';
import type { Analysis, MentionType, NoteText, Span, Status, Term, TypedSpan } from '../types';
import { noteDate } from './search-date';
import type { SearchQuery } from './search-query';

/** All that a search needs of a mention, which is little enough to keep for many notes. */
export interface Searchable extends TypedSpan {
  readonly status: Status | null;
  readonly key: string | undefined;
  readonly term: Term | undefined;
}

/** A place in one note. It says nothing of any other hit. */
export interface Hit extends Span {
  readonly range: { readonly start: Position; readonly end: Position };
  readonly text: string;
  /** The words match, but no mention of the concept was found there, so it has no type or status. */
  readonly literal: boolean;
  readonly type: MentionType | null;
  readonly status: Status | null;
  readonly section: string | null;
  readonly date: string | null;
  readonly quotation: string;
}

const QUOTED_EACH_SIDE = 120;
/** After a name they make another thing of it: "pain medication" that is present is no pain. */
const OTHER_THINGS = wordSet(`
  screening screen prophylaxis prevention precautions risk workup evaluation management control medication medications
  meds medicine regimen vaccine vaccination immunization education teaching clinic service team protocol scale score
  free allergy test testing panel titer antibody antibodies antigen serology swab
`);

export function searchables({ mentions, concepts, conceptOf }: Analysis): Searchable[] {
  return mentions
    .filter(({ type }) => type !== 'pronoun')
    .map(({ index, start, end, type, status, term }) => {
      // A person's concept takes in every "he" and "her", which nobody searches for.
      const key = type === 'person' ? undefined : concepts[conceptOf[index] ?? -1]?.key;
      return { start, end, type, status, key, term };
    });
}

/** In text order: mentions of the concept, mentions of a kind of it, and its names wherever else they stand. */
export function findHits(note: NoteText, mentions: readonly Searchable[], query: SearchQuery): Hit[] {
  const found = new Set(mentions.filter(({ key, term }) => query.isConcept(key, term)));
  const literals: Span[] = [];
  for (const match of query.matchesIn(note)) {
    const span = { start: note.tokens[match.firstToken].start, end: note.tokens[match.endToken - 1].end };
    const host = hostOf(mentions, span);
    if (host && (found.has(host) || isKindOf(note, host, match))) found.add(host);
    else if (!match.doubtful || /^[A-Z]+s?$/.test(note.tokens[match.firstToken].text)) literals.push(span);
  }

  const date = noteDate(note.text);
  const places: (Span & Partial<Searchable>)[] = [...found, ...literals];
  return places.sort(compareSpans).map(({ start, end, type = null, status = null }) => ({
    start,
    end,
    range: { start: positionAt(note, start), end: positionAt(note, end) },
    text: detached(note.text.slice(start, end)),
    literal: type === null,
    type,
    status,
    section: sectionTitle(note, start),
    date: date && detached(date),
    quotation: quotationOf(note, { start, end }),
  }));
}

/** A mention nests at most an owner or two, so the one that holds a span is among the last few to start. */
function hostOf(mentions: readonly Searchable[], span: Span): Searchable | undefined {
  const after = firstIndex(mentions.length, (i) => mentions[i].start > span.start);
  return mentions.slice(Math.max(0, after - 3), after).findLast(({ end }) => end >= span.end);
}

function isKindOf({ tokens }: NoteText, host: Searchable, { firstToken, endToken, doubtful }: TermMatch): boolean {
  const before = tokens[firstToken - (tokens[firstToken - 1]?.word === '-' ? 2 : 1)];
  if (before?.start >= host.start && /^(?:non|anti|pseudo|for|without)$/.test(before.word)) return false;
  const after = tokens.slice(endToken, endToken + 4).filter(({ end }) => end <= host.end);
  return doubtful ? after.length === 0 && host.type !== 'person' : !after.some(({ word }) => OTHER_THINGS.has(word));
}

function sectionTitle(note: NoteText, offset: number): string | null {
  const index = sectionAt(note, offset);
  if (index === null) return null;
  const { title, parent } = note.sections[index];
  return detached(parent === null ? title : `${note.sections[parent].title} › ${title}`);
}

/** The sentence on one line, cut round the hit if it is long. */
function quotationOf(note: NoteText, hit: Span): string {
  const [first, last] = [hit.start, hit.end - 1].map((offset) => note.sentences[sentenceAt(note, offset)]);
  const [start, end] = [
    Math.max(first.start, hit.start - QUOTED_EACH_SIDE),
    Math.min(last.end, hit.end + QUOTED_EACH_SIDE),
  ];
  const words = note.text.slice(start, end).replace(/^\p{Cs}|\p{Cs}$/gu, '');
  return detached(`${start > first.start ? '…' : ''}${oneLine(words)}${end < last.end ? '…' : ''}`);
}

/** V8 keeps a whole note alive for as long as a slice of it lives. */
function detached(slice: string): string {
  return Buffer.from(slice, 'utf16le').toString('utf16le');
}
