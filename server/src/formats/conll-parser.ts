import { InputError } from '../errors';
import type { TextFile } from './labels';

/** The words from `first` to `last`, both included. */
export interface Bracket {
  readonly label: string;
  readonly first: number;
  last: number;
}

export interface ConllDocument {
  readonly name: string;
  /** A file made only for scoring has no words, and then each is empty. */
  readonly words: { readonly text: string; readonly startsSentence: boolean }[];
  /** From the named-entity column, where there is one. */
  readonly entities: Bracket[];
  /** From the last column, labelled by chain, in the order in which they open. */
  readonly mentions: Bracket[];
}

const WORD_COLUMN = 3;
const ENTITY_COLUMN = 10;

export function parseConll({ path, content }: TextFile): ConllDocument[] {
  const documents: ConllDocument[] = [];
  let open: OpenDocument | undefined;
  content.split(/\r\n|\r|\n/).forEach((written, i) => {
    const [line, where] = [written.trim(), `${path}:${i + 1}`];
    if (/^#\s*begin document/i.test(line)) {
      if (open) throw new InputError(`${where}: the document before this one has no "#end document".`);
      open = new OpenDocument(line.replace(/^#\s*begin document\s*/i, ''));
    } else if (/^#\s*end document/i.test(line) && open) {
      documents.push(open.close(where));
      open = undefined;
    } else if (line === '') {
      open?.endSentence();
    } else if (!line.startsWith('#')) {
      if (!open) throw new InputError(`${where}: a CoNLL-2012 document starts with "#begin document".`);
      open.addRow(line.split(/\s+/), where);
    }
  });
  if (open) throw new InputError(`${path}: the last document has no "#end document". The file may be cut short.`);
  if (documents.length === 0) throw new InputError(`${path}: there is no "#begin document" line.`);
  return documents;
}

class OpenDocument {
  private readonly document: ConllDocument;
  private readonly openEntities: Bracket[] = [];
  private readonly openMentions = new Map<string, Bracket[]>();
  private startsSentence = true;

  constructor(name: string) {
    this.document = { name, words: [], entities: [], mentions: [] };
  }

  endSentence(): void {
    this.startsSentence = true;
  }

  addRow(columns: readonly string[], where: string): void {
    const text = columns.length > WORD_COLUMN + 1 ? columns[WORD_COLUMN] : '';
    const word = this.document.words.push({ text, startsSentence: this.startsSentence }) - 1;
    this.startsSentence = false;
    if (columns.length > ENTITY_COLUMN + 1) this.markEntities(columns[ENTITY_COLUMN], word, where);
    this.markMentions(columns[columns.length - 1], word, where);
  }

  close(where: string): ConllDocument {
    if ([this.openEntities, ...this.openMentions.values()].some((open) => open.length > 0)) {
      throw new InputError(`${where}: the document ends with a bracket still open.`);
    }
    return this.document;
  }

  private markEntities(cell: string, word: number, where: string): void {
    for (const [mark, label] of cell.matchAll(/\(([^()*]+)|\)/g)) {
      if (mark === ')') closeLast(this.openEntities, word, where);
      else this.openEntities.push(opened(this.document.entities, label, word));
    }
  }

  private markMentions(cell: string, word: number, where: string): void {
    if (cell === '-' || cell === '_') return;
    let read = 0;
    for (const [mark, opens, chain, closes] of cell.matchAll(/(\(?)(\d+)(\)?)\|?/gy)) {
      if (!opens && !closes) break;
      read += mark.length;
      const open = this.openMentions.get(chain) ?? [];
      this.openMentions.set(chain, open);
      if (opens) open.push(opened(this.document.mentions, chain, word));
      if (closes) closeLast(open, word, where);
    }
    if (read < cell.length) throw new InputError(`${where}: the last column must be "-" or chains, such as "(1|(2)".`);
  }
}

function opened(brackets: Bracket[], label: string, word: number): Bracket {
  const bracket = { label, first: word, last: word };
  brackets.push(bracket);
  return bracket;
}

function closeLast(open: Bracket[], word: number, where: string): void {
  const bracket = open.pop();
  if (bracket === undefined) throw new InputError(`${where}: a bracket closes that was never opened.`);
  bracket.last = word;
}

/** The mentions of each chain, singletons too. */
export function chainsOf({ mentions }: ConllDocument): Bracket[][] {
  const chains = new Map<string, Bracket[]>();
  for (const mention of mentions) {
    const chain = chains.get(mention.label);
    if (chain) chain.push(mention);
    else chains.set(mention.label, [mention]);
  }
  return [...chains.values()];
}
