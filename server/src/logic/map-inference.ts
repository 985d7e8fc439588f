import type { Pace } from '../pace';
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
 * searched. Small components are solved exactly, and large ones by a bounded greedy search. Sets that `partition`
 * holds already stay whole.
 */
export async function inferPartition(
  size: number,
  edges: readonly Edge[],
  partition: Partition,
  pace: Pace,
): Promise<void> {
  const components = new DisjointSets(size);
  for (let member = 0; member < size; member++) components.unite(member, partition.find(member));
  for (const { a, b, weight } of edges) if (weight > 0) components.unite(a, b);
  const groups = components.groups();
  const edgesOf = new Map<number, Edge[]>(groups.map((members) => [members[0], []]));
  for (const edge of edges) {
    const root = components.find(edge.a);
    const isOpen = partition.find(edge.a) !== partition.find(edge.b);
    if (isOpen && root === components.find(edge.b)) edgesOf.get(root)?.push(edge);
  }
  for (const members of groups) {
    const own = edgesOf.get(members[0]) ?? [];
    if (members.length <= LARGEST_EXACT_COMPONENT) solveExactly(members, own, partition);
    else await searchGreedily(own, partition, pace);
    if (pace.due()) await pace.rest();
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
  const given = members.map((member) => members.findIndex((other) => partition.find(other) === partition.find(member)));
  const setOf = [...given];
  let best = { score: 0, setOf: given };
  const place = (k: number, score: number): void => {
    if (score + stillToGain[k] <= best.score) return;
    if (k === size) {
      best = { score, setOf: [...setOf] };
      return;
    }
    for (let set = 0; set <= k; set++) {
      if (given[k] < k ? set !== setOf[given[k]] : set < k && setOf[set] !== set) continue;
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
async function searchGreedily(edges: readonly Edge[], partition: Partition, pace: Pace): Promise<void> {
  const touching = new Map<number, Edge[]>();
  const file = (set: number, edge: Edge): void => {
    if (touching.get(set)?.push(edge) === undefined) touching.set(set, [edge]);
  };
  for (const edge of edges) {
    file(partition.find(edge.a), edge);
    file(partition.find(edge.b), edge);
  }
  const uniteAtGain = (a: number, b: number): boolean => {
    const [one, other] = [partition.find(a), partition.find(b)];
    let [few, many] = [touching.get(one) ?? [], touching.get(other) ?? []];
    if (few.length > many.length) [few, many] = [many, few];
    let gain = 0;
    for (const edge of few) {
      const [x, y] = [partition.find(edge.a), partition.find(edge.b)];
      if ((x === one && y === other) || (x === other && y === one)) gain += edge.weight;
    }
    if (gain <= 0 || !partition.mayUnite(a, b)) return false;
    partition.unite(a, b);
    for (const edge of few) many.push(edge);
    touching.set(partition.find(a), many);
    return true;
  };

  const gainful = edges.filter(({ weight }) => weight > 0).sort((x, y) => y.weight - x.weight);
  for (let pass = 0, united = true; pass < MOST_PASSES && united; pass++) {
    united = false;
    const refused = new Set<string>();
    for (const { a, b } of gainful) {
      if (partition.find(a) === partition.find(b)) continue;
      const sets = `${partition.find(a)} ${partition.find(b)}`;
      if (refused.has(sets)) continue;
      if (uniteAtGain(a, b)) united = true;
      else refused.add(sets);
      if (pace.due()) await pace.rest();
    }
  }
}
