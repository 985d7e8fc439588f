import { COUNTED_WORDS, isNumeral, readNumber } from './numbers';
import { type Finding, type Findings, limitAfter, type Passage } from './passage';
import { Phrases, wordSet } from './phrases';

const MONTHS = new Map(
  'january february march april may june july august september october november december'
    .split(' ')
    .flatMap((name, i) => [name, name.slice(0, 3), ...(i === 8 ? ['sept'] : [])].map((word) => [word, i + 1] as const)),
);
const DAY_COUNTS = new Phrases(() => [
  ['pod', 'postoperative day'],
  ['{postoperative,post-operative,postop,post-op,post op} day', 'postoperative day'],
  ['hospital day', 'hospital day'],
  ['{day of life,dol}', 'day of life'],
]);
const BEFORE_MONTH = wordSet('in since last from until of early late');
const PREPOSITIONS = wordSet('on in from dated');
/** Words that may stand between a mention and its date. */
const FILLERS = wordSet(`
  on in from dated of ( , : - was were done performed obtained drawn sent taken placed diagnosed repeated completed back last the early late
`);
const AFTER_FRACTION = wordSet(
  'strength murmur systolic diastolic pain bottles tab tabs tablet tablets ns mg ml units pack ppd',
);
const REACH = 7;

/**
 * A date's value is ISO 8601 with what is unsaid left out: `2019-03-12`, `2019-03`, `2019`, `--03-12`, `--03`.
 * A counted day is `postoperative day 2`, and a placeholder that hides its date is its own text.
 */
export function readDate(passage: Passage, first: number): Finding | undefined {
  const word = passage.words[first] as string | undefined;
  if (word === undefined) return undefined;
  if (word.startsWith('<date>')) return { first, end: first + 1, value: placeholderDate(word.slice('<date>'.length)) };
  if (word[0] >= '0' && word[0] <= '9') return readFigures(passage, first) ?? readDayFirst(passage, first);
  return MONTHS.has(word) ? readMonthFirst(passage, first) : readCountedDay(passage, first);
}

/** Gives each item the date that follows it, or the one that opens its sentence. */
export function readDates(passage: Passage, findings: readonly Findings[]): void {
  const { words, items } = passage;
  const leading = readDate(passage, PREPOSITIONS.has(words[0]) ? 1 : 0);
  // In a nursing note, the "1935" that opens an entry is the time.
  const opening = leading?.end === 1 && isNumeral(words[0]) ? undefined : leading;
  items.forEach((item, index) => {
    const own = dateAfter(passage, index, findings[index]);
    const inLabRow = opening?.first === 0 && findings[index].value !== undefined;
    const opens = opening !== undefined && opening.end <= item.first;
    const date =
      own ?? (opens && (inLabRow || (index === 0 && item.first - opening.end <= REACH)) ? opening : undefined);
    if (date !== undefined) findings[index].date = date;
  });
}

function dateAfter(passage: Passage, index: number, { value, unit, dose }: Findings): Finding | undefined {
  const { words, items } = passage;
  const from = Math.max(items[index].end, (unit ?? value ?? dose)?.end ?? 0);
  const limit = limitAfter(passage, index, from - items[index].end + REACH);
  for (let at = from; at < limit; at++) {
    const date = readDate(passage, at);
    if (date === undefined) {
      if (FILLERS.has(words[at])) continue;
      return undefined;
    }
    // "pain 7/10" is a score, and in "fever, on 3/12 a CT" the date is the CT's.
    const isScore = items[index].type === 'problem' && words[at + 1] === '/' && date.end === at + 3;
    if (isScore && !PREPOSITIONS.has(words[at - 1])) return undefined;
    return words[from] === ',' && date.end < words.length && !',.;)'.includes(words[date.end]) ? undefined : date;
  }
  return undefined;
}

function readFigures({ words, joined }: Passage, first: number): Finding | undefined {
  if (joined[first] && (words[first - 1] === '/' || words[first - 1] === '.')) return undefined;
  const parts = [words[first]];
  const separator = words[first + 1];
  let end = first + 1;
  if (separator === '/' || separator === '-') {
    for (; parts.length < 4 && words[end] === separator && joined[end] && isNumeral(words[end + 1]); end += 2) {
      parts.push(words[end + 1]);
    }
  }
  if (parts.length === 2 && separator === '-' && words[first - 1] !== 'on') return undefined;
  const counted = parts.length < 3 && (AFTER_FRACTION.has(words[end]) || COUNTED_WORDS.has(words[end]));
  const value = counted || words[first - 1] === 'at' ? undefined : dateOfFigures(parts);
  return value === undefined ? undefined : { first, end, value };
}

