import { CONCEPT_TYPES, type LabelledNote, MENTION_TYPES, type MentionType, type Status, STATUSES } from '../types';
import { bootstrap, type Interval } from './bootstrap';
import { type ChainScores, scoreChains } from './chain-measures';
import type { Found } from './comparison';
import { countNote, type NoteCounts, type Verdicts } from './note-counts';
import { recordOf, type Score, scoreOf, sum, sumTallies, type Tally } from './tally';

export interface CountedScore extends Score {
  readonly gold: number;
  readonly found: number;
}

/** The figures at the top are over problems, tests and treatments together. */
export interface SpanScores extends CountedScore {
  readonly interval: Interval | null;
  readonly types: Record<MentionType, CountedScore>;
}

export interface PairScores extends Verdicts {
  /** The share of the judged pairs that are right; null when none was judged. */
  readonly precision: number | null;
}

export interface Scores {
  readonly notes: number;
  readonly spans: { readonly exact: SpanScores; readonly overlap: SpanScores };
  /** Null when the gold gives no status for a problem that was found. */
  readonly status: {
    readonly problems: number;
    readonly accuracy: number;
    readonly interval: Interval | null;
    readonly statuses: Record<Status, CountedScore>;
  } | null;
  /** Its `mean` is the i2b2 measure. */
  readonly coreference: ChainScores & { readonly interval: Interval | null };
  /** Its `mean` is the concept score. */
  readonly concept: ChainScores & { readonly interval: Interval | null };
  readonly links: PairScores;
  readonly diagnostics: PairScores;
  readonly filtered: PairScores;
}

export function evaluate(pairs: readonly (readonly [gold: LabelledNote, found: Found])[]): Scores {
  return scoreNotes(pairs.map(([gold, found]) => countNote(gold, found)));
}

export function scoreNotes(notes: readonly NoteCounts[]): Scores {
  const chainScores = (which: 'coreference' | 'concept'): Scores['coreference'] => {
    const tallies = notes.map((note) => note[which]);
    return { ...scoreChains(tallies), interval: bootstrap(tallies, (sample) => scoreChains(sample).mean) };
  };
  return {
    notes: notes.length,
    spans: {
      exact: spanScores(notes.map(({ exact }) => exact)),
      overlap: spanScores(notes.map(({ overlap }) => overlap)),
    },
    status: statusScores(notes.map(({ statuses }) => statuses)),
    coreference: chainScores('coreference'),
    concept: chainScores('concept'),
    links: pairScores(notes.map(({ links }) => links)),
    diagnostics: pairScores(notes.map(({ diagnostics }) => diagnostics)),
    filtered: pairScores(notes.map(({ filtered }) => filtered)),
  };
}

function spanScores(notes: readonly Record<MentionType, Tally>[]): SpanScores {
  const concepts = notes.map((note) => sumTallies(CONCEPT_TYPES.map((type) => note[type])));
  return {
    ...countedScore(concepts),
    interval: bootstrap(concepts, (sample) => countedScore(sample).f1),
    types: recordOf(MENTION_TYPES, (type) => countedScore(notes.map((note) => note[type]))),
  };
}

function statusScores(notes: readonly Record<Status, Tally>[]): Scores['status'] {
  const problems = notes.map((note) => sumTallies(Object.values(note))).filter(({ gold }) => gold > 0);
  if (problems.length === 0) return null;
  const { gold, recall } = countedScore(problems);
  return {
    problems: gold,
    accuracy: recall,
    interval: bootstrap(problems, (sample) => countedScore(sample).recall),
    statuses: recordOf(STATUSES, (status) => countedScore(notes.map((note) => note[status]))),
  };
}

function pairScores(notes: readonly Verdicts[]): PairScores {
  const { right, wrong, unjudged } = recordOf(['right', 'wrong', 'unjudged'], (kind) =>
    sum(notes, (note) => note[kind]),
  );
  return { precision: right + wrong === 0 ? null : right / (right + wrong), right, wrong, unjudged };
}

function countedScore(tallies: readonly Tally[]): CountedScore {
  const total = sumTallies(tallies);
  return { ...scoreOf(total), gold: total.gold, found: total.found };
}
