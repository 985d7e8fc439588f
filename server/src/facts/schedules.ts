import dosingTable from '../../data/dosing.tsv';
import { readTable, splitList } from '../text/table';
import { readNumber } from './numbers';
import type { Finding, Passage } from './passage';
import { Phrases } from './phrases';

/** A route, or a part of a frequency. */
export interface DosingTerm extends Finding {
  readonly attribute: 'route' | 'frequency' | 'time of day' | 'as needed';
}

const TERMS = new Phrases(() =>
  readTable<'attribute' | 'value' | 'phrases'>(dosingTable).flatMap((row) =>
    splitList(row.phrases).map((phrase) => [phrase, row] as const),
  ),
);
const PERIODS = new Map(
  Object.entries({
    minutes: 'min mins minutes',
    hours: 'h hr hrs hour hours hourly',
    days: 'd days',
    weeks: 'w wk wks weeks',
    months: 'mo months',
  }).flatMap(([period, names]) => names.split(' ').map((name) => [name, period] as const)),
);
const JOINED_INTERVAL = /^q(\d{1,3})([a-z]*)$/;

export function readDosingTerm(passage: Passage, first: number, limit: number): DosingTerm | undefined {
  const match = TERMS.at(passage.words, first, limit);
  if (match === undefined) return readInterval(passage, first);
  return {
    first,
    end: match.end,
    value: match.value.value,
    attribute: match.value.attribute as DosingTerm['attribute'],
  };
}

/** `q6h`, `q4-6 hrs`, `q.8 h` and `every six hours`. */
function readInterval(passage: Passage, first: number): DosingTerm | undefined {
  const { words } = passage;
  const word = words[first];
  if (word !== 'every' && word?.[0] !== 'q') return undefined;
  const compact = JOINED_INTERVAL.exec(word);
  const start = words[first + 1] === '.' ? first + 2 : first + 1;
  const spelled = word === 'every' || word === 'q' ? readNumber(passage, start) : undefined;
  if (compact === null && spelled === undefined) return undefined;
  let count = compact?.[1] ?? String(spelled?.amount);
  let end = spelled?.end ?? first + 1;
  let period = PERIODS.get(compact?.[2] ?? '');
  if (period === undefined) {
    const upTo = words[end] === '-' || words[end] === 'to' ? readNumber(passage, end + 1) : undefined;
    if (upTo !== undefined) [count, end] = [`${count}-${upTo.amount}`, upTo.end];
    period = PERIODS.get(words[end]);
    if (period !== undefined) end++;
    else if (word === 'every' || compact?.[2]) return undefined;
  }
  return { first, end, value: `every ${count} ${period ?? 'hours'}`, attribute: 'frequency' };
}
