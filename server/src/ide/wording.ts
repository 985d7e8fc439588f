/** The words in which every feature speaks of a mention, so that they all agree. */
import { lineAt } from '../text/positions';
import type { Analysis, Attributes, FilteredPair, Mention, Span, Status } from '../types';

export const STATUS_WORDS: Readonly<Record<Status, string>> = {
  present: 'present',
  absent: 'absent',
  possible: 'possible',
  hypothetical: 'hypothetical',
  other_person: 'of another person',
  allergen: 'allergen',
};

/** Puts words of the note on one line, cut to `limit` characters. */
export function oneLine(text: string, limit = 60): string {
  const head = text.slice(0, limit * 8);
  const characters = [...head.replace(/[\s\p{Cc}]+/gu, ' ').trim()];
  const whole = head === text && characters.length <= limit;
  return whole ? characters.join('') : `${characters.slice(0, limit - 1).join('')}…`;
}

export function lineOf({ note }: Analysis, { start }: Span): string {
  return `line ${lineAt(note, start) + 1}`;
}

/** "Physical Exam › Lungs". */
export function sectionOf({ note: { sections } }: Analysis, { section }: Mention): string | null {
  if (section === null) return null;
  const { title, parent } = sections[section];
  return parent === null ? oneLine(title) : `${oneLine(sections[parent].title)} › ${oneLine(title)}`;
}

/** Each attribute by name, in reading order. A side and a site are spelled out, and the rest are as written. */
export function attributeWords(attributes: Attributes): [name: string, words: string][] {
  const { side, level, site, dose, route, frequency, value, unit, date } = attributes;
  const result = value && unit ? `${value.text}${unit.text === '%' ? '' : ' '}${unit.text}` : value?.text;
  return Object.entries({
    side: side?.value,
    level: level?.text,
    site: site?.value.replaceAll('+', ' and '),
    dose: dose?.text,
    route: route?.text,
    frequency: frequency?.text,
    value: result,
    date: date?.text,
  }).flatMap(([name, words]): [string, string][] => (words === undefined ? [] : [[name, oneLine(words)]]));
}

/** Each attribute as the instance first gives it. */
export function attributesOf({ mentions }: Analysis, instance: readonly number[]): Attributes {
  const all = instance.map((index) => mentions[index].attributes);
  const result = all.find(({ value }) => value !== undefined);
  const first = all.reduce((earlier, later) => ({ ...later, ...earlier }));
  return { ...first, value: result?.value, unit: result?.unit };
}

/** What sets an instance apart from others of its concept: "50 mg, PO, daily", "left, possible then present". */
export function instanceDetail(analysis: Analysis, instance: readonly number[]): string {
  const statuses = [...new Set(instance.flatMap((index) => analysis.mentions[index].status ?? []))];
  const details = attributeWords(attributesOf(analysis, instance)).map(([, words]) => words);
  if (statuses.some((status) => status !== 'present')) {
    details.push(statuses.map((status) => STATUS_WORDS[status]).join(' then '));
  }
  return details.join(', ');
}

/** "25 mg here, 300 mg there", as seen from the pair's later mention, or from its earlier one. */
export function difference({ values, explanation }: FilteredPair, from: 'later' | 'earlier' = 'later'): string {
  if (values === null) return oneLine(explanation, 200);
  const [here, there] = from === 'later' ? [values.here, values.there] : [values.there, values.here];
  return `${oneLine(here)} here, ${oneLine(there)} there`;
}
