import type { Analysis, Mention, MentionType } from '../types';
import { isPronoun } from './lookup';
import { instanceDetail, oneLine } from './wording';

export interface ConceptBranch {
  readonly id: string;
  readonly name: string;
  readonly type: MentionType;
  readonly instances: readonly { readonly label: string; readonly detail: string; readonly mentions: Mention[] }[];
}

/** Problems, tests, treatments and persons: by concept, then chain, then mention. */
export function conceptTree(analysis: Analysis): ConceptBranch[] {
  const seen = new Map<string, number>();
  return analysis.concepts
    .filter(({ type }) => type !== 'pronoun')
    .map(({ key, name, type, instances }) => {
      // Two people, such as two unnamed nurses, may share a key.
      const id = `${type}:${key}`;
      const repeat = seen.get(id) ?? 0;
      seen.set(id, repeat + 1);
      return {
        id: `${id}:${repeat}`,
        name: oneLine(name),
        type,
        instances: instances.map((instance) => {
          const mentions = instance.map((index) => analysis.mentions[index]);
          const named = mentions.find((mention) => !isPronoun(mention)) ?? mentions[0];
          return { label: oneLine(named.text), detail: instanceDetail(analysis, instance), mentions };
        }),
      };
    });
}
