import { InputError } from '../errors';
import { MENTION_TYPES, STATUSES } from '../types';
import { type Anchor, LONGEST_ANCHOR } from './anchor';
import type { Corrections } from './correction';
import { FULL_REACH, LEAST_REACH } from './occurrences';

const SIDECAR_FORMAT = 1;

type Check = (value: unknown) => boolean;

const between =
  (least: number, most = Number.MAX_SAFE_INTEGER): Check =>
  (value) =>
    Number.isInteger(value) && (value as number) >= least && (value as number) <= most;
const oneOf =
  (...allowed: readonly unknown[]): Check =>
  (value) =>
    allowed.includes(value);
/** A field that we do not know counts as damage, since writing the file again would lose it. */
const shaped =
  (fields: Readonly<Record<string, Check>>): Check =>
  (value) =>
    typeof value === 'object' &&
    value !== null &&
    Object.keys(value).length === Object.keys(fields).length &&
    Object.entries(fields).every(([name, check]) => check((value as Record<string, unknown>)[name]));

const isHash = between(0);
const isContext = shaped({ 0: between(LEAST_REACH, FULL_REACH), 1: isHash });
const isPair: Check = (value) => Array.isArray(value) && isContext(value);
const isNeighbour = shaped({ own: isPair, sentence: isHash });
const isFlank = shaped({ own: isPair, whole: isHash, neighbour: (value) => value === null || isNeighbour(value) });
const hasAnchorFields = shaped({
  line: between(1),
  length: between(1, LONGEST_ANCHOR),
  words: isHash,
  rank: between(0),
  count: between(1),
  sentence: isHash,
  twins: between(1),
  stretch: isHash,
  before: isFlank,
  after: isFlank,
});
const isAnchor: Check = (value) => hasAnchorFields(value) && (value as Anchor).rank < (value as Anchor).count;
const CORRECTION_SHAPES = [
  shaped({ kind: oneOf('link', 'dismiss'), at: isAnchor, other: isAnchor }),
  shaped({ kind: oneOf('add', 'retype'), at: isAnchor, type: oneOf(...MENTION_TYPES) }),
  shaped({ kind: oneOf('status'), at: isAnchor, status: oneOf(...STATUSES) }),
  shaped({ kind: oneOf('unlink', 'remove'), at: isAnchor }),
];
const isSidecar = shaped({
  format: oneOf(SIDECAR_FORMAT),
  salt: (value) => typeof value === 'string' && /^[0-9a-f]{16}$/.test(value),
  corrections: Array.isArray,
});

/** Throws an `InputError` for a damaged or newer sidecar. */
export function parseSidecar(path: string, content: string): Corrections {
  const damaged = (cause: string): InputError =>
    new InputError(`${path} is damaged: ${cause}. It is left as it is. Restore it, or move it away to start afresh.`);
  let sidecar: { format?: unknown; salt: string; corrections: Corrections['items'] } | null;
  try {
    sidecar = JSON.parse(content) as typeof sidecar;
  } catch {
    throw damaged('it is not JSON');
  }
  if (between(SIDECAR_FORMAT + 1)(sidecar?.format)) {
    throw new InputError(
      `${path} has format ${sidecar?.format}. It is left as it is. Update Clinical Coref to read it.`,
    );
  }
  if (sidecar === null || !isSidecar(sidecar)) throw damaged('it does not hold just a format, a salt and corrections');
  const bad = sidecar.corrections.findIndex((item) => !CORRECTION_SHAPES.some((check) => check(item)));
  if (bad >= 0) throw damaged(`correction ${bad + 1} cannot be read`);
  return { salt: sidecar.salt, items: sidecar.corrections };
}

/** A line a correction, so that version control shows what was added. */
export function formatSidecar({ salt, items }: Corrections): string {
  const lines = items.map((item) => `    ${JSON.stringify(item)}`).join(',\n');
  return `{\n  "format": ${SIDECAR_FORMAT},\n  "salt": "${salt}",\n  "corrections": [\n${lines}\n  ]\n}\n`;
}
