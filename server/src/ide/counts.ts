import type { Analysis, MentionType } from '../types';

export function counts({ mentions, chains }: Analysis): Record<MentionType | 'chains', number> {
  const totals = { problem: 0, test: 0, treatment: 0, person: 0, pronoun: 0, chains: chains.length };
  for (const { type } of mentions) totals[type]++;
  return totals;
}
