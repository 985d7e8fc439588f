import type { Analysis, Mention } from '../types';

/** Each chain and each singleton, in the order of their first mentions. */
export function instancesOf({ mentions, chains, chainOf }: Analysis): Mention[][] {
  return mentions.flatMap((mention) => {
    const chain = chainOf[mention.index];
    if (chain === null) return [[mention]];
    const members = chains[chain].mentions;
    return members[0] === mention.index ? [members.map((index) => mentions[index])] : [];
  });
}

/** The first mention that is not a pronoun, if there is one. */
export function namingMention(instance: readonly Mention[]): Mention {
  return instance.find(({ type }) => type !== 'pronoun') ?? instance[0];
}
