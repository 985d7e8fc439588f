import type { Analysis, Span } from '../types';

export type MedicationChange = 'new' | 'changed' | 'unchanged' | 'held' | 'stopped' | 'not_listed';

/** One thing that the note says of a drug. Dose, route and frequency are as written. */
export interface MedicationEntry {
  /** An index into `Analysis.mentions`. */
  readonly mention: number;
  readonly dose?: string;
  readonly route?: string;
  readonly frequency?: string;
  readonly action?: 'held' | 'stopped' | 'started' | 'resumed';
}

export interface MedicationRow {
  readonly name: string;
  /** Null where the note does not say. */
  readonly change: MedicationChange | null;
  /** The words that justify the mark. */
  readonly evidence: Span | null;
  readonly admission: readonly MedicationEntry[];
  readonly course: readonly MedicationEntry[];
  readonly discharge: readonly MedicationEntry[];
}

/** The patient's drugs, in the order of their first mentions. */
export function medicationRows(analysis: Analysis): MedicationRow[] {
  return analysis.mentions
    .filter((mention) => mention.type === 'treatment' && mention.status === 'present' && mention.attributes.dose)
    .map(({ text, index }) => ({
      name: text,
      change: null,
      evidence: null,
      admission: [],
      course: [{ mention: index }],
      discharge: [],
    }));
}
