import type { Analysis, Mention } from '../types';
import { isPronoun } from './lookup';
import { oneLine } from './wording';

export interface PronounHint {
  readonly pronoun: Mention;
  readonly label: string;
}

/** Each linked pronoun, with the last words before it in its chain that name the thing, or else the first after it. */
export function pronounHints({ chains, mentions }: Analysis): PronounHint[] {
  const hints: PronounHint[] = [];
  for (const chain of chains) {
    const members = chain.mentions.map((index) => mentions[index]);
    let named = members.find((mention) => !isPronoun(mention));
    if (named === undefined) continue;
    for (const mention of members) {
      if (isPronoun(mention)) hints.push({ pronoun: mention, label: oneLine(named.text, 30) });
      else named = mention;
    }
  }
  return hints.sort((a, b) => a.pronoun.index - b.pronoun.index);
}
