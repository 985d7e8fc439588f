import type { Analysis, FilteredPair, Mention } from '../types';
import { referentType } from './lookup';
import { difference, lineOf, oneLine } from './wording';

/** The other reasons are mostly repeated tests, which would flood the list. */
const USUAL_REASONS = new Set(['dose', 'side', 'site']);

export interface NoteDiagnostic {
  readonly mention: Mention;
  readonly message: string;
  readonly reason: string;
  readonly other: Mention;
  /** What to say beside the link to `other`. */
  readonly otherMessage: string;
}

export function diagnosedPairs({ filtered }: Analysis, allReasons: boolean): FilteredPair[] {
  return filtered.filter(({ reason, dismissed }) => !dismissed && (allReasons || USUAL_REASONS.has(reason)));
}

export function diagnostics(analysis: Analysis, allReasons: boolean): NoteDiagnostic[] {
  return diagnosedPairs(analysis, allReasons).map((pair) => {
    const [mention, other] = [analysis.mentions[pair.mention], analysis.mentions[pair.other]];
    return {
      mention,
      message: `Not the same ${referentType(analysis, mention)} as ${lineOf(analysis, other)}: ${difference(pair)}`,
      reason: pair.reason,
      other,
      otherMessage: oneLine(other.text) + (pair.values === null ? '' : `: ${oneLine(pair.values.there)}`),
    };
  });
}
