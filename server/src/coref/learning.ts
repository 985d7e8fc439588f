import { FeatureIndex, type FeatureKey } from '../logic/feature-index';
import { Ranker } from '../logic/ranker';
import { type Lesson, trainRanker, untrainedTable } from '../logic/ranker-learning';
import { learnWeights, type Observation } from '../logic/weight-learning';
import { Pace } from '../pace';
import { overlaps } from '../text/positions';
import { SentenceCache } from '../text/sentence-cache';
import type { Analysis, LabelledNote, Mention } from '../types';
import { groundings, writtenWeight } from './by-markov-logic';
import { linkByRules } from './by-rules';
import { Chains } from './chains';
import { Features, readsAlike } from './features';
import { proposePairs } from './pairs';
import type { Linker } from './resolve';
import { Scene } from './scene';
import { Vetoes } from './vetoes';
import type { Weights } from './weights';

/** Two narrow networks that err in different places vote better than one wide one. */
const NETWORK_SEEDS = [1, 2];
const NETWORK_WIDTH = 32;
const NETWORK_SCHEDULE = { epochs: 4, rate: 0.06, dropout: 0.3 };
const MAXENT_SCHEDULE = { epochs: 3, rate: 0.1, dropout: 0.1 };
/** A rarer feature teaches little, and might carry a name from the notes into the weights. */
const FEWEST_NOTES = 5;
const RESERVED_ROWS = [['output'], ['none']];

/** Gathers lessons from labelled notes, and then learns all the weights. */
export class Learning {
  static readonly EPOCHS = NETWORK_SEEDS.length * NETWORK_SCHEDULE.epochs + MAXENT_SCHEDULE.epochs;
  private readonly features: Vocabulary;
  private readonly formulas: Vocabulary;
  private readonly lessons: Lesson[] = [];
  private readonly observations: Observation[] = [];
  private readonly writtenWeights: number[] = [];
  links = 0;

  /** With `start`, learning goes on from those weights, so that a few notes adapt them. */
  constructor(
    private readonly linker: Pick<Linker, 'rules' | 'lexicon'>,
    private readonly start: Weights | null,
  ) {
    this.features = new Vocabulary(start?.features.keys ?? RESERVED_ROWS);
    this.formulas = new Vocabulary(start?.formulas.index.keys ?? []);
  }

  /** `mentions` are the gold ones or the tagger's, with their statuses and attributes. */
  async add(gold: LabelledNote, { note, mentions }: Pick<Analysis, 'note' | 'mentions'>): Promise<void> {
    const { rules, lexicon } = this.linker;
    const [cache, pace] = [new SentenceCache(), new Pace()];
    const scene = await Scene.of(note, mentions, lexicon, cache, pace);
    const vetoes = new Vetoes(scene, rules.vetoes, cache);
    const pairs = await proposePairs(scene, rules, vetoes, pace);
    const features = new Features(
      scene,
      pairs,
      linkByRules(pairs, rules.links.all, new Chains(mentions, vetoes, [])),
      this.features.index,
    );
    const taken = (count: number): Int32Array => this.features.keep(features.found.slice(0, count), gold);
    const asEarlier = mentions.map(({ index }) => taken(features.ofMention(index, 'earlier')));
    const chainOf = goldChains(gold, mentions);
    let grounded: number[] = [];
    const ground = groundings(scene, rules.weighted, this.formulas.index, (rule, feature) => {
      grounded.push(feature);
      this.writtenWeights[feature] = writtenWeight(rule);
    });

    pairs.forEach((own, later) => {
      const open = own.filter(({ veto }) => veto === null);
      if (open.length === 0) return;
      const right = open.map(({ earlier }) => chainOf[later] >= 0 && chainOf[later] === chainOf[earlier]);
      let alikeBetween = 0;
      const options = open.map((pair, k) => {
        const shared = taken(features.ofPair(pair, alikeBetween));
        alikeBetween += readsAlike(pair);
        grounded = [];
        ground(pair);
        this.observations.push({ features: this.formulas.keep(Int32Array.from(grounded), gold), holds: right[k] });
        return { own: asEarlier[pair.earlier], shared };
      });
      this.lessons.push({ own: taken(features.ofMention(later, 'later')), options, right });
      this.links += Number(right.includes(true));
    });
  }

  finish(onEpoch: () => void): Weights {
    const [features, formulas] = [this.features.prune(), this.formulas.prune()];
    const lessons = this.lessons.map(({ own, options, right }) => ({
      own: features.renumber(own),
      options: options.map((option) => ({
        own: features.renumber(option.own),
        shared: features.renumber(option.shared),
      })),
      right,
    }));
    const begun = (width: number, from: Ranker | undefined, seed: number): Ranker => {
      const table = untrainedTable(features.index.keys.length, width, seed);
      if (from !== undefined) table.fill(0).set(from.table);
      return new Ranker(width, table);
    };
    const { start } = this;
    const observations = this.observations.map(({ features, holds }) => ({
      features: formulas.renumber(features),
      holds,
    }));
    const initial = formulas.kept.map((old) => start?.formulas.weights[old] ?? this.writtenWeights[old]);
    return {
      features: features.index,
      maxent: trainRanker(begun(1, start?.maxent, 1), lessons, MAXENT_SCHEDULE, onEpoch),
      networks: NETWORK_SEEDS.map((seed, k) => {
        const from = start?.networks[k];
        return trainRanker(
          begun(from?.width ?? NETWORK_WIDTH, from, seed),
          lessons,
          { ...NETWORK_SCHEDULE, seed },
          onEpoch,
        );
      }),
      formulas: { index: formulas.index, weights: learnWeights(observations, initial) },
    };
  }
}

/** A growing index of features that counts the notes in which each occurs. */
class Vocabulary {
  readonly index: FeatureIndex;
  private readonly notes: number[];
  private readonly lastSeenIn: LabelledNote[] = [];

  constructor(known: readonly FeatureKey[]) {
    this.index = new FeatureIndex(known, { grows: true });
    this.notes = known.map(() => Infinity);
  }

  keep(features: Int32Array, note: LabelledNote): Int32Array {
    for (const feature of features) {
      if (this.lastSeenIn[feature] !== note) this.notes[feature] = (this.notes[feature] ?? 0) + 1;
      this.lastSeenIn[feature] = note;
    }
    return features;
  }

  prune(): { index: FeatureIndex; kept: number[]; renumber: (features: Int32Array) => Int32Array } {
    const kept = this.index.keys.flatMap((_, feature) => (this.notes[feature] >= FEWEST_NOTES ? [feature] : []));
    const numbers = new Int32Array(this.index.keys.length).fill(-1);
    kept.forEach((feature, number) => (numbers[feature] = number));
    const renumber = (features: Int32Array): Int32Array =>
      features.map((feature) => numbers[feature]).filter((number) => number >= 0);
    return { index: new FeatureIndex(kept.map((feature) => this.index.keys[feature])), kept, renumber };
  }
}

/** For each mention, the gold chain of the gold mention that it is, or else overlaps; -1 for none. */
function goldChains(gold: LabelledNote, mentions: readonly Mention[]): number[] {
  const chained = gold.chains.flatMap((chain, id) => chain.map((index) => ({ ...gold.mentions[index], id })));
  const exact = new Map(gold.mentions.map(({ start, end }) => [`${start} ${end}`, -1]));
  for (const { start, end, id } of chained) exact.set(`${start} ${end}`, id);
  return mentions.map(
    (mention) =>
      exact.get(`${mention.start} ${mention.end}`) ??
      chained.find((other) => other.type === mention.type && overlaps(other, mention))?.id ??
      -1,
  );
}
