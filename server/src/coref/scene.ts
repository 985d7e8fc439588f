import type { Pace } from '../pace';
import { pairKey, type SentenceCache, type Shelf } from '../text/sentence-cache';
import type { Mention, NoteText } from '../types';
import { compareWordings, type Likeness, mirrored, Relation } from './relations';
import { traitsOf } from './traits';
import { describeWording, type Lexicon, MOST_WORDS, ordinalOf, spellOut, type Wording } from './wording';

const COPULA = /^(?:is|was|are|were|being|remains)(?: (?:now|also|currently|a|an))?$/;
const EPISODE = /^(?:episode|bout|attack)$/;
const LIKENESS_SHELF = {};

/** A note's mentions as the rules and the learned models see them. Mentions are named by their indexes. */
export class Scene {
  readonly traits: Int32Array;
  /** For each mention, how many persons, and how many other mentions, come before it. */
  readonly personsBefore: Int32Array;
  readonly patientPronoun: string | undefined;
  private readonly likenesses: Shelf<Likeness>;
  private readonly last = { later: -1, earlier: -1, relations: 0, likeness: undefined as Likeness | undefined };
  private readonly memos = new Map<string, unknown>();

  private constructor(
    readonly note: NoteText,
    readonly mentions: readonly Mention[],
    readonly wordings: readonly Wording[],
    cache: SentenceCache,
  ) {
    this.likenesses = cache.shelf(LIKENESS_SHELF);
    this.patientPronoun = mostFrequentPronoun(wordings);
    this.traits = new Int32Array(mentions.length);
    this.personsBefore = new Int32Array(mentions.length + 1);
    mentions.forEach((mention, i) => {
      this.traits[i] = traitsOf(mention, wordings[i], this.patientPronoun);
      this.personsBefore[i + 1] = this.personsBefore[i] + Number(mention.type === 'person');
    });
  }

  static async of(
    note: NoteText,
    mentions: readonly Mention[],
    lexicon: Lexicon,
    cache: SentenceCache,
    pace: Pace,
  ): Promise<Scene> {
    const shelf = cache.shelf<Wording>(lexicon);
    const byText = new Map<string, Wording>();
    let noteWords: Set<string> | undefined;
    const noteHas = (word: string): boolean =>
      (noteWords ??= new Set(note.tokens.map((token) => token.word))).has(word);
    const wordings: Wording[] = [];
    for (const mention of mentions) {
      const ordinal = episodeNumber(note, mention);
      const written = `${mention.type}${ordinal ?? ''} ${mention.text}`;
      let wording = byText.get(written);
      if (wording === undefined) {
        const text = textOf(note, mention);
        const spelledOut = spellOut(text, mention.type, noteHas);
        const key = `${mention.type}${ordinal ?? ''}|${text}|${spelledOut.join(' ')}`;
        wording = shelf.get(key) ?? describeWording(cache.newId(), text, spelledOut, mention.type, lexicon);
        if (ordinal !== undefined && wording.ordinal === undefined) wording = { ...wording, ordinal };
        shelf.set(key, wording);
        byText.set(written, wording);
        if (pace.due()) await pace.rest();
      }
      wordings.push(wording);
    }
    return new Scene(note, mentions, wordings, cache);
  }

  likeness(i: number, j: number): Likeness {
    if (this.last.later === i && this.last.earlier === j) return this.last.likeness as Likeness;
    const one = this.wordings[i];
    const other = this.wordings[j];
    const key = pairKey(one.id, other.id);
    let likeness = this.likenesses.get(key);
    if (likeness === undefined) this.likenesses.set(key, (likeness = compareWordings(one, other)));
    return likeness;
  }

  /** The `Relation` bits of i to j. Rules ask of one pair many times running, so the last answer is kept. */
  relations(i: number, j: number): number {
    if (i < j) return mirrored(this.relations(j, i));
    if (this.last.later === i && this.last.earlier === j) return this.last.relations;
    return this.relate(i, j, this.likeness(i, j));
  }

  relate(later: number, earlier: number, likeness: Likeness): number {
    const one = this.mentions[later];
    const other = this.mentions[earlier];
    let relations = likeness.relations | (later > earlier ? Relation.follows : 0);
    if (one.term !== undefined && one.term === other.term) relations |= Relation.synonym | Relation.sameKnownName;
    if (one.section === other.section) relations |= Relation.sameSection;
    if (one.start < other.end) relations |= Relation.overlap;
    if (one.sentence === other.sentence) {
      const between = this.between(later, earlier);
      relations |= Relation.sameSentence;
      if (between === '(') relations |= Relation.bracketed;
      else if (between === ',' || between === '') relations |= Relation.apposition;
      else if (between !== undefined && COPULA.test(between)) relations |= Relation.copula;
    }
    this.remember(later, earlier, relations, likeness);
    return relations;
  }

  remember(later: number, earlier: number, relations: number, likeness: Likeness): void {
    this.last.later = later;
    this.last.earlier = earlier;
    this.last.relations = relations;
    this.last.likeness = likeness;
  }

  /** The words between two mentions, if there are three at most. */
  between(later: number, earlier: number): string | undefined {
    const first = this.mentions[earlier].endToken;
    const end = this.mentions[later].firstToken;
    if (end < first || end - first > 3) return undefined;
    let words = '';
    for (let k = first; k < end; k++) words += (k > first ? ' ' : '') + this.note.tokens[k].word;
    return words;
  }

  /** The word `steps` before or after a mention within its sentence, or '' past the sentence's edge. */
  wordBeside(i: number, steps: number): string {
    const { firstToken, endToken, sentence } = this.mentions[i];
    const range = this.note.sentences[sentence];
    const at = steps < 0 ? firstToken + steps : endToken + steps - 1;
    return range !== undefined && at >= range.firstToken && at < range.endToken ? this.note.tokens[at].word : '';
  }

  sectionKind(i: number): string {
    const { section } = this.mentions[i];
    return section === null ? 'none' : this.note.sections[section].kind;
  }

  /** Keeps what a predicate works out about the whole note or a line. */
  memo<Result>(key: string, compute: () => Result): Result {
    if (!this.memos.has(key)) this.memos.set(key, compute());
    return this.memos.get(key) as Result;
  }
}

/** The 2 of "the second episode of syncope", where the mention is "syncope". */
function episodeNumber({ tokens }: NoteText, { firstToken: at, type }: Mention): number | undefined {
  const isCounted = type === 'problem' && at >= 3 && tokens[at - 1].word === 'of' && EPISODE.test(tokens[at - 2].word);
  return isCounted ? ordinalOf(tokens[at - 3].word) : undefined;
}

/** A name's placeholder keeps its number, since equal numbers hide one name. */
function textOf(note: NoteText, { firstToken, endToken }: Mention): string {
  return note.tokens
    .slice(firstToken, Math.min(endToken, firstToken + MOST_WORDS))
    .map(({ word, text }) => {
      if (word !== '<name>') return word;
      const number = /(\d+)\s*\*\*\]$/.exec(text)?.[1];
      return number === undefined ? '<blank>' : `<${/known/i.test(text) ? 'known' : 'name'}${number}>`;
    })
    .join(' ');
}

function mostFrequentPronoun(wordings: readonly Wording[]): string | undefined {
  const genders = wordings.map(({ person }) => person?.kind).filter((kind) => kind === 'he' || kind === 'she');
  const males = genders.filter((kind) => kind === 'he').length;
  return males * 2 === genders.length ? genders[0] : males * 2 > genders.length ? 'he' : 'she';
}
