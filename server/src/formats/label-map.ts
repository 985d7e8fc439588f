import { InputError } from '../errors';
import { MENTION_TYPES, type MentionType, type Status, STATUSES } from '../types';

/** A span such as "the mass" may be labelled only as an anaphor, and then has the type of what it is linked to. */
export type MappedType = MentionType | 'from_chain';

/** What the labels in gold files mean. Keys are in lower case; null leaves a label out on purpose. */
export interface LabelMap {
  readonly types: ReadonlyMap<string, MappedType | null>;
  /** By `name=value` of an attribute, or by the bare name of a flag. */
  readonly statuses: ReadonlyMap<string, Status | null>;
  /** Whether a relation means "the same thing". */
  readonly relations: ReadonlyMap<string, 'same' | null>;
}

export const OWN_LABELS: LabelMap = {
  types: new Map(MENTION_TYPES.map((type) => [type, type])),
  statuses: new Map(STATUSES.map((status) => [`status=${status}`, status])),
  relations: new Map(['coreference', 'coref'].map((name) => [name, 'same'])),
};

const FORMAT = 1;

/** A user's map adds to our own labels, and may change what they mean. */
export function parseLabelMap(file: string, json: string): LabelMap {
  let content: unknown;
  try {
    content = JSON.parse(json);
  } catch (error) {
    const position = /position (\d+)/.exec((error as Error).message)?.[1];
    const line = position === undefined ? '' : `:${json.slice(0, Number(position)).split('\n').length}`;
    throw new InputError(`${file}${line}: a label map must be valid JSON. Look for a stray comma or a missing quote.`);
  }
  if (!isObject(content)) throw new InputError(`${file}: a label map is a JSON object.`);
  const { format = FORMAT, types, statuses, relations, ...others } = content;
  if (format !== FORMAT) throw new InputError(`${file}: this release reads label maps of "format": ${FORMAT} only.`);
  const [unknown] = Object.keys(others);
  if (unknown !== undefined) {
    throw new InputError(`${file}: a label map has "types", "statuses" and "relations", but no "${unknown}".`);
  }
  return {
    types: extend(OWN_LABELS.types, types, [...MENTION_TYPES, 'from_chain'], `${file}: in "types"`),
    statuses: extend(OWN_LABELS.statuses, statuses, STATUSES, `${file}: in "statuses"`),
    relations: extend(OWN_LABELS.relations, relations, ['same'], `${file}: in "relations"`),
  };
}

function extend<Meaning extends string>(
  own: ReadonlyMap<string, Meaning | null>,
  entries: unknown = {},
  meanings: readonly Meaning[],
  where: string,
): Map<string, Meaning | null> {
  if (!isObject(entries)) throw new InputError(`${where}, expected an object of labels and their meanings.`);
  const map = new Map(own);
  for (const [label, value] of Object.entries(entries)) {
    const written = typeof value === 'string' ? value.trim().toLowerCase() : value;
    const meaning = written === null ? null : meanings.find((known) => known === written);
    if (meaning === undefined) throw new InputError(`${where}, "${label}" must be ${meanings.join(', ')} or null.`);
    map.set(label.trim().toLowerCase(), meaning);
  }
  return map;
}

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}
