import { DisjointSets } from '../logic/disjoint-sets';
import type { Partition } from '../logic/map-inference';
import type { Mention, PairConstraint } from '../types';
import type { Vetoes } from './vetoes';

/** No real chain is worded in more ways. Past it the oldest wordings go unchecked, so that merging stays linear. */
const MOST_WITNESSES = 120;

interface Group {
  type: Mention['type'];
  size: number;
  /** The first and the last mention of each signature, since a veto may depend on order. */
  witnesses: { first: number; last: number }[];
  /** Mentions that may never join. */
  barred: number[];
}

/** Chains as they are built. No merge mixes types, breaks a veto between any two members, or defies a reader. */
export class Chains implements Partition {
  private readonly sets: DisjointSets;
  private readonly groups: Group[];
  /** The pairs by which chains were merged, the later mention first. */
  readonly merges: [later: number, earlier: number][] = [];

  constructor(
    mentions: readonly Mention[],
    private readonly vetoes: Vetoes | null,
    constraints: readonly PairConstraint[],
  ) {
    this.sets = new DisjointSets(mentions.length);
    this.groups = mentions.map(({ type }, i) => ({ type, size: 1, witnesses: [{ first: i, last: i }], barred: [] }));
    mentions.forEach((mention, i) => {
      // "his" in "his wife" is someone else.
      if (i > 0 && mention.start < mentions[i - 1].end && mention.type === mentions[i - 1].type) this.bar(i, i - 1);
    });
    for (const { mention, other, same } of constraints) if (!same) this.bar(mention, other);
    for (const { mention, other, same } of constraints)
      if (same && this.agreeInType(mention, other)) this.unite(mention, other);
  }

  find(mention: number): number {
    return this.sets.find(mention);
  }

  sizeOf(mention: number): number {
    return this.groups[this.find(mention)].size;
  }

  mayUnite(a: number, b: number): boolean {
    const first = this.find(a);
    const second = this.find(b);
    if (first === second) return true;
    if (!this.agreeInType(first, second)) return false;
    const one = this.groups[first];
    const other = this.groups[second];
    if (this.isVetoed(one, other)) return false;
    const shorter = one.barred.length < other.barred.length;
    for (const barred of (shorter ? one : other).barred)
      if (this.find(barred) === (shorter ? second : first)) return false;
    return true;
  }

  unite(a: number, b: number): void {
    const one = this.groups[this.find(a)];
    const other = this.groups[this.find(b)];
    if (!this.sets.unite(a, b)) return;
    const larger = one.size < other.size ? other : one;
    const smaller = larger === one ? other : one;
    larger.size += smaller.size;
    if (larger.type === 'pronoun') larger.type = smaller.type;
    for (const barred of smaller.barred) larger.barred.push(barred);
    const signatures = this.vetoes?.signatures;
    for (const witness of signatures ? smaller.witnesses : []) {
      const twin = larger.witnesses.find(({ first }) => signatures?.[first] === signatures?.[witness.first]);
      if (twin !== undefined) {
        twin.first = Math.min(twin.first, witness.first);
        twin.last = Math.max(twin.last, witness.last);
      } else if (larger.witnesses.push(witness) > MOST_WITNESSES) larger.witnesses.shift();
    }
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
      .map((mentions) => ({ type: this.groups[mentions[0]].type, mentions }))
      .filter(({ type }) => type !== 'pronoun');
  }

  private isVetoed(one: Group, other: Group): boolean {
    const { vetoes } = this;
    if (vetoes === null) return false;
    for (const x of one.witnesses) {
      for (const y of other.witnesses) {
        if (x.last > y.first && vetoes.between(x.last, y.first) !== null) return true;
        if (y.last > x.first && vetoes.between(y.last, x.first) !== null) return true;
      }
    }
    return false;
  }

  private agreeInType(a: number, b: number): boolean {
    const one = this.groups[this.find(a)].type;
    const other = this.groups[this.find(b)].type;
    return one === other || (one === 'pronoun' && other !== 'person') || (other === 'pronoun' && one !== 'person');
  }

  private bar(a: number, b: number): void {
    this.groups[a].barred.push(b);
    this.groups[b].barred.push(a);
  }
}
