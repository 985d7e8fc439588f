/** Making and undoing corrections. What is on offer is in correction-offers. */
import { anchorOf, LONGEST_ANCHOR } from '../corrections/anchor';
import { canShareChain } from '../corrections/constraints';
import { type Corrections, type Decision, moved } from '../corrections/correction';
import { InputError } from '../errors';
import { tokensOf } from '../text/positions';
import type { Analysis, CorrectionKind, LostCorrection, Mention, Span } from '../types';
import { mentionOf, referentType } from './lookup';

const KIND_WORDS: Readonly<Record<CorrectionKind, string>> = {
  link: 'a link',
  unlink: 'an unlinked mention',
  retype: 'a changed type',
  add: 'an added mention',
  remove: 'a removed mention',
  status: 'a changed status',
  dismiss: 'a dismissed diagnostic',
};

/**
 * Each span is a mention's own or lies inside it; for `add`, it is the words to mark.
 * Throws an `InputError` that says why, if the correction cannot be made.
 */
export function withCorrection(analysis: Analysis, corrections: Corrections, request: Decision<Span>): Corrections {
  const decision =
    request.kind === 'add' ? moved(request, (span) => wordsIn(analysis, span)) : onMentions(analysis, request);
  const correction = decision && moved(decision, (span) => anchorOf(analysis.note, span, corrections.salt));
  if (!correction) throw new InputError(`A mention must have from 1 to ${LONGEST_ANCHOR} words and marks.`);
  return { ...corrections, items: [...corrections.items, correction] };
}

/** Takes back the correction at an index of `items`: by default, the latest. */
export function withoutCorrection(corrections: Corrections, index = corrections.items.length - 1): Corrections {
  if (corrections.items[index] === undefined) throw new InputError('This note has no correction to undo.');
  return { ...corrections, items: corrections.items.filter((_, other) => other !== index) };
}

/** Undefined when there is nothing to undo. */
export function undoTitle({ items }: Corrections): string | undefined {
  const last = items.at(-1);
  return last && `Undo the last correction (${KIND_WORDS[last.kind]})`;
}

/** Quotes nothing, so it is safe in a log. */
export function describeLost({ kind, line }: LostCorrection): string {
  return `A correction (${KIND_WORDS[kind]}, made at line ${line}) no longer finds its mention. It is kept, but not applied.`;
}

/** A selection grown to whole words, without the spaces and sentence marks at its ends. */
export function wordsIn({ note }: Analysis, selection: Span): Span | undefined {
  let { firstToken, endToken } = tokensOf(note, selection);
  const isMark = (token: number): boolean => /^[.,;:!?*•-]$/.test(note.tokens[token].word);
  while (firstToken < endToken && isMark(firstToken)) firstToken++;
  while (firstToken < endToken && isMark(endToken - 1)) endToken--;
  return firstToken < endToken
    ? { start: note.tokens[firstToken].start, end: note.tokens[endToken - 1].end }
    : undefined;
}

function onMentions(analysis: Analysis, request: Decision<Span>): Decision<Mention> {
  const decision = moved(request, (span) => mentionOf(analysis, span));
  if (decision === undefined) throw new InputError('There is no mention there to correct.');
  if (decision.kind === 'status' && decision.at.status === null) {
    throw new InputError('Only a problem, test or treatment has a status.');
  }
  if (decision.kind === 'link') {
    const [type, otherType] = [decision.at.type, referentType(analysis, decision.other)];
    if (decision.at === decision.other) throw new InputError('A mention cannot be linked to itself.');
    if (!canShareChain(type, otherType)) {
      throw new InputError(`A ${type} cannot be linked to a ${otherType}. Change the type of one first.`);
    }
  }
  return decision;
}
