import { type Analysis, type Mention, MENTION_TYPES, STATUSES } from '../types';
import { Counting, SURROGATE_PAIRS } from './counting';
import type { OutputFile } from './format';

/** As much of an analysis as brat holds. */
interface Standoff {
  readonly note: Pick<Analysis['note'], 'text'>;
  readonly mentions: readonly Pick<Mention, 'index' | 'start' | 'end' | 'text' | 'type' | 'status'>[];
  readonly chains: readonly Pick<Analysis['chains'][number], 'mentions'>[];
}

const ANNOTATION_CONF = `[entities]
${MENTION_TYPES.join('\n')}

[relations]
Coreference\tArg1:<ENTITY>, Arg2:<ENTITY>, <REL-TYPE>:symmetric-transitive
<OVERLAP>\tArg1:<ENTITY>, Arg2:<ENTITY>, <OVL-TYPE>:<ANY>

[events]

[attributes]
Status\tArg:<ENTITY>, Value:${STATUSES.filter((status) => status !== 'present').join('|')}
`;

const VISUAL_CONF = `[labels]

[drawing]
SPAN_DEFAULT\tfgColor:black, borderColor:darken
problem\tbgColor:#ffd0c7
test\tbgColor:#c6e2ff
treatment\tbgColor:#c8efd0
person\tbgColor:#e6d7ff
pronoun\tbgColor:#e4e4e4
Coreference\tcolor:#555555, dashArray:3-3, arrowHead:none
Status\tglyph:-|?|~|^|!
`;

export const BRAT_CONFIGURATION: readonly OutputFile[] = [
  { path: 'annotation.conf', content: ANNOTATION_CONF },
  { path: 'visual.conf', content: VISUAL_CONF },
];

/** brat is written in Python, which ends a line at any of these. */
// eslint-disable-next-line no-control-regex
const WITHIN_A_LINE = /[^\n\r\v\f\x1c-\x1e\x85\u2028\u2029]+/g;

export function writeBrat({ note, mentions, chains }: Standoff): string {
  const codePoints = new Counting(note.text, SURROGATE_PAIRS);
  const id = (index: number): string => `T${index + 1}`;
  return [
    ...mentions.map((mention) => `${id(mention.index)}\t${textBound(mention, codePoints)}`),
    ...mentions
      .filter(({ status }) => status !== null && status !== 'present')
      .map(({ index, status }, i) => `A${i + 1}\tStatus ${id(index)} ${status}`),
    ...chains.map((chain) => `*\tCoreference ${chain.mentions.map(id).join(' ')}`),
  ]
    .map((line) => `${line}\n`)
    .join('');
}

/** A span in brat cannot hold a line end, so a mention has a fragment for each of its lines. */
function textBound({ start, text, type }: Standoff['mentions'][number], codePoints: Counting): string {
  const fragments = [...text.matchAll(WITHIN_A_LINE)];
  const offsets = fragments.map(({ index, 0: { length } }) =>
    [start + index, start + index + length].map((offset) => codePoints.fromUnits(offset)).join(' '),
  );
  return `${type} ${offsets.join(';')}\t${fragments.map(([fragment]) => fragment).join(' ')}`;
}
