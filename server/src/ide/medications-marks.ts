import { dosesConflict, routesConflict } from '../facts/conflicts';
import type { Attributes, Mention, Span } from '../types';
import type { Deed, DeedKind } from './medications-verbs';
import type { Lists } from './medications-lists';

export type MedicationChange = 'new' | 'changed' | 'unchanged' | 'held' | 'stopped' | 'not_listed';

/** What the note says of a drug in one place. */
export interface Statement {
  readonly mention: Mention;
  readonly stage: 'admission' | 'course' | 'discharge';
  /** It tells of the time before the stay, though not of what was taken on arrival. */
  readonly isHistory: boolean;
  readonly deeds: readonly Deed[];
}

export interface Mark {
  readonly change: MedicationChange | null;
  readonly evidence: Span | null;
}

const LABELS = new Set<DeedKind>(['started', 'changed', 'continued']);
const UNSAID: Mark = { change: null, evidence: null };
const TIMES_A_DAY = new Map([
  ...['daily', 'every morning', 'at midday', 'every evening', 'at bedtime', 'every 24 hours'].map(
    (name) => [name, 1] as const,
  ),
  ['twice daily', 2],
  ['every 12 hours', 2],
  ['three times daily', 3],
  ['every 8 hours', 3],
  ['with meals', 3],
  ['four times daily', 4],
  ['every 6 hours', 4],
]);

/** The last deed that starts or ends the taking of a drug. */
export function lastTurn(deeds: readonly Deed[]): Deed | undefined {
  return deeds.findLast(
    ({ kind }) => kind === 'held' || kind === 'stopped' || kind === 'started' || kind === 'resumed',
  );
}

export function isTaken({ deeds }: Statement): boolean {
  const kind = lastTurn(deeds)?.kind;
  return kind !== 'held' && kind !== 'stopped';
}

/** `othersContinue` are the words, if any, that keep all home drugs that the note does not name again. */
export function markDrug(statements: readonly Statement[], lists: Lists, othersContinue: Span | null): Mark {
  const leaving = statements.filter(({ stage }) => stage === 'discharge');
  const hold = leaving.map(({ deeds }) => lastTurn(deeds)).find((deed) => deed?.kind === 'held');
  if (hold !== undefined) return mark('held', hold);
  const taken = leaving.filter(isTaken);
  if (taken.length > 0) return markTaken(statements, taken, lists);

  const turn = lastTurn((leaving.length > 0 ? leaving : statements).flatMap(({ deeds }) => deeds));
  // A drip that was paused in the stay is not on hold at its end.
  const isOnHold =
    turn?.kind === 'held' && (leaving.length > 0 || lists.discharge === null || wasTakenBefore(statements, lists));
  if (turn !== undefined && (isOnHold || turn.kind === 'stopped')) return mark(isOnHold ? 'held' : 'stopped', turn);
  if (othersContinue !== null && homeStatements(statements).length > 0) {
    const change = firstDeed(statements, 'changed');
    return change === undefined ? mark('unchanged', othersContinue) : mark('changed', change);
  }
  return lists.discharge === null ? UNSAID : mark('not_listed', lists.discharge);
}

