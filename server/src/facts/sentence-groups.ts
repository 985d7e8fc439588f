import type { Mention, NoteText, TokenRange } from '../types';
import type { Item } from './passage';
import { type Setting, Surroundings } from './surroundings';

/** A sentence that has problems, tests or treatments. */
export interface SentenceGroup<Concept extends Mention> extends TokenRange {
  /** In text order. */
  readonly concepts: readonly Concept[];
  /** The same, counted from `firstToken`. */
  readonly items: readonly Item[];
  readonly setting: Setting;
}

export function* groupBySentence<Concept extends Mention>(
  note: NoteText,
  mentions: readonly Concept[],
): Generator<SentenceGroup<Concept>> {
  const bySentence = new Array<Concept[] | undefined>(note.sentences.length);
  for (const mention of mentions) {
    const hasWords = mention.endToken > mention.firstToken;
    if (mention.status !== null && hasWords) (bySentence[mention.sentence] ??= []).push(mention);
  }
  const surroundings = new Surroundings(note);
  for (let sentence = 0; sentence < bySentence.length; sentence++) {
    surroundings.enter(sentence);
    const concepts = bySentence[sentence];
    if (concepts === undefined) continue;
    const setting = surroundings.settingOf(concepts[0]);
    const { firstToken } = note.sentences[sentence];
    // A mention that runs past a full stop ("Tab. Dolo 650 mg") makes one group of two sentences.
    for (let i = 0; i < concepts.length; i++) {
      while (concepts[i].endToken > note.sentences[sentence].endToken) {
        surroundings.enter(++sentence);
        for (const mention of bySentence[sentence] ?? []) concepts.push(mention);
      }
    }
    concepts.sort((a, b) => a.firstToken - b.firstToken);
    const items = concepts.map(
      (mention) =>
        ({ first: mention.firstToken - firstToken, end: mention.endToken - firstToken, type: mention.type }) as Item,
    );
    yield { firstToken, endToken: note.sentences[sentence].endToken, concepts, items, setting };
  }
}
