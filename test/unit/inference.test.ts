import { describe, expect, test } from 'vitest';
import { linkByVote } from '../../server/src/coref/ensemble';
import { DisjointSets } from '../../server/src/logic/disjoint-sets';
import { type Edge, inferPartition, LARGEST_EXACT_COMPONENT } from '../../server/src/logic/map-inference';
import { seededRandom } from '../../server/src/logic/random';
import { NONE_ROW, Ranker } from '../../server/src/logic/ranker';
import { trainRanker, untrainedTable } from '../../server/src/logic/ranker-learning';
import { learnWeights } from '../../server/src/logic/weight-learning';
import { Pace } from '../../server/src/pace';

type Pairs = readonly (readonly number[])[];

class Sets extends DisjointSets {
  constructor(
    size: number,
    private readonly apart: Pairs = [],
  ) {
    super(size);
  }

  mayUnite(a: number, b: number) {
    const sets = [this.find(a), this.find(b)];
    return !this.apart.some(([x, y]) => sets.includes(this.find(x)) && sets.includes(this.find(y)));
  }
}

const range = (length: number) => Array.from({ length }, (_, k) => k);
const pairsOf = (size: number) => range(size).flatMap((a) => range(a).map((b) => [a, b]));
const scoreOf = (setOf: number[], edges: Edge[]) =>
  edges.reduce((sum, { a, b, weight }) => (setOf[a] === setOf[b] ? sum + weight : sum), 0);

describe('MAP inference', () => {
  const partitionsOf = (size: number): number[][] =>
    size === 0 ? [[]] : partitionsOf(size - 1).flatMap((p) => range(Math.max(-1, ...p) + 2).map((set) => [...p, set]));

  async function solveRandom(size: number, seed: number) {
    const random = seededRandom(seed * 7919);
    const edges = pairsOf(size).flatMap(([a, b]) => (random() < 0.6 ? { a, b, weight: random() * 4 - 1.8 } : []));
    const together = random() < 0.5 ? [[size - 1, Math.floor(random() * (size - 1))]] : [];
    const apart = pairsOf(size).filter((pair) => random() < 0.15 && String(pair) !== String(together));
    const sets = new Sets(size, apart);
    for (const [a, b] of together) sets.unite(a, b);
    await inferPartition(size, edges, sets, new Pace());
    const isAllowed = (setOf: number[]) =>
      apart.every(([a, b]) => setOf[a] !== setOf[b]) && together.every(([a, b]) => setOf[a] === setOf[b]);
    return { edges, isAllowed, setOf: range(size).map((member) => sets.find(member)) };
  }

  test.each([2, 4, 5, LARGEST_EXACT_COMPONENT])(
    'equals brute force on %i things under hard constraints',
    async (size) => {
      const partitions = partitionsOf(size);
      for (let seed = 1; seed <= 60; seed++) {
        const { edges, isAllowed, setOf } = await solveRandom(size, seed);
        expect(isAllowed(setOf)).toBe(true);
        expect(scoreOf(setOf, edges)).toBeCloseTo(
          Math.max(...partitions.filter(isAllowed).map((p) => scoreOf(p, edges))),
          9,
        );
      }
    },
  );

  test('the greedy search keeps the constraints, and gains', async () => {
    for (let seed = 1; seed <= 10; seed++) {
      const { edges, isAllowed, setOf } = await solveRandom(30, seed);
      expect(isAllowed(setOf)).toBe(true);
      expect(scoreOf(setOf, edges)).toBeGreaterThan(0);
    }
  });

  test('the greedy search finds planted sets, though misleading edges join them', async () => {
    const weightOf = (a: number, b: number) => (a % 3 === b % 3 ? 1 : a === b + 1 ? 0.5 : -0.5);
    const sets = new Sets(30);
    await inferPartition(
      30,
      pairsOf(30).map(([a, b]) => ({ a, b, weight: weightOf(a, b) })),
      sets,
      new Pace(),
    );
    expect(sets.groups()).toEqual(range(3).map((set) => range(30).filter((member) => member % 3 === set)));
  });
});

