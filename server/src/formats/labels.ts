import { compareSpans } from '../text/positions';
import { isConceptType, type LabelledNote, type MentionType, type Span, type Status } from '../types';
import { type LabelMap, type MappedType, OWN_LABELS } from './label-map';

export interface TextFile {
  readonly path: string;
  readonly content: string;
}

/** A span as a reader of gold files finds it. */
export interface Label extends Span {
  /** Null where the label is left out. Such a span still joins the spans that are linked to it. */
  readonly type: MappedType | null;
  /** Left out where the format has no statuses. */
  status?: Status;
}

/** What the readers of one folder share: the meaning of its labels, and a record of those that have none. */
export class LabelReading {
  private readonly unmapped = new Map<string, number>();

  constructor(
    readonly warn: (message: string) => void,
    private readonly map: LabelMap = OWN_LABELS,
  ) {}

  type(label: string): MappedType | null {
    return this.lookUp(this.map.types, 'type', label);
  }

  status(attribute: string): Status | null {
    return this.lookUp(this.map.statuses, 'attribute', attribute);
  }

  meansSame(relation: string): boolean {
    return this.lookUp(this.map.relations, 'relation', relation) !== null;
  }

  /** Names, once, every label that was left out without the map's saying so. */
  reportUnmapped(path: string): void {
    if (this.unmapped.size === 0) return;
    const labels = [...this.unmapped].sort((a, b) => b[1] - a[1]).map(([label, count]) => `${label} (${count})`);
    this.warn(`${path}: unknown labels were left out: ${labels.join(', ')}. Give their meaning with --label-map.`);
  }

  private lookUp<Meaning>(meanings: ReadonlyMap<string, Meaning | null>, kind: string, label: string): Meaning | null {
    const meaning = meanings.get(label.toLowerCase());
    if (meaning !== undefined) return meaning;
    const name = `${kind} ${label.slice(0, 60).replace(/\p{Cc}/gu, '?')}`;
    this.unmapped.set(name, (this.unmapped.get(name) ?? 0) + 1);
    return null;
  }
}

/** Sorts the labels, merges those that repeat, and closes the groups of linked labels into chains. */
export function toLabelledNote(
  name: string,
  text: string,
  labels: readonly Label[],
  linked: readonly (readonly Label[])[],
): LabelledNote {
  const keyOf = ({ start, end, type }: Label): string => `${start} ${end} ${type}`;
  const distinct = new Map<string, Label>();
  for (const label of labels) {
    const known = distinct.get(keyOf(label));
    if (known === undefined || known.status === 'present') distinct.set(keyOf(label), label);
  }
  const sorted = [...distinct.values()].sort(compareSpans);
  const places = new Map(sorted.map((label, i) => [keyOf(label), i]));
  const groups = connect(
    sorted.length,
    linked.map((group) => group.flatMap((label) => places.get(keyOf(label)) ?? [])),
  );

  const types = new Array<MentionType | undefined>(sorted.length);
  for (const group of groups) {
    const chainType = group.map((i) => sorted[i].type).find(isNamingType);
    for (const i of group) types[i] = sorted[i].type === 'from_chain' ? chainType : (sorted[i].type ?? undefined);
  }

  const mentions: LabelledNote['mentions'][number][] = [];
  const mentionOf = sorted.map(({ start, end, status = null }, i) => {
    const type = types[i];
    return type ? [mentions.push({ start, end, type, status: isConceptType(type) ? status : null }) - 1] : [];
  });
  const chains = groups.map((group) => group.flatMap((i) => mentionOf[i])).filter((chain) => chain.length > 1);
  return { name, text, mentions, chains };
}

function isNamingType(type: MappedType | null): type is MentionType {
  return type !== null && type !== 'from_chain' && type !== 'pronoun';
}

/** The connected sets of the numbers below `count`, singletons too, each ascending. */
function connect(count: number, groups: readonly (readonly number[])[]): number[][] {
  const parents = Array.from({ length: count }, (_, i) => i);
  const rootOf = (i: number): number => {
    while (parents[i] !== i) i = parents[i] = parents[parents[i]];
    return i;
  };
  for (const group of groups) for (const member of group) parents[rootOf(member)] = rootOf(group[0]);
  const sets = new Map<number, number[]>();
  for (let i = 0; i < count; i++) {
    const set = sets.get(rootOf(i));
    if (set) set.push(i);
    else sets.set(rootOf(i), [i]);
  }
  return [...sets.values()];
}

/** The lines that are not blank, trimmed, each with its `path:number` for messages. */
export function filledLines({ path, content }: TextFile): { line: string; where: string }[] {
  return content
    .split(/\r\n|\r|\n/)
    .map((line, i) => ({ line: line.trim(), where: `${path}:${i + 1}` }))
    .filter(({ line }) => line !== '');
}

/** Whether a gold file quotes this text, whatever its case, its spacing and the composition of its accents. */
export function quotes(quoted: string, text: string): boolean {
  const plain = (words: string): string => words.replace(/\s+/g, '').toLowerCase().normalize();
  return quoted === text || plain(quoted) === plain(text);
}
