import { lineAt } from '../text/positions';
import { type Analysis, type Mention, MENTION_TYPES, type MentionType } from '../types';
import { type Source, titleOf } from './format';
import { instancesOf, namingMention } from './instances';
import { oneLine } from './one-line';

const HEADINGS: Readonly<Record<MentionType, string>> = {
  problem: 'Problems',
  test: 'Tests',
  treatment: 'Treatments',
  person: 'Persons',
  pronoun: 'Unresolved pronouns',
};

/** For a person to read: the things in a note by type, a line a mention, and then the pairs that were kept apart. */
export function writeReport(analysis: Analysis, source: Source): string {
  const { note, mentions, chains, filtered } = analysis;
  const lineOf = (mention: Mention): number => lineAt(note, mention.start) + 1;
  const width = String(note.lineStarts.length).length;
  const row = (mention: Mention, text: string): string => `  ${String(lineOf(mention)).padStart(width)}  ${text}`;
  const instances = instancesOf(analysis);

  const blocks = MENTION_TYPES.map((type) => [
    HEADINGS[type],
    ...instances
      .filter((instance) => namingMention(instance).type === type)
      .flatMap((instance) => instance.map((mention, i) => row(mention, (i > 0 ? '  = ' : '') + describe(mention)))),
  ]);
  blocks.push([
    'Kept apart',
    ...filtered.map(({ mention, other, reason, values, explanation }) => {
      const [later, earlier] = [mentions[mention], mentions[other]];
      const why = values ? `${values.here} here, ${values.there} there` : explanation;
      return row(later, oneLine(`${later.text} is not ${earlier.text} of line ${lineOf(earlier)} (${reason}: ${why})`));
    }),
  ]);

  const summary = [counted(mentions, 'mention'), counted(chains, 'chain'), counted(filtered, 'filtered pair')];
  const body = blocks.filter((block) => block.length > 1).map((block) => block.join('\n'));
  return `${[`${oneLine(titleOf(source))}: ${summary.join(', ')}`, ...body].join('\n\n')}\n\n`;
}

function describe(mention: Mention): string {
  const facts = factsOf(mention);
  return oneLine(facts.length > 0 ? `${mention.text} [${facts.join(', ')}]` : mention.text);
}

/** A status other than present, and the attributes as written. */
export function factsOf({ status, attributes }: Pick<Mention, 'status' | 'attributes'>): string[] {
  const { dose, route, frequency, value, unit, side, level, site, date } = attributes;
  return [
    status === 'present' ? null : status?.replace('other_person', "someone else's"),
    dose?.text,
    route?.text,
    frequency?.text,
    value && (unit ? `${value.text} ${unit.text}` : value.text),
    [side, level, site].flatMap((part) => part?.value ?? []).join(' '),
    date?.text,
  ].flatMap((fact) => fact || []);
}

export function counted({ length }: { length: number }, noun: string): string {
  return `${length} ${noun}${length === 1 ? '' : 's'}`;
}