describe('the vote', () => {
  async function vote(systems: string[], { votes = [1, 1, 1], apart = [] as Pairs } = {}) {
    const voters = systems.map((system, v) => {
      const chains = system.split(' ').map((chain) => [...chain].map((letter) => 'abcdef'.indexOf(letter)));
      const sets = new DisjointSets(6);
      const merges = chains.flatMap((chain) => chain.slice(1).map((later, k) => [later, chain[k]] as const));
      for (const [later, earlier] of merges) sets.unite(later, earlier);
      return { votes: votes[v], merges, find: (mention: number) => sets.find(mention) };
    });
    const result = new Sets(6, apart);
    await linkByVote(6, voters, result, new Pace());
    return result.groups().map((chain) => chain.map((mention) => 'abcdef'[mention]).join(''));
  }

  // The printed third system has `a` in two chains, which no partition can: these are its two readings that keep {a, b, d, f}.
  test.each(['abdf', 'abdfe'])("gives the supplement's answer, with %s as its third system", async (third) => {
    expect(await vote(['abc def', 'abcd ef', third])).toEqual(['abc', 'def']);
  });

  test('a minority loses, unless its votes weigh more', async () => {
    expect(await vote(['ab cd', 'cd', 'cd'])).toEqual(['cd']);
    expect(await vote(['ab cd', 'cd', 'cd'], { votes: [3, 1, 1] })).toEqual(['ab', 'cd']);
  });

  test('a veto outranks even a unanimous vote', async () => {
    expect(await vote(['abc', 'abc', 'abc'], { apart: [[0, 2]] })).toEqual(['ab']);
  });
});

describe('learning finds a planted signal, and the same weights every time', () => {
  test('of formulas', () => {
    const random = seededRandom(5);
    const planted = [2, -2, 0];
    const observations = range(4000).map(() => {
      const features = range(3).filter(() => random() < 0.5);
      const score = features.reduce((sum, feature) => sum + planted[feature], 0);
      return { features: Int32Array.from(features), holds: random() < 1 / (1 + Math.exp(-score)) };
    });
    const weights = learnWeights(observations, [0, 0, 0, 1.5]);
    [...planted, 1.5].forEach((weight, k) => expect(weights[k]).toBeCloseTo(weight, 0));
    expect(learnWeights(observations, [0, 0, 0, 1.5])).toEqual(weights);
  });

  const [CHOOSER, OPTION, ROWS] = [2, 4, 6];

  /** The option that a trained ranker picks for each kind of chooser. */
  function picks(width: number, rightFor: (chooser: number) => number) {
    const options = range(2).map((kind) => ({ own: Int32Array.of(OPTION + kind), shared: Int32Array.of() }));
    const lessons = range(200).map((k) => ({
      own: Int32Array.of(CHOOSER + (k % 2)),
      options,
      right: range(2).map((kind) => kind === rightFor(k % 2)),
    }));
    const train = () =>
      trainRanker(
        new Ranker(width, untrainedTable(ROWS, width, 1)),
        lessons,
        { epochs: 6, rate: 0.1, dropout: 0 },
        () => {},
      );
    const ranker = train();
    expect(train().table).toEqual(ranker.table);
    const score = (...rows: number[]) => {
      const sums = new Float32Array(ranker.width);
      ranker.add(Int32Array.from(rows), 0, rows.length, sums, 0);
      return ranker.output(sums, 0);
    };
    return [CHOOSER, CHOOSER + 1].map((chooser) => {
      const none = width === 1 ? score(NONE_ROW) : score(chooser, NONE_ROW);
      const scores = [none, score(chooser, OPTION), score(chooser, OPTION + 1)];
      return scores.indexOf(Math.max(...scores)) - 1;
    });
  }

  test('the linear ranker learns which option is right, and when none is', () => {
    expect(picks(1, (chooser) => (chooser === 0 ? 1 : -1))).toEqual([1, -1]);
  });

  test('the network learns an agreement between chooser and option, which no linear model can', () => {
    expect(picks(16, (chooser) => chooser)).toEqual([0, 1]);
  });
});
