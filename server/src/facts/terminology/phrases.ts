import { Phrases } from '../phrases';

const NOT_PLURAL = /(?:ss|us|is|as|os|ies|diabetes|herpes|ascites|feces|menses)$/;
const PLAIN_WORDS = /^[a-z]+(?: [a-z]+)*$/;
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
  if (PLAIN_WORDS.test(name)) return name.split(' ').map(singular);
  return (name.replace(/'s\b/g, '').match(/\d+(?:\.\d+)?|[\p{L}<][\p{L}\d>]*/gu) ?? []).map(singular);
}

/** Names of one or more words, and what each means. They are searched by `searchWords`. */
export class Names<Meaning> extends Phrases<Meaning> {
  get(words: readonly string[]): Meaning | undefined {
    const found = this.at(words, 0);
    return found?.end === words.length ? found.value : undefined;
  }

  /** From the left, the longest name at each place. */
  allIn(words: readonly string[]): Meaning[] {
    const meanings: Meaning[] = [];
    for (let first = 0; first < words.length;) {
      const found = this.at(words, first);
      if (found !== undefined) meanings.push(found.value);
      first = found?.end ?? first + 1;
    }
    return meanings;
  }

  protected override split(name: string): string[] {
    return searchWords(name);
  }
}

/** Builds a table at its first use, since start-up counts. */
export function once<Built>(build: () => Built): () => Built {
  let built: Built | undefined;
  return () => (built ??= build());
}

/** For lists of a few words, where a set costs more than it saves. */
export function addOnce(words: string[], word: string): void {
  if (!words.includes(word)) words.push(word);
}
