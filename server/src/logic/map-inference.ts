import { DisjointSets } from './disjoint-sets';

/** What is gained when two things are put in one set. */
export interface Edge {
  readonly a: number;
  readonly b: number;
  readonly weight: number;
}

/** The sets being built, which know the hard constraints. */
export interface Partition {
  find(member: number): number;
  /** Whether the sets that hold these two may become one. */
  mayUnite(a: number, b: number): boolean;
  unite(a: number, b: number): void;
}

export const LARGEST_EXACT_COMPONENT = 7;
const MOST_PASSES = 4;

/**
 * Finds the partition whose sets hold the most weight. Transitivity is never grounded, since only partitions are
 * searched. Small components are solved exactly, and large ones by a bounded greedy search.
 */
export function inferPartition(size: number, edges: readonly Edge[], partition: Partition): void {
  const components = new DisjointSets(size);
  for (const { a, b, weight } of edges) if (weight > 0) components.unite(a, b);
  const edgesOf = new Map<number, Edge[]>(components.groups().map((members) => [members[0], []]));
  for (const edge of edges) {
    const root = components.find(edge.a);
    if (root === components.find(edge.b)) edgesOf.get(root)?.push(edge);
  }
  for (const members of components.groups()) {
    const own = edgesOf.get(members[0]) ?? [];
    if (members.length <= LARGEST_EXACT_COMPONENT) solveExactly(members, own, partition);
    else searchGreedily(own, partition);
  }
}

/** Branch and bound: each member in turn joins an earlier set or opens a new one. */
function solveExactly(members: readonly number[], edges: readonly Edge[], partition: Partition): void {
  const size = members.length;
  const weights = new Array<number>(size * size).fill(0);
  const stillToGain = new Array<number>(size + 1).fill(0);
  for (const { a, b, weight } of edges) {
    const [earlier, later] = [members.indexOf(Math.min(a, b)), members.indexOf(Math.max(a, b))];
    weights[later * size + earlier] += weight;
    for (let k = 0; k <= later; k++) stillToGain[k] += Math.max(0, weight);
  }
  for (let later = 1; later < size; later++) {
    for (let earlier = 0; earlier < later; earlier++) {
      if (!partition.mayUnite(members[later], members[earlier])) weights[later * size + earlier] = -Infinity;
    }
  }
  const setOf = members.map((_, k) => k);
  let best = { score: 0, setOf: [...setOf] };
  const place = (k: number, score: number): void => {
    if (score + stillToGain[k] <= best.score) return;
    if (k === size) {
      best = { score, setOf: [...setOf] };
      return;
    }
    for (let set = 0; set <= k; set++) {
      if (set < k && setOf[set] !== set) continue;
      let gain = 0;
      for (let other = set; other < k; other++) if (setOf[other] === set) gain += weights[k * size + other];
      setOf[k] = set;
      place(k + 1, score + gain);
    }
  };
  place(0, 0);
  best.setOf.forEach((set, k) => {
    if (set !== k && partition.mayUnite(members[k], members[set])) partition.unite(members[k], members[set]);
  });
}

/** Goes through the edges, strongest first, and unites two sets when all the edges between them sum to a gain. */
function searchGreedily(edges: readonly Edge[], partition: Partition): void {
  const touching = new Map<number, Edge[]>();
  for (const edge of edges) {
    for (const set of [partition.find(edge.a), partition.find(edge.b)]) {
      if (touching.get(set)?.push(edge) === undefined) touching.set(set, [edge]);
    }
  }
  let open = edges.filter(({ weight }) => weight > 0).sort((x, y) => y.weight - x.weight);
  for (let pass = 0, united = true; pass < MOST_PASSES && united; pass++) {
    united = false;
    const refused = new Set<string>();
    open = open.filter(({ a, b }) => {
      const [one, other] = [partition.find(a), partition.find(b)];
      if (one === other) return false;
      if (refused.size > 0 && refused.has(`${one} ${other}`)) return true;
      let [few, many] = [touching.get(one) ?? [], touching.get(other) ?? []];
      if (few.length > many.length) [few, many] = [many, few];
      let gain = 0;
      for (const edge of few) {
        const [x, y] = [partition.find(edge.a), partition.find(edge.b)];
        if ((x === one && y === other) || (x === other && y === one)) gain += edge.weight;
      }
      if (gain <= 0 || !partition.mayUnite(a, b)) return Boolean(refused.add(`${one} ${other}`));
      partition.unite(a, b);
      for (const edge of few) many.push(edge);
      touching.set(partition.find(a), many);
      united = true;
      return false;
    });
  }
}
