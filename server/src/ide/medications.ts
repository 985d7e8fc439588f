import { Phrases, wordSet } from '../facts/phrases';
import type { Analysis, Mention, Span } from '../types';
import { type Deed, DeedReader } from './medications-deeds';
import { findDrugMentions } from './medications-drugs';
import { findLists, findPhrase, type Lists, type Place } from './medications-lists';
import { isTaken, lastTurn, markDrug, type MedicationChange, type Statement } from './medications-marks';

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

const HISTORY_KINDS = wordSet('complaint present_illness past_history social_history');
const PLAN_KINDS = wordSet('instructions follow_up discharge_condition');
const OTHERS_CONTINUE = new Phrases(() => [
  [
    '{continue,resume} {all,} {of,} {his,her,your,the,} {other,} {home,usual,regular,other,previous} {medications,medicines,meds}',
    true,
  ],
  ['{other,home,usual,regular} {medications,medicines,meds} {are,were,remain,} {unchanged,as before,the same}', true],
]);

/** The patient's drugs, in the order of their first mentions. */
export function medicationRows(analysis: Analysis): MedicationRow[] {
  const named = findDrugMentions(analysis);
  if (named.size === 0) return [];
  const drugOf = withAnaphors(analysis, named);
  const reader = new DeedReader(analysis, drugOf);
  const lists = findLists(analysis, reader.words, new Set([...named.keys()].map((i) => analysis.mentions[i].sentence)));

  const byDrug = new Map<string, Statement[]>();
  for (const mention of analysis.mentions) {
    const drug = drugOf.get(mention.index);
    const statement = drug === undefined ? null : readStatement(mention, named.has(mention.index), reader, lists);
    if (drug === undefined || statement === null) continue;
    if (!byDrug.has(drug)) byDrug.set(drug, []);
    byDrug.get(drug)?.push(statement);
  }
  const allergens = new Set(
    analysis.mentions.filter(({ status }) => status === 'allergen').map(({ index }) => named.get(index)),
  );
  const othersContinue = findPhrase(analysis.note, reader.words, OTHERS_CONTINUE);
  return [...byDrug]
    .filter(([name, statements]) => statements.some((statement) => showsUse(statement, allergens.has(name))))
    .map(([name, statements]) => ({
      name,
      ...markDrug(statements, lists, othersContinue),
      admission: entriesAt('admission', statements),
      course: entriesAt('course', statements),
      discharge: entriesAt('discharge', statements),
    }));
}

/** Of a drug that is an allergen too, a bare mention tells of the reaction. */
function showsUse({ mention, stage, deeds }: Statement, isAllergen: boolean): boolean {
  if (stage === 'discharge' || (stage === 'admission' && mention.status === 'present')) return true;
  if (mention.status !== 'present' || deeds.some(({ kind }) => kind === 'planned')) return false;
  return !isAllergen || deeds.length > 0;
}

/** "It was stopped" and "the drip was held" speak of the drug of their chain. */
function withAnaphors({ chains }: Analysis, named: ReadonlyMap<number, string>): Map<number, string> {
  const drugOf = new Map(named);
  for (const { mentions } of chains) {
    let drug: string | undefined;
    for (const index of mentions) {
      drug = named.get(index) ?? drug;
      if (drug !== undefined) drugOf.set(index, drug);
    }
  }
  return drugOf;
}

/** Null where the mention says nothing of what the patient takes. */
function readStatement(mention: Mention, isNamed: boolean, reader: DeedReader, lists: Lists): Statement | null {
  const { status } = mention;
  const place = lists.places[mention.sentence];
  if (status === 'allergen' || status === 'other_person' || (status === 'hypothetical' && place.list === null))
    return null;
  const own = reader.deedsOf(mention, place.list !== null);
  const deeds = place.heading === null || lastTurn(own) !== undefined ? own : [place.heading, ...own];
  const isHistory = place.list === null && HISTORY_KINDS.has(place.kind ?? '');
  const statement = { mention, deeds, isHistory, stage: stageOf(place, deeds, isHistory, lists) };
  // "Do not take Advil" is worth showing, and "no heparin was given" is not.
  if (status === 'absent' && isTaken(statement)) return null;
  return isNamed || deeds.length > 0 ? statement : null;
}

function stageOf(place: Place, deeds: readonly Deed[], isHistory: boolean, lists: Lists): Statement['stage'] {
  if (place.list !== null) return place.list;
  const has = (...kinds: Deed['kind'][]): boolean => deeds.some(({ kind }) => kinds.includes(kind));
  if (isHistory) return has('home', 'takes') && lists.admission === null ? 'admission' : 'course';
  if (has('leaves on')) return 'discharge';
  const isPlan = PLAN_KINDS.has(place.kind ?? '') || (place.kind === 'assessment' && lists.discharge === null);
  const orders =
    has('held', 'stopped') || (lists.discharge === null && has('started', 'continued', 'changed', 'resumed'));
  return isPlan && orders ? 'discharge' : 'course';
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
