import type { Token } from '../types';
import { tagPartsOfSpeech } from './part-of-speech';
import { wordKey } from '../text/word-key';

/** What the network reads of a sentence, in training and in use. */
export interface SentenceFeatures {
  readonly words: readonly string[];
  /** 0: no initial capital; 1: an initial capital; 2: all capitals. */
  readonly capitals: readonly number[];
  readonly tags: readonly number[];
}

export function sentenceFeatures(tokens: readonly Token[]): SentenceFeatures {
  const words = tokens.map((token) => wordKey(token.word));
  return { words, capitals: tokens.map(capitalOf), tags: tagPartsOfSpeech(words) };
}

function capitalOf({ text, word }: Token): number {
  if (text === word || !/^\p{Lu}/u.test(text)) return 0;
  return /\p{Ll}/u.test(text) ? 1 : 2;
}