function dateOfFigures(parts: readonly string[]): string | undefined {
  if (parts.length > 3 || !parts.every((part) => /^(?:\d\d?|\d{4})$/.test(part))) return undefined;
  const [a, b, c] = parts.map(Number);
  if (parts.length === 1) return a >= 1920 && a < 2100 ? parts[0] : undefined;
  if (parts[0].length === 4) return isYear(parts[0]) ? isoDate(a, b, c) : undefined;
  if (parts[1].length === 4) return parts.length === 2 && isYear(parts[1]) ? isoDate(b, a) : undefined;
  const year = c < 100 ? c + (c < 50 ? 2000 : 1900) : c;
  return isoDate(year, a, b) ?? (parts.length === 3 || parts[1].length === 2 ? isoDate(year, b, a) : undefined);
}

function readDayFirst({ words }: Passage, first: number): Finding | undefined {
  const at = words[first + 1] === 'of' || words[first + 1] === '-' ? first + 2 : first + 1;
  const month = MONTHS.get(words[at]);
  return month === undefined ? undefined : withYear(words, first, at + 1, month, dayOf(words[first]) ?? 0);
}

function readMonthFirst({ words }: Passage, first: number): Finding | undefined {
  const at = words[first + 1] === '.' && words[first].length <= 4 ? first + 2 : first + 1;
  const day = COUNTED_WORDS.has(words[at + 1]) && words[at + 1] !== 'of' ? undefined : dayOf(words[at]);
  const date = withYear(words, first, day === undefined ? first + 1 : at + 1, MONTHS.get(words[first]) ?? 0, day);
  return date?.end === first + 1 && !BEFORE_MONTH.has(words[first - 1]) ? undefined : date;
}

function withYear(
  words: readonly string[],
  first: number,
  end: number,
  month: number,
  day?: number,
): Finding | undefined {
  const at = words[end] === ',' || words[end] === 'of' || words[end] === '-' ? end + 1 : end;
  const hasYear = isYear(words[at]);
  const value = isoDate(hasYear ? Number(words[at]) : undefined, month, day);
  return value === undefined ? undefined : { first, end: hasYear ? at + 1 : end, value };
}

function readCountedDay(passage: Passage, first: number): Finding | undefined {
  const { words } = passage;
  if (words[first].startsWith('pod') && isNumeral(words[first].slice(3))) {
    return { first, end: first + 1, value: `postoperative day ${words[first].slice(3)}` };
  }
  const name = DAY_COUNTS.at(words, first);
  if (name === undefined) return undefined;
  const count = readNumber(passage, words[name.end] === '#' || words[name.end] === 'number' ? name.end + 1 : name.end);
  return count && { first, end: count.end, value: `${name.value} ${count.amount}` };
}

function placeholderDate(text: string): string {
  const figures = /^\[\*\* ?([\d/-]+) ?\*\*\]$/.exec(text)?.[1];
  if (figures !== undefined) return isYear(figures) ? figures : (dateOfFigures(figures.split(/[/-]/)) ?? text);
  const named = /^\*\*date\[([a-z]+) (\d\d?)(?: (\d{4}))?\]$/.exec(text);
  if (named === null) return text;
  return isoDate(named[3] ? Number(named[3]) : undefined, MONTHS.get(named[1]) ?? 0, Number(named[2])) ?? text;
}

function isoDate(year: number | undefined, month: number, day?: number): string | undefined {
  if (month < 1 || month > 12 || (day !== undefined && (day < 1 || day > 31))) return undefined;
  const pad = (part: number): string => String(part).padStart(2, '0');
  return `${year ?? '-'}-${pad(month)}${day === undefined ? '' : `-${pad(day)}`}`;
}

function dayOf(word: string | undefined): number | undefined {
  return /^\d\d?(?:st|nd|rd|th)?$/.test(word ?? '') ? parseInt(word ?? '', 10) : undefined;
}

/** De-identified notes are moved as far as the 2200s. */
function isYear(word: string | undefined): boolean {
  return /^(?:19|2[0-2])\d\d$/.test(word ?? '');
}
