import anatomyTable from '../../data/anatomy.tsv';
import { readTable, splitList } from '../text/table';
import { type PhraseMatch, Phrases } from './phrases';

export type Side = 'left' | 'right' | 'bilateral';

const SIDES = new Map(
  Object.entries({
    left: 'left l lt',
    right: 'right r rt',
    bilateral: 'bilateral bilaterally bilat b/l both bibasilar bibasal',
  }).flatMap(([side, words]) => words.split(' ').map((word) => [word, side as Side] as const)),
);
/** Abbreviations that hold a side and a site, less their first letter: RLL, LUE, BLE. */
const SIDED_SITES = new Map(
  Object.entries({
    ul: ['rl', 'upper lobe'],
    ml: ['r', 'middle lobe'],
    ll: ['rl', 'lower lobe'],
    uq: ['rl', 'upper quadrant'],
    lq: ['rl', 'lower quadrant'],
    if: ['rl', 'lower quadrant'],
    ue: ['rlb', 'arm'],
    le: ['rlb', 'leg'],
    ij: ['rl', 'jugular vein'],
    ica: ['rl', 'internal carotid artery'],
  }).flatMap(([rest, [sides, site]]) =>
    [...sides].map((side) => [side + rest, { side: SIDES.get(side) ?? 'bilateral', site }] as const),
  ),
);
/** Words for a level, by axis. Two levels can conflict only on one axis. */
const AXES = [
  { upper: 'upper', middle: 'middle', lower: 'lower' },
  { superior: 'superior', inferior: 'inferior' },
  { proximal: 'proximal', mid: 'mid midshaft', distal: 'distal' },
  { medial: 'medial', lateral: 'lateral' },
  { anterior: 'anterior', posterior: 'posterior' },
];
const LEVELS = new Map(
  AXES.flatMap((levels, axis) =>
    Object.entries(levels).flatMap(([level, words]: [string, string]) =>
      words.split(' ').map((word) => [word, { level, axis }] as const),
    ),
  ),
);

const rows = (): Record<'site' | 'names' | 'within' | 'confused with', string>[] => readTable(anatomyTable);
const SITES = new Phrases<string>(function* () {
  const named = rows().flatMap(({ site, names }) => [site, ...splitList(names)].map((name) => [name, site] as const));
  yield* named;
  for (const [name, site] of named) if (name.length > 2) yield [name.replace(/(?<![aeiou])y$/, 'ie') + 's', site];
  for (const [name, { site }] of SIDED_SITES) yield [name, site];
});
let parents: Map<string, string[]> | undefined;
let confusions: Map<string, string[]> | undefined;

export function siteAt(words: readonly string[], first: number, limit: number): PhraseMatch<string> | undefined {
  return SITES.at(words, first, limit);
}

/** `renal` is `kidney`. */
export function siteOfWord(word: string): string | undefined {
  return SITES.at([word], 0)?.value;
}

/** `lt` and `lll` are `left`. Out of context: whether an `l` is a litre is for the caller to see. */
export function sideOfWord(word: string): Side | undefined {
  return SIDES.get(word) ?? SIDED_SITES.get(word)?.side;
}

export function levelOfWord(word: string): { readonly level: string; readonly axis: number } | undefined {
  return LEVELS.get(word);
}

/** Whether a site is another, or a part of it. */
export function liesWithin(part: string, whole: string): boolean {
  parents ??= new Map(rows().map(({ site, within }) => [site, splitList(within)]));
  return part === whole || (parents.get(part)?.some((parent) => liesWithin(parent, whole)) ?? false);
}

/** Whether writers use one site's name for the other, as with a kidney stone that lies in the ureter. */
export function areConfused(a: string, b: string): boolean {
  confusions ??= new Map(rows().map((row) => [row.site, splitList(row['confused with'])]));
  const reaches = (site: string, other: string): boolean =>
    confusions?.get(site)?.some((neighbour) => liesWithin(other, neighbour)) ?? false;
  return reaches(a, b) || reaches(b, a);
}
