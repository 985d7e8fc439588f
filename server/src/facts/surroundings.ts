import { listMarkLength } from '../text/lines';
import type { Evidence, Mention, NoteText, SectionKind, Sentence, Span, Status } from '../types';
import { goesOnAbout, type Pronoun, pronounForRelative } from './other-subjects';
import { toPassage } from './passage';
import { openCueAtEnd, type StatusSetting } from './status';

/** What a sentence's statuses owe to the text around it. */
export interface Setting extends StatusSetting {
  /** Differs wherever the rest, but for `evidence`, differs. */
  readonly key: string;
  /** The header or the words that `inherited` comes from. */
  readonly evidence: Evidence | null;
}

const STATUS_OF_SECTION: Partial<Record<SectionKind, Status>> = {
  family_history: 'other_person',
  allergies: 'allergen',
};
const LONGEST_UNMARKED_ITEM = 8;

/** Follows a note sentence by sentence, and knows the section and the list ("Call if you have:") that each lies in. */
export class Surroundings {
  private list: { readonly status: Status; readonly evidence: Evidence; readonly marked: boolean } | null = null;

  /** The relative whom this sentence goes on about: "Her father died at 60. He had diabetes." */
  private relative: { readonly pronoun: Pronoun; readonly evidence: Evidence } | null = null;

  private readonly otherPronoun: Setting['otherPronoun'];

  constructor(private readonly note: NoteText) {
    this.otherPronoun = rarerPronoun(note);
  }

  /** To be called for every sentence, in order. */
  enter(index: number): void {
    if (index === 0) return;
    const { tokens, sentences, text } = this.note;
    const [previous, sentence] = [sentences[index - 1], sentences[index]];
    this.followRelative(previous, sentence);
    const opensList = tokens[previous.endToken - 1].word === ':';
    if (!opensList && this.list === null) return;
    const marked = listMarkLength(tokens, sentence.firstToken, sentence.endToken) > 0;
    if (opensList) {
      const cue = openCueAtEnd(toPassage(tokens, previous.firstToken, previous.endToken, []));
      this.list = null;
      if (cue === undefined) return;
      const [first, last] = [tokens[previous.firstToken + cue.first], tokens[previous.firstToken + cue.end - 1]];
      this.list = { status: cue.status, evidence: this.evidenceOf({ start: first.start, end: last.end }), marked };
      return;
    }
    const lineEnds = text.slice(previous.end, sentence.start).match(/\r\n|\r|\n/g)?.length ?? 0;
    const goesOn = this.list?.marked ? marked : lineEnds === 1 && this.isBareItem(sentence);
    if (!goesOn || (lineEnds > 1 && !marked)) this.list = null;
  }

  settingOf({ section: index }: Mention): Setting {
    const { sections } = this.note;
    const section = index === null ? null : sections[index];
    const kind = section?.kind ?? null;
    const ofSection = kind === null ? undefined : STATUS_OF_SECTION[kind];
    const inherited = ofSection ?? (this.relative ? 'other_person' : (this.list?.status ?? null));
    const header = section && ofSection && sections[section.parent ?? index ?? 0].header;
    const evidence = header ? this.evidenceOf(header) : ((this.relative ?? this.list)?.evidence ?? null);
    const { otherPronoun } = this;
    return { kind, inherited, otherPronoun, evidence, key: `${kind} ${inherited} ${otherPronoun} ` };
  }

  private followRelative(previous: Sentence, sentence: Sentence): void {
    const { tokens, text } = this.note;
    const [earlier, opening] = [this.relative, tokens[sentence.firstToken]];
    this.relative = null;
    if (
      !/^(?:s?he|his|her)$/.test(opening.word) ||
      /[\r\n]\s*[\r\n]/.test(text.slice(previous.end, sentence.start).replaceAll('\r\n', '\n'))
    )
      return;
    const wordsOf = ({ firstToken, endToken }: Sentence): string[] =>
      tokens.slice(firstToken, endToken).map(({ word }) => word);
    const pronoun = earlier?.pronoun ?? pronounForRelative(wordsOf(previous), this.otherPronoun);
    if (pronoun && goesOnAbout(wordsOf(sentence), pronoun))
      this.relative = { pronoun, evidence: this.evidenceOf(opening) };
  }

  private isBareItem({ firstToken, endToken }: Sentence): boolean {
    if (endToken - firstToken > LONGEST_UNMARKED_ITEM) return false;
    return !this.note.tokens.slice(firstToken, endToken).some(({ word }) => word === ':' || word === '.');
  }

  private evidenceOf({ start, end }: Span): Evidence {
    const text = this.note.text.slice(start, end);
    return { start, end, text, value: text.toLowerCase().replace(/\s+/g, ' ') };
  }
}

function rarerPronoun({ tokens }: NoteText): Setting['otherPronoun'] {
  let [he, she] = [0, 0];
  for (const { word } of tokens) {
    if (word === 'he' || word === 'his') he++;
    else if (word === 'she' || word === 'her') she++;
  }
  return he > 2 * she + 1 ? 'she' : she > 2 * he + 1 ? 'he' : null;
}
