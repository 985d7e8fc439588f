import { readDate } from './dates';
import { COUNTED_WORDS, formatNumber, readNumeral } from './numbers';
import { type Finding, type Findings, limitAfter, type Passage } from './passage';
import { wordSet } from './phrases';

const REACH = 14;
/** Words that may stand between a test and its result. */
const FILLERS = wordSet(`
  : - = ( | of was were is are at to has had been now today only still again also level levels value count about around approximately ~
  elevated high low normal stable up down rose fell dropped peaked improved increased decreased trended remained measured returned
  came back found be noted mildly markedly slightly on admission arrival discharge presentation initially which from
`);
const COMPARISONS = wordSet('< > ≤ ≥');
const OUTCOMES = new Map([
  ['negative', 'negative'],
  ['neg', 'negative'],
  ['positive', 'positive'],
  ['pos', 'positive'],
]);
const UNITS = wordSet(`
  % mg g gm mcg ug μg ng pg mmol umol μmol nmol pmol meq mosm iu miu uiu μiu mu u units k cells copies ml cc fl mm cm kg lb lbs pounds
  mmhg cmh2o kpa bpm beats breaths ms msec sec seconds f c degrees ° u/l g/l
`);
const PER = wordSet('dl l ml ul μl mm3 min minute h hr hpf kg g m2 mol mmol day');
const SCALES = wordSet('f c fahrenheit celsius');

/** Gives a test the result that follows it: "WBC-12.3", "creatinine rose from 1.1 to 2.3 mg/dL". */
export function readResult(passage: Passage, index: number, findings: Findings): void {
  const { words } = passage;
  const limit = limitAfter(passage, index, REACH);
  for (let at = passage.items[index].end; at < limit; at++) {
    const outcome = OUTCOMES.get(words[at]);
    if (outcome !== undefined) {
      if (words[at + 1] !== 'for') findings.value = { first: at, end: at + 1, value: outcome };
      return;
    }
    const value = readValue(passage, at);
    if (value === undefined) {
      if (FILLERS.has(words[at]) || (words[at] === ')' && words[passage.items[index].first - 1] === '(')) continue;
      return;
    }
    const unit = readUnit(passage, value.end, limit);
    if (words[at - 1] === 'from') at = (unit ?? value).end - 1;
    else {
      if (unit === undefined && !standsAlone(passage, index, value)) return;
      findings.value = value;
      if (unit !== undefined) findings.unit = unit;
      return;
    }
  }
}

function readValue(passage: Passage, first: number): Finding | undefined {
  const { words, joined } = passage;
  const compared = COMPARISONS.has(words[first]);
  const negative = words[first] === '-' && !joined[first] && joined[first + 1];
  let number = readNumeral(passage, compared || negative ? first + 1 : first);
  if (number === undefined) return undefined;
  let value = (compared || negative ? words[first] : '') + formatNumber(number.amount);
  let { end } = number;
  for (let parts = 1; parts < 4 && joined[end] && '/-:'.includes(words[end]); parts++) {
    number = readNumeral(passage, end + 1);
    if (number === undefined) break;
    [value, end] = [value + words[end] + formatNumber(number.amount), number.end];
  }
  return words[end] === '+' && joined[end] ? { first, end: end + 1, value: `${value}+` } : { first, end, value };
}

function readUnit({ words }: Passage, first: number, limit: number): Finding | undefined {
  if (first >= limit) return undefined;
  let end = UNITS.has(words[first]) ? first + 1 : first;
  if (end > first && (SCALES.has(words[end]) || words[end] === 'hg')) end++;
  while ((words[end] === '/' || words[end] === 'per') && PER.has(words[end + 1]) && end < first + 6) end += 2;
  if (end === first) return undefined;
  const parts = words.slice(first, end).map((word) => (word === 'per' ? '/' : word === 'degrees' ? '°' : word));
  const value = parts.join('').replace(/^°?([fc])(?:ahrenheit|elsius)?$/, '°$1');
  return { first, end, value };
}

/** A number with no unit is no result if it is a date, a time, a count or the start of a hyphenated word. */
function standsAlone(passage: Passage, index: number, value: Finding): boolean {
  const { words, joined, items } = passage;
  const next = words[value.end];
  const nextItem = items[index + 1]?.first === value.end;
  if (!nextItem && COUNTED_WORDS.has(next)) return false;
  if (next === '-' && joined[value.end] && joined[value.end + 1] && words[value.end + 1] !== '>') return false;
  if (words[value.first - 1] === 'on' || /^\d\d?:\d\d$/.test(value.value)) return false;
  const date = readDate(passage, value.first);
  return date === undefined || (date.end === value.first + 1 && /^(?:of|-|was|is|=)$/.test(words[value.first - 1]));
}
