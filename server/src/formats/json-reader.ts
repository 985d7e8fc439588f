import { InputError } from '../errors';
import { type LabelledNote, STATUSES } from '../types';
import { isObject } from './label-map';
import { type Label, type LabelReading, type TextFile, toLabelledNote } from './labels';

/** Reads our own result as labels. Null for JSON of another kind, which is none of our business. */
export function readResult(name: string, text: string, file: TextFile, reading: LabelReading): LabelledNote | null {
  let result: unknown;
  try {
    result = JSON.parse(file.content);
  } catch {
    throw new InputError(`${file.path}: this is not valid JSON.`);
  }
  if (!isObject(result) || !Array.isArray(result.mentions)) return null;
  if (result.schema !== 1) throw new InputError(`${file.path}: this release reads results of "schema": 1 only.`);

  const chains = new Map<number, Label[]>();
  const labels = result.mentions.map((mention: unknown, i) => {
    const {
      start,
      end,
      type,
      status,
      chain,
      text: quoted,
    } = isObject(mention) ? mention : ({} as Record<string, unknown>);
    if (!isOffset(start) || !isOffset(end) || typeof type !== 'string') {
      throw new InputError(`${file.path}: mention ${i} needs a start, an end and a type.`);
    }
    if (start >= end || end > text.length || text.slice(start, end) !== quoted) {
      throw new InputError(`${file.path}: mention ${i} does not match the note.`);
    }
    const label = { start, end, type: reading.type(type), status: STATUSES.find((known) => known === status) };
    if (typeof chain === 'number') {
      if (!chains.has(chain)) chains.set(chain, []);
      chains.get(chain)?.push(label);
    }
    return label;
  });
  return toLabelledNote(name, text, labels, [...chains.values()]);
}

function isOffset(value: unknown): value is number {
  return Number.isInteger(value) && (value as number) >= 0;
}
