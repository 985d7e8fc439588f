import type { FeatureIndex } from '../logic/feature-index';
import { ROOT } from '../text/trie';

const GROUPS = ['later', 'earlier', 'person', 'pronoun', 'concept'] as const;
const FAMILIES = [
  'head',
  'before',
  'after',
  'two before',
  'two after',
  'section',
  'place',
  'depth',
  'of patient',
  'determiner',
  'terms',
  'first',
  'status',
  'kind',
  'heading',
  'trait',
  'nearest alike vetoed',
  'chain',
  'relation',
  'rule',
  'by rules',
  'sentences',
  'mentions',
  'alike between',
  'tokens',
  'between',
  'number',
  'overlap',
  'similarity',
  'head similarity',
  'wordnet',
  'same',
  'alike',
  'other',
  'kinds',
] as const;

/** A feature's key is its group, its family and its value. */
export type Group = (typeof GROUPS)[number];
export type Families = Readonly<Record<(typeof FAMILIES)[number] | 'group', number>>;

const found = new WeakMap<FeatureIndex, Record<Group, Families>>();

/** Looks the groups and families up once for an index, which leaves one look-up for each feature. */
export function familiesOf(index: FeatureIndex): Record<Group, Families> {
  const inGroup = (group: number): Families =>
    Object.fromEntries([['group', group], ...FAMILIES.map((name) => [name, index.child(group, name)])]) as Families;
  const families =
    found.get(index) ??
    (Object.fromEntries(GROUPS.map((name) => [name, inGroup(index.child(ROOT, name))])) as Record<Group, Families>);
  found.set(index, families);
  return families;
}
