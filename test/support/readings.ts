import type { Analysis } from '../../server/src/types';

/** Each problem, test and treatment as its text, with its status unless present: `fever/absent`. */
export function conceptsOf({ mentions }: Analysis) {
  return mentions.flatMap(({ text, status }) =>
    status === null ? [] : status === 'present' ? text : `${text}/${status}`,
  );
}

export function chainsOf({ mentions, chains }: Analysis) {
  return chains.map((chain) => chain.mentions.map((i) => mentions[i].text));
}
