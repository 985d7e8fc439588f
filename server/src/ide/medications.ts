import { Phrases, wordSet } from '../facts/phrases';
import type { Analysis, Mention, Span } from '../types';
import { DeedReader } from './medications-deeds';
import { findDrugMentions } from './medications-drugs';
import { findLists, findPhrase, type Lists, type Place } from './medications-lists';
import { isTaken, lastTurn, markDrug, type MedicationChange, type Statement } from './medications-marks';
import { areOfOneClass, findClassMentions, withAnaphors } from './medications-references';
import { Story } from './medications-story';
import type { Deed } from './medications-verbs';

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

interface Readers {
  readonly reader: DeedReader;
  readonly lists: Lists;
  readonly story: Story;
}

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
  const lists = findLists(analysis);
  const named = findDrugMentions(analysis, lists);
  if (named.size === 0) return [];
  const drugOf = withAnaphors(analysis, named);
  const reader = new DeedReader(analysis, drugOf);

  const readers = { reader, lists, story: new Story(analysis, reader.words) };
  const classMentions = findClassMentions(analysis, named);

  const byDrug = new Map<string, Statement[]>();
  let previous: string | undefined;
  for (const mention of analysis.mentions) {
    const [drug, members] = [drugOf.get(mention.index), classMentions.get(mention.index)];
    const statement = (drug ?? members) ? readStatement(mention, named.has(mention.index), readers) : null;
    if (statement === null) continue;
    if (members !== undefined && !isTaken(statement) && statement.stage === 'course' && !statement.isHistory) {
      for (const member of members) if (isInUse(byDrug.get(member))) byDrug.get(member)?.push(statement);
      continue;
    }
    if (drug === undefined) continue;
    if (previous !== undefined) endReplaced(byDrug.get(previous) ?? [], previous, statement, drug);
    previous = drug;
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

/** "It resisted meropenem, so we changed to colistin" ends the drug of like kind that was named just before. */
function endReplaced(statements: Statement[], old: string, { mention, deeds }: Statement, drug: string): void {
  const [last, change] = [statements.at(-1), deeds.find(({ isSwitch }) => isSwitch)];
  if (last?.stage !== 'course' || change === undefined || !isInUse(statements)) return;
  if (old !== drug && mention.sentence - last.mention.sentence <= 1 && areOfOneClass(old, drug))
    statements[statements.length - 1] = { ...last, deeds: [...last.deeds, { ...change, kind: 'stopped' }] };
}

/** "Off pressors" ends those that were running, and not those of the past. */
function isInUse(statements: readonly Statement[] | undefined): boolean {
  const last = statements?.at(-1);
  return last !== undefined && isTaken(last) && (!last.isHistory || last.stage === 'admission');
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

/** Null where the mention says nothing of what the patient takes. */
function readStatement(mention: Mention, isNamed: boolean, { reader, lists, story }: Readers): Statement | null {
  const { status } = mention;
  const place = lists.places[mention.sentence];
  if (status === 'allergen' || status === 'other_person' || (status === 'hypothetical' && place.list === null))
    return null;
  if (story.isMothers(mention)) return null;
  const told = reader.deedsOf(mention, place.list !== null);
  const isBare = isNamed && place.list === null && told.every(({ kind }) => kind === 'takes');
  const own = isBare ? [...told, ...story.impliedGiving(mention)] : told;
  const deeds =
    place.heading === null || lastTurn(own) !== undefined ? own : [reader.refine(place.heading, mention), ...own];
  const isHistory = place.list === null && story.isBeforeStay(mention, deeds);
  const statement = { mention, deeds, isHistory, stage: stageOf(place, deeds, isHistory, lists) };
  // "Do not take Advil" is worth showing, and "no heparin was given" is not.
  if (status === 'absent' && isTaken(statement)) return null;
  // Advice that only names a drug, as "Tylenol is fine for pain" does, tells of no use.
  const isAside = place.list === null && PLAN_KINDS.has(place.kind ?? '') && mention.attributes.dose === undefined;
  return (isNamed && !isAside) || deeds.length > 0 ? statement : null;
}

function stageOf(place: Place, deeds: readonly Deed[], isHistory: boolean, lists: Lists): Statement['stage'] {
  if (place.list === 'discharge' && deeds.length > 0 && deeds.every(({ isPast }) => isPast)) return 'course';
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
