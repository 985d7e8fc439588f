import { InputError } from '../errors';
import { compareSpans } from '../text/positions';
import { isConceptType, type LabelledNote, type MentionType, type Status } from '../types';

const TYPES: Record<string, MentionType> = { P: 'problem', T: 'test', R: 'treatment', H: 'person', N: 'pronoun' };
const STATUS_SIGNS: Record<string, Status> = {
  '': 'present',
  '-': 'absent',
  '?': 'possible',
  '~': 'hypothetical',
  '^': 'other_person',
  '!': 'allergen',
};

/** Reads labels written inline: `{{her|H:pt} Lasix|R:a} was held, so {it|N:a} ...; no {edema|P-}`. */
export function readMarkup(name: string, markup: string): LabelledNote {
  const found: (LabelledNote['mentions'][number] & { chain?: string })[] = [];
  const starts: number[] = [];
  let text = '';
  let read = 0;
  for (const tag of markup.matchAll(/\{|\|([PTRHN])([-?~^!]?)(?::([\w.-]+))?\}/g)) {
    text += markup.slice(read, tag.index);
    read = tag.index + tag[0].length;
    if (tag[0] === '{') {
      starts.push(text.length);
      continue;
    }
    const start = starts.pop();
    if (start === undefined) throw new InputError(`${name}: the mention that ends at offset ${tag.index} has no "{".`);
    const type = TYPES[tag[1]];
    const status = isConceptType(type) ? STATUS_SIGNS[tag[2]] : null;
    found.push({ start, end: text.length, type, status, chain: tag[3] });
  }
  if (starts.length > 0) throw new InputError(`${name}: a "{" is never closed.`);

  found.sort(compareSpans);
  const chains = new Map<string, number[]>();
  found.forEach(({ chain }, i) => {
    if (chain !== undefined) chains.set(chain, [...(chains.get(chain) ?? []), i]);
  });
  return {
    name,
    text: text + markup.slice(read),
    mentions: found.map(({ start, end, type, status }) => ({ start, end, type, status })),
    chains: [...chains.values()].filter((chain) => chain.length > 1),
  };
}
