import { Phrases, wordSet } from '../facts/phrases';
import { sectionAt } from '../text/positions';
import type { Analysis, Mention, NoteText, Span } from '../types';
import type { Deed } from './medications-verbs';

const HISTORY_KINDS = wordSet('complaint present_illness past_history social_history');
const ARRIVAL = new Phrases(() => [
  ['{in,at} {the,our,} {ed,er,emergency department,emergency room,trauma bay}', true],
  ['{ed,er} {course,} :', true],
]);
const MOTHERS_STORY =
  /\b(?:(?:born|delivered)\b[^.]{0,60}\bto|mother (?:is|was))\s+an?\s+\d\d(?=[^]{0,3000}?\bapgars?\b)[^]{0,3000}?(?=\b(?:apgars?|the\s+(?:baby|infant))\b)/i;
const NEWBORN = /\b(?:baby\s+(?:boy|girl)|service\s*:\s*(?:neonatology|newborn|nicu|nb))\b/i;
/** How far into a note its head and its history reach, at most. */
const [HEAD_LENGTH, HISTORY_LENGTH] = [600, 8000];
const HOSPITAL_ROUTES = wordSet('intravenous intramuscular');
const NOT_GIVEN_WITH =
  /^(?:interact|interfer|(?:non)?(?:complian|adheren)|associated|consistent|continu|controlled|maintained|managed|stable)/;
const HOSPITAL_FORMS = wordSet('drip gtt load bolus');

/** Tells when and to whom a drug was given, where no verb does. */
export class Story {
  /** The words about the mother in an account of the patient's birth. */
  private readonly mothers: Span | null;
  /** The end of the present illness, from the arrival at the emergency department on. */
  private readonly emergency: Span | null;
  private readonly courseStart: number;
  /** The concepts that the patient came with. Null where the note has no past history to tell them by. */
  private readonly oldConcepts: ReadonlySet<number | null> | null;

  constructor(
    private readonly analysis: Analysis,
    private readonly words: readonly string[],
  ) {
    const { note, mentions, conceptOf } = analysis;
    this.mothers = findNear(note, MOTHERS_STORY, HISTORY_LENGTH);
    this.emergency = findEmergency(note, words);
    this.courseStart = note.sections.find(({ kind }) => kind === 'course')?.start ?? 0;
    this.oldConcepts = note.sections.some(({ kind }) => kind === 'past_history')
      ? new Set(mentions.filter((mention) => this.isInHistory(mention)).map(({ index }) => conceptOf[index]))
      : null;
  }

  isMothers(mention: Mention): boolean {
    return isWithin(mention, this.mothers);
  }

  /** What the emergency department gave is told in the history, but belongs to the stay. */
  isBeforeStay(mention: Mention, deeds: readonly Deed[]): boolean {
    const wasGiven = deeds.some(({ kind }) => kind === 'given' || kind === 'started');
    return this.isInHistory(mention) && !(wasGiven && isWithin(mention, this.emergency));
  }

  /** "A Cardene drip", "settled with Ativan" and "acyclovir for shingles" tell of a drug that was given in the stay. */
  impliedGiving(mention: Mention): Deed[] {
    const { start, end, firstToken, endToken, attributes } = mention;
    const given = (span: Span): Deed[] => [{ kind: 'given', isImplied: true, ...span }];
    const own = this.words.slice(firstToken, endToken);
    if (this.isInHistory(mention) || /^(?:his|her|your)$/.test(own[0])) return [];
    if (own.some((word) => HOSPITAL_FORMS.has(word)) || HOSPITAL_ROUTES.has(attributes.route?.value ?? ''))
      return given({ start, end });
    if (this.words[firstToken - 1] === 'with' && !NOT_GIVEN_WITH.test(this.words[firstToken - 2]))
      return given({ start: this.analysis.note.tokens[firstToken - 1].start, end });
    const reason = this.newReasonFor(mention);
    return reason === undefined ? [] : given({ start, end: reason.end });
  }

  private newReasonFor({ index, endToken, sentence }: Mention): Mention | undefined {
    const next = this.analysis.mentions[index + 1] as Mention | undefined;
    if (next?.type !== 'problem' || next.sentence !== sentence || next.firstToken > endToken + 2) return undefined;
    const isNew = this.oldConcepts?.has(this.analysis.conceptOf[next.index]) === false;
    return isNew && /^(?:for|against)$/.test(this.words[endToken]) ? next : undefined;
  }

  /** Prose of no known kind is history if it comes before the hospital course. */
  private isInHistory({ section, start }: Mention): boolean {
    const kind = section === null ? 'other' : this.analysis.note.sections[section].kind;
    return HISTORY_KINDS.has(kind) || (start < this.courseStart && (kind === 'other' || kind === 'diagnoses'));
  }
}

/** The words that show a stay to have begun at birth, so that there were no drugs at home. */
export function findBirth(note: NoteText): Span | null {
  return findNear(note, MOTHERS_STORY, HISTORY_LENGTH) && findNear(note, NEWBORN, HEAD_LENGTH);
}

function findNear({ text }: NoteText, pattern: RegExp, length: number): Span | null {
  const found = pattern.exec(text.slice(0, length));
  return found && { start: found.index, end: found.index + found[0].length };
}

function findEmergency(note: NoteText, words: readonly string[]): Span | null {
  let found: Span | null = null;
  for (const { firstToken, start } of note.sentences) {
    const section = ARRIVAL.at(words, firstToken) === undefined ? null : sectionAt(note, start);
    // The last such sentence, since an earlier one may tell of another visit.
    if (section !== null && note.sections[section].kind === 'present_illness')
      found = { start, end: note.sections[section].end };
  }
  return found;
}

function isWithin({ start }: Span, span: Span | null): boolean {
  return span !== null && start >= span.start && start < span.end;
}
