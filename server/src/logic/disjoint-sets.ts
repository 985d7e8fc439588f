export class DisjointSets {
  private readonly parents: Int32Array;

  constructor(size: number) {
    this.parents = new Int32Array(size);
    for (let i = 0; i < size; i++) this.parents[i] = i;
  }

  /** A set is named by its smallest member. */
  find(member: number): number {
    const { parents } = this;
    while (parents[member] !== member) member = parents[member] = parents[parents[member]];
    return member;
  }

  /** False when the two were in one set already. */
  unite(a: number, b: number): boolean {
    const first = this.find(a);
    const second = this.find(b);
    this.parents[Math.max(first, second)] = Math.min(first, second);
    return first !== second;
  }

  /** The sets of two or more, each in order, in the order of their first members. */
  groups(): number[][] {
    const groups = new Array<number[] | undefined>(this.parents.length);
    for (let member = 0; member < groups.length; member++) {
      const root = this.find(member);
      if (root !== member) (groups[root] ??= [root]).push(member);
    }
    return groups.filter((group) => group !== undefined);
  }
}
