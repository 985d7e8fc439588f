import { readDate } from '../facts/dates';
import { toPassage } from '../facts/passage';
import { tokenize } from '../text/tokens';

/** A date further down is as likely to be that of a quoted report. */
const HEAD_LENGTH = 1500;
const EVENT =
  'service|visit|note|encounter|consult|consultation|exam|examination|study|procedure|operation|surgery|report';
/** Best first. A date of admission is not here: it is on every note of a stay. */
const LABELS = [
  'date of (?:service|visit|note|encounter)|(?:service|visit|note|encounter) date|dos',
  'date of discharge|discharge date',
  'date|date/time|date (?:and|&) time',
  `date of (?:${EVENT})|(?:${EVENT}) date`,
];

/** The date that the note's heading gives it, as written, since 01/02/2024 means two things. */
export function noteDate(text: string): string | null {
  const head = text.slice(0, HEAD_LENGTH);
  for (const label of LABELS) {
    // A label opens a line or a column, so that "Expected discharge date" and "Birth date" are none.
    const labelled = new RegExp(
      String.raw`(?<=^[ \t*#]{0,8}|\s\s|\t|[\d\]|,;] )(?:${label}) ?:\s{0,20}(?=(.{1,40}))`,
      'gim',
    );
    const dates = new Set(
      [...head.replaceAll('\u00a0', ' ').matchAll(labelled)].flatMap(([, rest]) => dateAtStart(rest) ?? []),
    );
    if (dates.size > 0) return dates.size === 1 ? [...dates][0] : null;
  }
  return null;
}

function dateAtStart(text: string): string | undefined {
  const tokens = tokenize(text);
  const date = readDate(toPassage(tokens, 0, tokens.length, []), 0);
  if (date === undefined || !/^\d{4}-\d\d-\d\d$/.test(date.value)) return undefined;
  return text.slice(tokens[0].start, tokens[date.end - 1].end).replace(/^\[\*\* ?| ?\*\*\]$/g, '');
}
