import { lineAt } from '../text/positions';
import type { Analysis, FilteredPair, Mention } from '../types';

export function summarize({ mentions, chains, filtered }: Analysis): string {
  return [counted(mentions, 'mention'), counted(chains, 'chain'), counted(filtered, 'filtered pair')].join(', ');
}

/** A status other than present, and the attributes. */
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

/** Said of the later mention. */
export function describeFiltered({ note, mentions }: Analysis, pair: FilteredPair): string {
  const { text, start } = mentions[pair.other];
  const why = pair.values ? `${pair.values.here} here, ${pair.values.there} there` : pair.explanation;
  return `Not the same as "${text}" on line ${lineAt(note, start) + 1} (${pair.reason}: ${why})`;
}

function counted({ length }: readonly unknown[], noun: string): string {
  return `${length} ${noun}${length === 1 ? '' : 's'}`;
}