function markTaken(statements: readonly Statement[], taken: readonly Statement[], lists: Lists): Mark {
  const home = homeStatements(statements);
  const stay = statements.filter(({ stage, isHistory }) => stage !== 'admission' && !isHistory);
  const onArrival = home.filter(({ stage }) => stage === 'admission');
  const [before, after] = [
    mostDosed(onArrival.length > 0 ? onArrival : home.filter(({ stage }) => stage === 'course').slice(0, 1)),
    mostDosed(taken),
  ];
  const difference = before && after && differenceOf(before.attributes, after.attributes);
  if (difference) return mark('changed', difference);

  // What follows a name in a list outranks the heading above it.
  const label = taken.flatMap(({ deeds }) => deeds).findLast(({ kind }) => LABELS.has(kind));
  if (label?.kind === 'started' && onArrival.length === 0) return mark('new', label);
  const began = firstDeed(
    stay.filter((statement) => !isLastDoseRemark(statement)),
    'started',
    'given',
    'resumed',
    'continued',
    'held',
    'changed',
  );
  // In a summary without sections, "she had been on prednisone" can come before a dose given in the stay.
  const mayBeRegular = stay[0]?.deeds.length === 1 && stay[0].deeds[0].kind === 'takes';
  const beganHere = began?.kind === 'started' || (began?.kind === 'given' && !mayBeRegular);
  if (home.length === 0) {
    const earlier = statements.filter(({ isHistory }) => isHistory);
    const wasNeverRegular = earlier.every(({ deeds }) =>
      deeds.some(({ kind }) => kind === 'given' || kind === 'planned' || (kind === 'started' && began?.kind === kind)),
    );
    if (beganHere && wasNeverRegular) return mark('new', began);
    if (label === undefined && lists.admission !== null) return mark('new', beganHere ? began : lists.admission);
  }
  if (label?.kind === 'changed') return mark('changed', label);
  const dose = after?.attributes.dose;
  if (dose !== undefined && before?.attributes.dose !== undefined) return mark('unchanged', dose);
  if (label?.kind === 'continued') return mark('unchanged', label);
  const change = firstDeed(stay, 'changed');
  // "Celexa 40 was cut to 20" tells of an earlier dose, though not that it was the one at home.
  const earlierDose = stay[0]?.mention.attributes.dose;
  const wasOther = dose !== undefined && earlierDose !== undefined && dosesConflict(earlierDose.value, dose.value);
  if (change !== undefined)
    return home.length > 0 || (wasOther && stay[0].deeds.includes(change)) ? mark('changed', change) : UNSAID;
  const kept = firstDeed(stay, 'continued', 'resumed');
  if (kept !== undefined && !beganHere && (home.length > 0 || began === stay[0]?.deeds[0]))
    return mark('unchanged', kept);
  return onArrival.length > 0 && after !== undefined && before?.attributes.dose === dose
    ? mark('unchanged', after)
    : UNSAID;
}

/** "Last given at 8 am", in a list, does not say when the first dose was. */
function isLastDoseRemark({ stage, deeds, mention }: Statement): boolean {
  return stage === 'discharge' && deeds.every(({ kind, start }) => kind === 'given' && start > mention.start);
}

function wasTakenBefore(statements: readonly Statement[], lists: Lists): boolean {
  return homeStatements(statements).length > 0 || (lists.admission === null && !firstDeed(statements, 'given'));
}

/** A drug that enters the note as "his Lasix" was his before the stay. */
function homeStatements(statements: readonly Statement[]): Statement[] {
  return statements.filter(
    ({ mention, stage, deeds }, i) =>
      stage === 'admission' ||
      deeds.some(({ kind, isFromHome }) => kind === 'home' || isFromHome) ||
      (i === 0 &&
        stage === 'course' &&
        /^(?:his|her)\s/i.test(mention.text) &&
        !deeds.some(({ kind }) => kind === 'started')),
  );
}

function mostDosed(statements: readonly Statement[]): Mention | undefined {
  const mentions = statements.map(({ mention }) => mention);
  const dosed = mentions.filter(({ attributes }) => attributes.dose);
  return dosed.find(({ attributes }) => attributes.frequency) ?? dosed[0] ?? mentions[0];
}

function differenceOf(before: Attributes, after: Attributes): Span | undefined {
  if (before.dose && after.dose && dosesConflict(before.dose.value, after.dose.value)) return after.dose;
  if (before.frequency && after.frequency) {
    const [was, is] = [before.frequency, after.frequency].map(({ value }) => value.replace(/ ?as needed$/, ''));
    if (was !== '' && is !== '' && (TIMES_A_DAY.get(was) ?? was) !== (TIMES_A_DAY.get(is) ?? is))
      return after.frequency;
  }
  return before.route && after.route && routesConflict(before.route.value, after.route.value) ? after.route : undefined;
}

export function firstDeed(statements: readonly Statement[], ...kinds: DeedKind[]): Deed | undefined {
  return statements.flatMap(({ deeds }) => deeds).find(({ kind }) => kinds.includes(kind));
}

function mark(change: MedicationChange, { start, end }: Span): Mark {
  return { change, evidence: { start, end } };
}
