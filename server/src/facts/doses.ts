import { formatNumber, isNumeral, readNumber, readNumeral } from './numbers';
import type { Passage } from './passage';

/** One amount, a range (`5-10 mg`) or the strengths of a combination (`5/325 mg`). */
export interface Quantity {
  readonly first: number;
  readonly end: number;
  readonly amounts: readonly number[];
  readonly isRange: boolean;
  /** Empty when none is written. */
  readonly unit: string;
}

const UNITS = new Map(
  (
    [
      ['mg', 1, 'mg mgs milligram milligrams'],
      ['mg', 1000, 'g gm gms gram grams'],
      ['mg', 0.001, 'mcg mcgs ug μg microgram micrograms mics'],
      ['ml', 1, 'ml mls cc ccs milliliter milliliters millilitre millilitres'],
      ['ml', 1000, 'l liter liters litre litres'],
      ['l/min', 1, 'lpm'],
      ['units', 1, 'u unit units iu'],
      ['meq', 1, 'meq milliequivalents'],
      ['mmol', 1, 'mmol'],
      ['%', 1, '% percent'],
      ['gy', 1, 'gy'],
      ['gy', 0.01, 'cgy'],
      ['puffs', 1, 'puff puffs inhalation inhalations'],
      ['sprays', 1, 'spray sprays'],
      ['drops', 1, 'drop drops'],
      ['tablets', 1, 'tab tabs tablet tablets cap caps capsule capsules pill pills'],
    ] as const
  ).flatMap(([unit, scale, names]) => names.split(' ').map((name) => [name, { unit, scale }] as const)),
);
const PER = new Map(
  Object.entries({
    kg: 'kg kilogram',
    m2: 'm2',
    h: 'h hr hour',
    min: 'min minute',
    day: 'd day',
    ml: 'ml',
    actuation: 'actuation puff spray inh',
  }).flatMap(([unit, names]) => names.split(' ').map((name) => [name, unit] as const)),
);
/** `mg/dL` belongs to a laboratory result. */
const PER_SAMPLE = new Set(['dl', 'l']);
const WIDEST_RANGE = 4;

export function readQuantity(passage: Passage, first: number): Quantity | undefined {
  const { words, joined } = passage;
  const number = readNumber(passage, first);
  if (number === undefined) return undefined;
  let amounts = [number.amount];
  let { end } = number;
  let separator = '';
  while (amounts.length < 3) {
    // The unit may be written twice: "5 mg-325 mg".
    const at = words[end] === 'mg' && joined[end + 1] && words[end + 3] === 'mg' ? end + 1 : end;
    const spelledRange = words[at] === 'to' && words[first - 1] !== 'from';
    const next = words[at] === '-' || words[at] === '/' || spelledRange ? readNumber(passage, at + 1) : undefined;
    if (next === undefined || (spelledRange && next.amount <= number.amount)) break;
    amounts.push(next.amount);
    [separator, end] = [words[at], next.end];
  }
  const isRange = amounts.length === 2 && separator !== '/' && isRising(amounts, separator);

  const unitAt = words[end] === '-' && joined[end] && joined[end + 1] ? end + 1 : end;
  const named = UNITS.get(words[unitAt]);
  if (named === undefined) {
    return isNumeral(words[end - 1]) ? { first, end, amounts, isRange, unit: '' } : undefined;
  }
  if (named.unit === 'tablets' && separator === '/') amounts = [amounts[0] / amounts[1]];
  let unit: string = named.unit;
  let scale: number = named.scale;
  for (end = unitAt + 1; words[end] === '/' || words[end] === 'per';) {
    const volume = readNumeral(passage, end + 1);
    const perAt = volume?.end ?? end + 1;
    if (PER_SAMPLE.has(words[perAt])) return undefined;
    const per = PER.get(words[perAt]);
    if (per === undefined || (per === 'day' && words[end] === 'per')) break;
    if (per === 'ml') scale /= volume?.amount || 1;
    if (per === 'min' && scale === 1000 && unit === 'ml') [unit, scale] = ['l', 1];
    [unit, end] = [`${unit}/${per}`, perAt + 1];
  }
  return { first, end, amounts: amounts.map((amount) => amount * scale), isRange, unit };
}

/** `5-10` is a range, and `5-325` and `875-125` are combinations. */
function isRising([low, high]: readonly number[], separator: string): boolean {
  return high > low && (separator === 'to' || high <= low * WIDEST_RANGE);
}

/** What a product holds, as opposed to what is taken of it. */
export function isConcentration({ unit }: Quantity): boolean {
  return unit === '%' || unit.endsWith('/ml') || unit.endsWith('/actuation');
}

/** The dose in so many tablets of a strength. Where both have several numbers, it is the strength. */
export function timesTablets(strength: Quantity, tablets: Quantity): Quantity {
  const { first, unit } = strength;
  if (tablets.amounts.length > 1 && strength.amounts.length > 1) return strength;
  const amounts = tablets.amounts.flatMap((count) => strength.amounts.map((amount) => amount * count));
  if (amounts.length === strength.amounts.length && amounts[0] === strength.amounts[0]) return strength;
  return { first, end: tablets.end, amounts, isRange: strength.isRange || tablets.isRange, unit };
}

export function formatQuantity({ amounts, isRange, unit }: Quantity): string {
  const numbers = amounts.map(formatNumber).join(isRange ? '-' : '/');
  return unit === '' ? numbers : `${numbers} ${unit}`;
}
