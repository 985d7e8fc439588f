import cuesTable from '../../data/cues.tsv';
import terminatorsTable from '../../data/terminators.tsv';
import { readTable, splitList } from '../text/table';
import type { ConceptType, Status } from '../types';
import { Phrases } from './phrases';

/** A row of `cues.tsv`; docs/status.md explains its columns. */
export interface Cue {
  /** `present` marks a phrase that only looks like a cue: "no change in". */
  readonly status: Status;
  readonly direction: 'forward' | 'backward' | 'within' | 'subject';
  readonly scope: 'mention' | 'alternatives' | 'list' | 'clause';
  /** How many other words may stand between the cue and its first mention. */
  readonly reach: number;
  readonly types: readonly ConceptType[];
  /** If any, one of these must lead to the first mention: "call us at once *for* fever". */
  readonly through: readonly string[];
}

/** A row of `terminators.tsv`. */
export interface Terminator {
  readonly statuses: readonly Status[];
  /** A phrase that `extends` a scope does the opposite of ending it: "no symptoms, such as". */
  readonly effect: 'ends' | 'ends after a mention' | 'ends after a separator' | 'extends';
}

/** All that a phrase does. */
export interface Signal {
  readonly cues: readonly Cue[];
  readonly terminators: readonly Terminator[];
}

export const SIGNALS = new Phrases<Signal>(readSignals, (first, second) => ({
  cues: [...first.cues, ...second.cues],
  terminators: [...first.terminators, ...second.terminators],
}));

/** Cues that stand within the mention itself: "afebrile". */
export const INNER_CUES = new Phrases<Cue>(() => readCues().filter(([, cue]) => cue.direction === 'within'));

function* readSignals(): Iterable<[string, Signal]> {
  for (const [phrase, cue] of readCues()) {
    if (cue.direction !== 'within') yield [phrase, { cues: [cue], terminators: [] }];
  }
  for (const row of readTable<'statuses' | 'effect' | 'phrases'>(terminatorsTable)) {
    const terminator = { statuses: splitList(row.statuses), effect: row.effect } as Terminator;
    for (const phrase of splitList(row.phrases)) yield [phrase, { cues: [], terminators: [terminator] }];
  }
}

function readCues(): [string, Cue][] {
  return readTable<keyof Cue | 'phrases'>(cuesTable).flatMap((row) => {
    const { status, direction, scope } = row;
    const cue = {
      status,
      direction,
      scope,
      reach: Number(row.reach),
      types: splitList(row.types),
      through: splitList(row.through),
    } as Cue;
    return splitList(row.phrases).map((phrase): [string, Cue] => [phrase, cue]);
  });
}
