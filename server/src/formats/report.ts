import { lineAt } from '../text/positions';
import { type Analysis, type Mention, MENTION_TYPES, type MentionType } from '../types';
import { type Source, titleOf } from './format';
import { instancesOf, namingMention } from './instances';
import { oneLine } from './one-line';
import { describeFiltered, factsOf, summarize } from './wording';

const HEADINGS: Readonly<Record<MentionType, string>> = {
  problem: 'Problems',
  test: 'Tests',
  treatment: 'Treatments',
  person: 'Persons',
  pronoun: 'Unresolved pronouns',
};

/** For a person to read: the things in a note by type, a line a mention, and then the pairs that were kept apart. */
export function writeReport(analysis: Analysis, source: Source): string {
  const { note, mentions, filtered } = analysis;
  const width = String(note.lineStarts.length).length;
  const row = ({ start }: Mention, text: string): string =>
    `  ${String(lineAt(note, start) + 1).padStart(width)}  ${text}`;
  const instances = instancesOf(analysis);

  const blocks = MENTION_TYPES.map((type) => [
    HEADINGS[type],
    ...instances
      .filter((instance) => namingMention(instance).type === type)
      .flatMap((instance) => instance.map((mention, i) => row(mention, (i > 0 ? '  = ' : '') + describe(mention)))),
  ]);
  blocks.push([
    'Kept apart',
    ...filtered.map((pair) => {
      const later = mentions[pair.mention];
      return row(later, oneLine(`${later.text}: ${describeFiltered(analysis, pair)}`));
    }),
  ]);

  const body = blocks.filter((block) => block.length > 1).map((block) => block.join('\n'));
  return `${[`${oneLine(titleOf(source))}: ${summarize(analysis)}`, ...body].join('\n\n')}\n\n`;
}

function describe(mention: Mention): string {
  const facts = factsOf(mention);
  return oneLine(facts.length > 0 ? `${mention.text} [${facts.join(', ')}]` : mention.text);
}
