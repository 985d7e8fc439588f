/** Whether two normalised values cannot be said of one and the same thing. In doubt, they can. */
import { areConfused, levelOfWord, liesWithin } from './anatomy';

interface Dose {
  readonly amounts: readonly number[];
  readonly form: 'single' | 'range' | 'combination' | 'split';
  readonly unit: string;
}

/** Found throughout the body, so they say nothing of where. */
const TISSUES = new Set(['skin', 'bone', 'bone marrow', 'lymph node']);
const ENTERAL = new Set(['oral', 'feeding tube', 'sublingual']);
const ON_THE_SKIN = new Set(['topical', 'transdermal']);
const FIRST_SEGMENT: Record<string, number> = { c: 0, t: 8, l: 20, s: 25 };
const CALENDAR_DATE = /^(\d{4}|-)(?:-(\d\d)(?:-(\d\d))?)?$/;
const COUNTED_DAY = /^([a-z ]+) (\d+)$/;

export function dosesConflict(a: string, b: string): boolean {
  if (a === b) return false;
  const [one, other] = [parseDose(a), parseDose(b)];
  if (one.unit === other.unit) return !amountsAgree(one, other, 1);
  if (one.unit !== '' && other.unit !== '') return false;
  // "Synthroid 50" may be in micrograms, and "Ancef 2" in grams.
  return ![1, 1000, 0.001].some((scale) => amountsAgree(one, other, scale));
}

export function routesConflict(a: string, b: string): boolean {
  return a !== b && ![ENTERAL, ON_THE_SKIN].some((routes) => routes.has(a) && routes.has(b));
}

export function sidesConflict(a: string, b: string): boolean {
  return a !== b && a !== 'bilateral' && b !== 'bilateral';
}

export function levelsConflict(a: string, b: string): boolean {
  const [ones, others] = [a.split('+'), b.split('+')];
  const axisOf = (level: string): number => levelOfWord(level)?.axis ?? -1;
  return ones.some((level) => {
    const [here, there] = [ones, others].map((levels) => levels.filter((other) => axisOf(other) === axisOf(level)));
    return there.length > 0 && !here.some((one) => there.some((other) => levelsMeet(one, other)));
  });
}

export function sitesConflict(a: string, b: string): boolean {
  const [ones, others] = [a, b].map((sites) => sites.split('+').filter((site) => !TISSUES.has(site)));
  if (ones.length === 0 || others.length === 0) return false;
  return !ones.some((one) =>
    others.some((other) => liesWithin(one, other) || liesWithin(other, one) || areConfused(one, other)),
  );
}

export function datesConflict(a: string, b: string): boolean {
  const [one, other] = [CALENDAR_DATE.exec(a), CALENDAR_DATE.exec(b)];
  if (one === null || other === null) {
    const [day, otherDay] = [COUNTED_DAY.exec(a), COUNTED_DAY.exec(b)];
    return day !== null && day[1] === otherDay?.[1] && day[2] !== otherDay[2];
  }
  const differ = (x?: string, y?: string): boolean =>
    x !== undefined && y !== undefined && x !== '-' && y !== '-' && x !== y;
  if (differ(one[1], other[1])) return true;
  // 3/4 is in March or in April, by the writer's country.
  const swapped = one[2] === other[3] && one[3] === other[2];
  return !swapped && (differ(one[2], other[2]) || differ(one[3], other[3]));
}

function parseDose(value: string): Dose {
  const parts = value.split('+').map((part) => part.split(' '));
  const [numbers, unit = ''] = parts[0];
  const amounts = parts.flatMap(([part]) => part.split(/[/-]/).map(Number));
  if (parts.length > 1) return { amounts, form: 'split', unit };
  return { amounts, form: amounts.length === 1 ? 'single' : numbers.includes('/') ? 'combination' : 'range', unit };
}

function amountsAgree(one: Dose, other: Dose, scale: number): boolean {
  const scaled: Dose = { amounts: other.amounts.map((amount) => amount * scale), form: other.form, unit: other.unit };
  if (one.form === other.form && one.form !== 'range') {
    const sameLength = one.amounts.length === scaled.amounts.length;
    return (
      sameLength &&
      one.amounts.every((amount) => allows(scaled, amount)) &&
      scaled.amounts.every((amount) => allows(one, amount))
    );
  }
  return one.amounts.some((amount) => allows(scaled, amount)) || scaled.amounts.some((amount) => allows(one, amount));
}

/** A range allows all within it; a split dose or a combination allows each part, and their sum. */
function allows({ amounts, form }: Dose, amount: number): boolean {
  if (form === 'range' && amount >= amounts[0] && amount <= amounts[1]) return true;
  const sums = form === 'range' ? [] : [amounts.reduce((sum, part) => sum + part)];
  return [...amounts, ...sums].some((part) => Math.abs(part - amount) <= amount * 1e-9);
}

function levelsMeet(a: string, b: string): boolean {
  if (levelOfWord(a) !== undefined) return a === b;
  const [ones, others] = [a, b].map((level) =>
    level.split('-').map((name) => FIRST_SEGMENT[name[0]] + Number(name.slice(1))),
  );
  const [low, high] = [
    Math.max(Math.min(...ones), Math.min(...others)),
    Math.min(Math.max(...ones), Math.max(...others)),
  ];
  // L3-L4 and L4-L5 are two discs, though they share a vertebra.
  return low < high || (low === high && (ones.length === 1 || others.length === 1));
}
