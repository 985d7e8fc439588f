import { DisjointSets } from '../logic/disjoint-sets';
import type { Partition } from '../logic/map-inference';
import type { Mention, PairConstraint } from '../types';
import type { Vetoes } from './vetoes';

/** No real chain is worded in more ways. Past it the oldest wordings go unchecked, so that merging stays linear. */
const MOST_WITNESSES = 120;

interface Group {
  type: Mention['type'];
  size: number;
  /** The first and the last mention of each signature in turn, since a veto may depend on order. */
  readonly witnesses: number[];
  /** Mentions that may never join. */
  barred: number[] | undefined;
}

/** Chains as they are built. No merge mixes types, breaks a veto between any two members, or defies a reader. */
export class Chains implements Partition {
  private readonly sets: DisjointSets;
  /** By root. A mention gets one when it is first weighed for a merge, which most never are. */
  private readonly groups: (Group | undefined)[];
  /** The pairs by which chains were merged, the later mention first. */
  readonly merges: [later: number, earlier: number][] = [];

  constructor(
    private readonly mentions: readonly Mention[],
    private readonly vetoes: Vetoes | null,
    constraints: readonly PairConstraint[],
  ) {
    this.sets = new DisjointSets(mentions.length);
    this.groups = new Array<Group | undefined>(mentions.length).fill(undefined);
    for (let i = 1; i < mentions.length; i++) {
      // "his" in "his wife" is someone else.
      if (mentions[i].start < mentions[i - 1].end && mentions[i].type === mentions[i - 1].type) this.bar(i, i - 1);
    }
    for (const { mention, other, same } of constraints) if (!same) this.bar(mention, other);
    for (const { mention, other, same } of constraints)
      if (same && this.agreeInType(mention, other)) this.unite(mention, other);
  }

  find(mention: number): number {
    return this.sets.find(mention);
  }

  sizeOf(mention: number): number {
    return this.groups[this.find(mention)]?.size ?? 1;
  }

  mayUnite(a: number, b: number): boolean {
    const first = this.find(a);
    const second = this.find(b);
    if (first === second) return true;
    if (!this.agreeInType(first, second)) return false;
    const one = this.groupOf(first);
    const other = this.groupOf(second);
    if (this.isVetoed(one.witnesses, other.witnesses)) return false;
    if (one.barred === undefined || other.barred === undefined) return true;
    const shorter = one.barred.length < other.barred.length;
    for (const barred of shorter ? one.barred : other.barred)
      if (this.find(barred) === (shorter ? second : first)) return false;
    return true;
  }

  unite(a: number, b: number): void {
    const one = this.groupOf(a);
    const other = this.groupOf(b);
    if (!this.sets.unite(a, b)) return;
    const larger = one.size < other.size ? other : one;
    const smaller = larger === one ? other : one;
    larger.size += smaller.size;
    if (larger.type === 'pronoun') larger.type = smaller.type;
    if (smaller.barred !== undefined) for (const barred of smaller.barred) (larger.barred ??= []).push(barred);
    if (this.vetoes !== null) addWitnesses(larger.witnesses, smaller.witnesses, this.vetoes.signatures);
    this.groups[this.find(a)] = larger;
    this.merges.push([Math.max(a, b), Math.min(a, b)]);
  }

  /** Unites where that is allowed, and says whether the two are now in one chain. */
  join(a: number, b: number): boolean {
    const allowed = this.mayUnite(a, b);
    if (allowed) this.unite(a, b);
    return allowed;
  }

  /** The chains of two or more. Pronouns that stand for nothing known make none. */
  list(): { type: Mention['type']; mentions: number[] }[] {
    return this.sets
      .groups()
      .map((mentions) => ({ type: this.groupOf(mentions[0]).type, mentions }))
      .filter(({ type }) => type !== 'pronoun');
  }

  private groupOf(mention: number): Group {
    const root = this.find(mention);
    return (this.groups[root] ??= {
      type: this.mentions[root].type,
      size: 1,
      witnesses: [root, root],
      barred: undefined,
    });
  }

  private isVetoed(ones: readonly number[], others: readonly number[]): boolean {
    const { vetoes } = this;
    if (vetoes === null) return false;
    for (let x = 0; x < ones.length; x += 2) {
      for (let y = 0; y < others.length; y += 2) {
        if (ones[x + 1] > others[y] && vetoes.between(ones[x + 1], others[y]) !== null) return true;
        if (others[y + 1] > ones[x] && vetoes.between(others[y + 1], ones[x]) !== null) return true;
      }
    }
    return false;
  }

  private agreeInType(a: number, b: number): boolean {
    const one = this.groupOf(a).type;
    const other = this.groupOf(b).type;
    return one === other || (one === 'pronoun' && other !== 'person') || (other === 'pronoun' && one !== 'person');
  }

  private bar(a: number, b: number): void {
    (this.groupOf(a).barred ??= []).push(b);
    (this.groupOf(b).barred ??= []).push(a);
  }
}

function addWitnesses(kept: number[], added: readonly number[], signatures: Int32Array): void {
  for (let k = 0; k < added.length; k += 2) {
    let twin = 0;
    while (twin < kept.length && signatures[kept[twin]] !== signatures[added[k]]) twin += 2;
    if (twin < kept.length) {
      kept[twin] = Math.min(kept[twin], added[k]);
      kept[twin + 1] = Math.max(kept[twin + 1], added[k + 1]);
    } else if (kept.push(added[k], added[k + 1]) > 2 * MOST_WITNESSES) kept.splice(0, 2);
  }
}
