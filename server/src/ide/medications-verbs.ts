import verbsTable from '../../data/medication-verbs.tsv';
import { Phrases } from '../facts/phrases';
import { readTable, splitList } from '../text/table';
import type { Span } from '../types';

/** What the note says was done with a drug. */
export type DeedKind =
  | 'started'
  | 'given'
  | 'stopped'
  | 'held'
  | 'resumed'
  | 'continued'
  | 'changed'
  | 'home'
  | 'takes'
  | 'planned'
  | 'leaves on';

export interface Deed extends Span {
  readonly kind: DeedKind;
  /** "Do not take aspirin" stops the drug, but does not say that it was ever taken. */
  readonly isWarning?: boolean;
  /** "Switched to colistin" starts a drug, and ends another that it may not name. */
  readonly isSwitch?: boolean;
  /** "Was given" and "was completed" are over, even in a list. */
  readonly isPast?: boolean;
  /** "As before" says, as "continue" does not, that the drug was taken at home. */
  readonly isFromHome?: boolean;
  /** No verb tells of it. */
  readonly isImplied?: boolean;
}

export type Verb = DeedKind | 'forbidden' | 'switched' | 'finished' | 'unchanged' | 'replaced' | 'replaces' | 'none';

/** The verbs of the table that are shades of another deed. */
const SHADES: Partial<Record<Verb, Omit<Deed, keyof Span>>> = {
  forbidden: { kind: 'stopped', isWarning: true },
  switched: { kind: 'started', isSwitch: true },
  finished: { kind: 'given', isPast: true },
  unchanged: { kind: 'continued', isFromHome: true },
};

export function deedOf(verb: Verb, { start, end }: Span): Deed {
  return { kind: verb as DeedKind, ...SHADES[verb], start, end };
}

const verbs = (position: string): Phrases<Verb> =>
  new Phrases(() =>
    readTable<'deed' | 'position' | 'phrases'>(verbsTable)
      .filter((row) => row.position === position)
      .flatMap((row) => splitList(row.phrases).map((phrase) => [phrase, row.deed as Verb] as const)),
  );
export const VERBS_BEFORE = verbs('before');
export const VERBS_AFTER = verbs('after');
