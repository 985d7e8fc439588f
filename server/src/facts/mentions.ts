import type { Pace } from '../pace';
import { sectionAt, sentenceAt, tokensOf } from '../text/positions';
import type { SentenceCache, Shelf } from '../text/sentence-cache';
import {
  type Attributes,
  type Evidence,
  type FoundSpan,
  isConceptType,
  type Mention,
  type NoteText,
  type TokenRange,
} from '../types';
import { readAttributes } from './attributes';
import { type Finding, type Findings, type Item, toPassage } from './passage';
import { readStatuses, type Verdict } from './status';
import { type Setting, Surroundings } from './surroundings';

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
  const bySentence: (Draft[] | undefined)[] = new Array(note.sentences.length);
  for (const span of spans) {
    const mention = place(note, span, mentions.length);
    mentions.push(mention);
    const hasWords = mention.endToken > mention.firstToken;
    if (mention.status !== null && hasWords) (bySentence[mention.sentence] ??= []).push(mention);
    if (mentions.length % MENTIONS_A_STEP === 0 && pace.due()) await pace.rest();
  }

  const shelf = cache.shelf<Reading>(describeMentions);
  const surroundings = new Surroundings(note);
  for (let sentence = 0; sentence < bySentence.length; sentence++) {
    surroundings.enter(sentence);
    const concepts = bySentence[sentence];
    if (concepts === undefined) continue;
    const setting = surroundings.settingOf(concepts[0]);
    const { firstToken } = note.sentences[sentence];
    // A mention that runs past a full stop ("Tab. Dolo 650 mg") makes one passage of two sentences.
    for (let i = 0; i < concepts.length; i++) {
      while (concepts[i].endToken > note.sentences[sentence].endToken) {
        surroundings.enter(++sentence);
        for (const mention of bySentence[sentence] ?? []) concepts.push(mention);
      }
    }
    describePassage(note, { firstToken, endToken: note.sentences[sentence].endToken }, concepts, setting, shelf);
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

function describePassage(
  note: NoteText,
  { firstToken, endToken }: TokenRange,
  concepts: Draft[],
  setting: Setting,
  shelf: Shelf<Reading>,
): void {
  concepts.sort((a, b) => a.firstToken - b.firstToken);
  let key = setting.key;
  const items: Item[] = [];
  for (const mention of concepts) {
    const item = { first: mention.firstToken - firstToken, end: mention.endToken - firstToken, type: mention.type };
    items.push(item as Item);
    key += `${item.first}${item.type}${item.end} `;
  }
  key += `${endToken - firstToken}:${note.text.slice(note.tokens[firstToken].start, note.tokens[endToken - 1].end)}`;

  let reading = shelf.get(key);
  if (reading === undefined) {
    const passage = toPassage(note.tokens, firstToken, endToken, items);
    shelf.set(key, (reading = { verdicts: readStatuses(passage, setting), findings: readAttributes(passage) }));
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
