import type { Pace } from '../pace';
import { sectionAt, sentenceAt, tokensOf } from '../text/positions';
import type { SentenceCache, Shelf } from '../text/sentence-cache';
import { type Attributes, type Evidence, type FoundSpan, isConceptType, type Mention, type NoteText } from '../types';
import { readAttributes } from './attributes';
import { type Finding, type Findings, toPassage } from './passage';
import { groupBySentence, type SentenceGroup } from './sentence-groups';
import { readStatuses, type Verdict } from './status';
import { reviseVerdicts } from './status-weights';
import { readSteps } from './steps';

type Draft = { -readonly [Key in keyof Mention]: Mention[Key] };

interface Reading {
  readonly verdicts: readonly Verdict[];
  readonly findings: readonly Findings[];
}

const NO_ATTRIBUTES: Attributes = Object.freeze({});
/** Reading the clock costs as much as placing a mention. */
const MENTIONS_A_STEP = 64;

/** Gives each span, in the order given, its place in the note, its status and its attributes. */
export async function describeMentions(
  note: NoteText,
  spans: readonly FoundSpan[],
  cache: SentenceCache,
  pace: Pace,
): Promise<Mention[]> {
  const mentions: Draft[] = [];
  for (const span of spans) {
    mentions.push(place(note, span, mentions.length));
    if (mentions.length % MENTIONS_A_STEP === 0 && pace.due()) await pace.rest();
  }
  const shelf = cache.shelf<Reading>(describeMentions);
  for (const group of groupBySentence(note, mentions)) {
    describeGroup(note, group, shelf);
    if (pace.due()) await pace.rest();
  }
  return mentions;
}

function place(note: NoteText, span: FoundSpan, index: number): Draft {
  const { start, end, type, source, confidence, term } = span;
  const { firstToken, endToken } = tokensOf(note, span);
  const mention: Draft = {
    start,
    end,
    type,
    source,
    confidence,
    firstToken,
    endToken,
    index,
    text: note.text.slice(start, end),
    sentence: sentenceAt(note, Math.max(start, note.tokens[firstToken]?.start ?? 0)),
    section: sectionAt(note, start),
    status: isConceptType(type) ? 'present' : null,
    cue: null,
    attributes: NO_ATTRIBUTES,
  };
  if (term !== undefined) mention.term = term;
  return mention;
}

function describeGroup(note: NoteText, group: SentenceGroup<Draft>, shelf: Shelf<Reading>): void {
  const { firstToken, endToken, concepts, items, setting } = group;
  let key = setting.key;
  for (const { first, end, type } of items) key += `${first}${type}${end} `;
  key += `${endToken - firstToken}:${note.text.slice(note.tokens[firstToken].start, note.tokens[endToken - 1].end)}`;

  let reading = shelf.get(key);
  if (reading === undefined) {
    const passage = toPassage(note.tokens, firstToken, endToken, items);
    const steps = readSteps(passage);
    const verdicts = readStatuses(passage, steps, setting);
    reviseVerdicts(passage, steps, verdicts, setting);
    shelf.set(key, (reading = { verdicts, findings: readAttributes(passage) }));
  }
  for (let i = 0; i < concepts.length; i++) {
    const { status, cue } = reading.verdicts[i];
    concepts[i].status = status;
    if (status !== 'present') concepts[i].cue = cue === null ? setting.evidence : toEvidence(note, firstToken, cue);
    concepts[i].attributes = toAttributes(note, firstToken, reading.findings[i]);
  }
}

function toAttributes(note: NoteText, firstToken: number, findings: Findings): Attributes {
  let attributes: Record<string, Evidence> | undefined;
  for (const name in findings) {
    const finding = findings[name as keyof Findings];
    if (finding !== undefined) (attributes ??= {})[name] = toEvidence(note, firstToken, finding);
  }
  return attributes ?? NO_ATTRIBUTES;
}

function toEvidence({ text, tokens }: NoteText, firstToken: number, finding: Finding): Evidence {
  const { start } = tokens[firstToken + finding.first];
  const { end } = tokens[firstToken + finding.end - 1];
  return { start, end, text: text.slice(start, end), value: finding.value };
}
