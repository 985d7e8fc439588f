import { wordSet } from '../facts/phrases';
import type { Analysis, Mention } from '../types';
import { DeedReader } from './medications-deeds';
import type { Lists } from './medications-lists';
import { isTaken, lastTurn, type Statement } from './medications-marks';
import { areOfOneClass, findClassMentions, withAnaphors } from './medications-references';
import { Story } from './medications-story';
import type { Deed } from './medications-verbs';

interface Readers {
  readonly reader: DeedReader;
  readonly lists: Lists;
  readonly story: Story;
}

const PLAN_KINDS = wordSet('instructions follow_up discharge_condition');

/** All that the note says of each drug, in text order. `named` has the drug of each mention that names one. */
export function readStatements(
  analysis: Analysis,
  named: ReadonlyMap<number, string>,
  lists: Lists,
): Map<string, Statement[]> {
  const drugOf = withAnaphors(analysis, named);
  const classMentions = findClassMentions(analysis, named);
  const reader = new DeedReader(analysis, drugOf);
  const readers = { reader, lists, story: new Story(analysis, reader.words) };
  const byDrug = new Map<string, Statement[]>();
  let previous: string | undefined;
  for (const mention of analysis.mentions) {
    const [drug, members] = [drugOf.get(mention.index), classMentions.get(mention.index)];
    const statement = (drug ?? members) ? readStatement(mention, named.has(mention.index), readers) : null;
    if (statement === null) continue;
    if (members !== undefined && endsClass(statement)) {
      for (const member of members) if (isInUse(byDrug.get(member))) byDrug.get(member)?.push(statement);
    } else if (drug !== undefined) {
      if (previous !== undefined) endReplaced(byDrug.get(previous) ?? [], previous, statement, drug);
      previous = drug;
      if (!byDrug.has(drug)) byDrug.set(drug, []);
      byDrug.get(drug)?.push(statement);
    }
  }
  return byDrug;
}

/** "Hold your diuretics" speaks of the patient's own drugs, and "do not take NSAIDs" may not. */
function endsClass(statement: Statement): boolean {
  const { stage, isHistory, mention } = statement;
  return !isTaken(statement) && !isHistory && (stage === 'course' || /^(?:his|her|your)\s/i.test(mention.text));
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
  const statement = { mention, deeds, isHistory, stage: stageOf(mention, deeds, isHistory, lists) };
  // "Do not take Advil" may stop a drug, but "no heparin was given" says nothing.
  if (status === 'absent' && isTaken(statement)) return null;
  // Advice that only names a drug, as "Tylenol is fine for pain" does, tells of no use.
  const isAside = place.list === null && PLAN_KINDS.has(place.kind ?? '') && mention.attributes.dose === undefined;
  return (isNamed && !isAside) || deeds.length > 0 ? statement : null;
}

function stageOf(
  { sentence, attributes }: Mention,
  deeds: readonly Deed[],
  isHistory: boolean,
  lists: Lists,
): Statement['stage'] {
  const place = lists.places[sentence];
  const isOver = attributes.frequency === undefined && deeds.length > 0 && deeds.every(({ isPast }) => isPast);
  if (place.list === 'discharge' && isOver) return 'course';
  if (place.list !== null) return place.list;
  const has = (...kinds: Deed['kind'][]): boolean => deeds.some(({ kind }) => kinds.includes(kind));
  if (isHistory) return has('home', 'takes') && lists.admission === null ? 'admission' : 'course';
  if (has('leaves on')) return 'discharge';
  const isPlan = PLAN_KINDS.has(place.kind ?? '') || (place.kind === 'assessment' && lists.discharge === null);
  const orders =
    has('held', 'stopped') || (lists.discharge === null && has('started', 'continued', 'changed', 'resumed'));
  return isPlan && orders ? 'discharge' : 'course';
}
