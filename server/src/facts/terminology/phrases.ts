const NOT_PLURAL = /(?:ss|us|is|as|os|ies|diabetes|herpes|ascites|feces|menses)$/;
const IRREGULAR = new Map(
  Object.entries({
    emboli: 'embolus',
    thrombi: 'thrombus',
    calculi: 'calculus',
    metastases: 'metastasis',
    feet: 'foot',
    teeth: 'tooth',
    children: 'child',
    men: 'man',
    women: 'woman',
  }),
);

export function singular(word: string): string {
  if (word.length > 4 && word.endsWith('ies')) return `${word.slice(0, -3)}y`;
  const irregular = IRREGULAR.get(word);
  if (irregular !== undefined || word.length < 4 || !word.endsWith('s') || NOT_PLURAL.test(word))
    return irregular ?? word;
  return word.slice(0, /(?:ss|sh|x|tch)es$/.test(word) ? -2 : -1);
}

/** A name's words as tables are searched by them: singular, without punctuation or the possessive mark. */
export function searchWords(name: string): string[] {
  return (name.replace(/'s\b/g, '').match(/\d+(?:\.\d+)?|[\p{L}<][\p{L}\d>]*/gu) ?? []).map(singular);
}

export interface PhraseFound<Meaning> {
  readonly meaning: Meaning;
  readonly length: number;
}

/** Names of one or more words, and what each means. The first meaning given for a name stays. */
export class Phrases<Meaning> {
  private readonly meanings = new Map<string, Meaning>();
  private readonly longestFrom = new Map<string, number>();

  add(name: string, meaning: Meaning): void {
    const words = searchWords(name);
    if (!this.meanings.has(words.join(' '))) this.meanings.set(words.join(' '), meaning);
    this.longestFrom.set(words[0], Math.max(words.length, this.longestFrom.get(words[0]) ?? 0));
  }

  get(words: readonly string[]): Meaning | undefined {
    return this.meanings.get(words.join(' '));
  }

  longestAt(words: readonly string[], first: number): PhraseFound<Meaning> | undefined {
    for (let length = Math.min(words.length - first, this.longestFrom.get(words[first]) ?? 0); length > 0; length--) {
      const meaning = this.get(words.slice(first, first + length));
      if (meaning !== undefined) return { meaning, length };
    }
    return undefined;
  }

  /** From the left, the longest name at each place. */
  allIn(words: readonly string[]): Meaning[] {
    const meanings: Meaning[] = [];
    for (let first = 0; first < words.length;) {
      const found = this.longestAt(words, first);
      if (found !== undefined) meanings.push(found.meaning);
      first += found?.length ?? 1;
    }
    return meanings;
  }
}

/** Builds a table at its first use, since start-up counts. */
export function once<Built>(build: () => Built): () => Built {
  let built: Built | undefined;
  return () => (built ??= build());
}
