import { InputError } from '../errors';
import type { LabelledNote, MentionType, Span } from '../types';
import { type Bracket, chainsOf, type ConllDocument, parseConll } from './conll-parser';
import { type Label, type LabelReading, type TextFile, toLabelledNote } from './labels';

const PERSONAL_PRONOUN = /^(?:he|him|his|she|her|i|me|my|we|us|our|you|your|who|whom|whose)$/i;
const OTHER_PRONOUN = /^(?:it|its|this|that|these|those|which|they|them|their)$/i;

/** CoNLL keeps no layout, so a file of one document is laid over the note's own `text` where there is one. */
export function readConll(
  name: string,
  text: string | undefined,
  file: TextFile,
  reading: LabelReading,
): LabelledNote[] {
  const documents = parseConll(file);
  if (documents.some(({ words }) => words.some((word) => word.text === ''))) {
    throw new InputError(
      `${file.path}: every row needs at least five columns: document, part, number, word and chains.`,
    );
  }
  const only = documents.length === 1;
  return documents.map((document) => {
    const aligned = only && text !== undefined ? align(document, text) : undefined;
    if (only && text !== undefined && !aligned) {
      reading.warn(`${file.path}: the note beside it has other words, so the text is rebuilt from the rows.`);
    }
    const layout = aligned ?? rebuild(document);
    const { labels, linked, guessed } = findLabels(document, layout, reading);
    if (guessed > 0) {
      reading.warn(
        `${file.path}: ${guessed} chains have no type in the named-entity column, and are read as problems.`,
      );
    }
    return toLabelledNote(only ? name : `${name} ${document.name}`, layout.text, labels, linked);
  });
}

interface Layout {
  readonly text: string;
  readonly words: readonly Span[];
}

function findLabels(
  document: ConllDocument,
  { text, words }: Layout,
  reading: LabelReading,
): { labels: Label[]; linked: Label[][]; guessed: number } {
  const spanOf = ({ first, last }: Bracket): Span => ({ start: words[first].start, end: words[last].end });
  const keyOf = ({ first, last }: Bracket): string => `${first} ${last}`;
  const typed = new Map<string, Label>();
  for (const entity of document.entities) {
    const type = reading.type(entity.label);
    if (type !== null) typed.set(keyOf(entity), { ...spanOf(entity), type });
  }

  let guessed = 0;
  const linked = chainsOf(document).map((chain) => {
    const types = chain.map((mention) => {
      const { start, end } = spanOf(mention);
      return typed.get(keyOf(mention))?.type ?? pronounType(text.slice(start, end));
    });
    const chainType = types.find((type) => type && type !== 'pronoun' && type !== 'from_chain');
    if (chainType === undefined && types.includes(undefined)) guessed++;
    return chain.map((mention, i) => ({ ...spanOf(mention), type: types[i] ?? chainType ?? 'problem' }));
  });
  return { labels: [...typed.values(), ...linked.flat()], linked, guessed };
}

function pronounType(words: string): MentionType | undefined {
  return PERSONAL_PRONOUN.test(words) ? 'person' : OTHER_PRONOUN.test(words) ? 'pronoun' : undefined;
}

function align(document: ConllDocument, text: string): Layout | undefined {
  const words: Span[] = [];
  let start = 0;
  for (const word of document.words) {
    while (!text.startsWith(word.text, start)) {
      const blank = /^[\s\p{Cf}]/u.exec(text.slice(start, start + 2));
      if (!blank) return undefined;
      start += blank[0].length;
    }
    words.push({ start, end: start + word.text.length });
    start += word.text.length;
  }
  return { text, words };
}

function rebuild(document: ConllDocument): Layout {
  let text = '';
  const words = document.words.map((word) => {
    if (text !== '') text += word.startsSentence ? '\n' : ' ';
    text += word.text;
    return { start: text.length - word.text.length, end: text.length };
  });
  return { text: `${text}\n`, words };
}
