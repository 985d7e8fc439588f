import { Phrases } from '../facts/phrases';
import type { Analysis, Span } from '../types';
import { findDrugMentions } from './medications-drugs';
import { findLists, findPhrase } from './medications-lists';
import { firstDeed, lastTurn, markDrug, type MedicationChange, type Statement } from './medications-marks';
import { readStatements } from './medications-statements';

export type { MedicationChange };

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

const OTHERS_CONTINUE = new Phrases(() => [
  [
    '{continue,resume} {all,} {of,} {his,her,your,the,} {other,} {home,usual,regular,other,previous} {medications,medicines,meds}',
    true,
  ],
  ['{other,home,usual,regular} {medications,medicines,meds} {are,were,remain,} {unchanged,as before,the same}', true],
]);

/** The patient's drugs, in the order of their first mentions. */
export function medicationRows(analysis: Analysis): MedicationRow[] {
  const lists = findLists(analysis);
  const named = findDrugMentions(analysis, lists);
  if (named.size === 0) return [];
  const byDrug = readStatements(analysis, named, lists);
  const allergens = new Set(
    analysis.mentions.filter(({ status }) => status === 'allergen').map(({ index }) => named.get(index)),
  );
  const othersContinue = findPhrase(
    analysis.note,
    analysis.note.tokens.map(({ word }) => word),
    OTHERS_CONTINUE,
  );
  const discharge = lists.discharge ?? listInProse([...byDrug.values()]);
  return [...byDrug]
    .filter(([name, statements]) => statements.some((statement) => showsUse(statement, allergens.has(name))))
    .map(([name, statements]) => ({
      name,
      ...markDrug(statements, { ...lists, discharge }, othersContinue),
      admission: entriesAt('admission', statements),
      course: entriesAt('course', statements),
      discharge: entriesAt('discharge', statements),
    }));
}

/** The verb of "discharged on Coreg and Lasix", which stands for a list where the note has none. */
function listInProse(drugs: readonly (readonly Statement[])[]): Span | null {
  const verbs = drugs.flatMap(
    (statements) =>
      firstDeed(
        statements.filter(({ stage }) => stage === 'discharge'),
        'leaves on',
      ) ?? [],
  );
  return verbs.length > 1 ? verbs[0] : null;
}

/** Of a drug that is an allergen too, a bare mention tells of the reaction. */
function showsUse({ mention, stage, deeds }: Statement, isAllergen: boolean): boolean {
  const isPlanned = deeds.some(({ kind }) => kind === 'planned');
  const isWarning = deeds.every(({ kind, isWarning }) => kind === 'stopped' && isWarning === true);
  if (deeds.length > 0 && isWarning && !/^(?:his|her|your)\s/i.test(mention.text)) return false;
  if (stage === 'discharge') return !isPlanned || mention.attributes.dose !== undefined;
  if (mention.status !== 'present' || (isPlanned && stage === 'course')) return false;
  if (stage === 'admission') return true;
  return !isAllergen || deeds.some(({ kind, isImplied }) => kind !== 'takes' && !isImplied);
}

/** A bare name adds nothing to a stage that has an entry with more to say. */
function entriesAt(stage: Statement['stage'], statements: readonly Statement[]): MedicationEntry[] {
  const entries = statements.filter((statement) => statement.stage === stage).map(toEntry);
  const telling = entries.filter((entry) => Object.keys(entry).length > 1);
  return telling.length > 0 ? telling : entries.slice(0, 1);
}

function toEntry({ mention, deeds }: Statement): MedicationEntry {
  const { dose, route, frequency } = mention.attributes;
  const action = lastTurn(deeds)?.kind as MedicationEntry['action'];
  const written = (text: string): string => text.replace(/\s+/g, ' ');
  return {
    mention: mention.index,
    ...(dose && { dose: written(dose.text) }),
    ...(route && { route: written(route.text) }),
    ...(frequency && { frequency: written(frequency.text) }),
    ...(action && { action }),
  };
}
