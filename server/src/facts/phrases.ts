import { tokenize } from '../text/tokens';

export interface PhraseMatch<Value> {
  readonly value: Value;
  /** Past its last word. */
  readonly end: number;
}

interface Node<Value> {
  value?: Value;
  next?: Map<string, Node<Value>>;
}

/** Finds phrases among a note's words. It is filled on first use, so that it costs nothing at start-up. */
export class Phrases<Value> {
  private root: Map<string, Node<Value>> | undefined;

  /** A phrase may hold choices: `{was,is,} ruled out`. Of two values for one phrase, `merge` keeps the first. */
  constructor(
    private readonly entries: () => Iterable<readonly [string, Value]>,
    private readonly merge: (first: Value, second: Value) => Value = (first) => first,
  ) {}

  /** The longest phrase that starts at `first` and ends by `limit`. */
  at(words: readonly string[], first: number, limit = words.length): PhraseMatch<Value> | undefined {
    let choices: Map<string, Node<Value>> | undefined = (this.root ??= this.fill());
    let match: PhraseMatch<Value> | undefined;
    for (let i = first; i < limit && choices !== undefined; i++) {
      const node: Node<Value> | undefined = choices.get(words[i]);
      if (node?.value !== undefined) match = { value: node.value, end: i + 1 };
      choices = node?.next;
    }
    return match;
  }

  opensWith(word: string): boolean {
    return (this.root ??= this.fill()).has(word);
  }

  protected split(phrase: string): string[] {
    return wordsOf(phrase);
  }

  private fill(): Map<string, Node<Value>> {
    const root: Node<Value> = {};
    for (const [pattern, value] of this.entries()) {
      for (const phrase of expand(pattern)) {
        let node = root;
        for (const word of this.split(phrase)) {
          node.next ??= new Map();
          let child = node.next.get(word);
          if (child === undefined) node.next.set(word, (child = {}));
          node = child;
        }
        node.value = node.value === undefined ? value : this.merge(node.value, value);
      }
    }
    return root.next ?? new Map();
  }
}

export function wordSet(words: string): ReadonlySet<string> {
  return new Set(words.trim().split(/\s+/));
}

function wordsOf(phrase: string): string[] {
  return /^[a-z ]+$/.test(phrase)
    ? phrase.split(' ').filter((word) => word !== '')
    : tokenize(phrase).map((token) => token.word);
}

function expand(pattern: string): string[] {
  const open = pattern.indexOf('{');
  if (open < 0) return [pattern];
  const close = pattern.indexOf('}', open);
  const endings = expand(pattern.slice(close + 1));
  const choices = pattern.slice(open + 1, close).split(',');
  return choices.flatMap((choice) => endings.map((ending) => pattern.slice(0, open) + choice + ending));
}
