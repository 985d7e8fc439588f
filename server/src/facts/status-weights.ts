import weightsTable from '../../data/status-weights.tsv';
import { type ConceptType, STATUSES } from '../types';
import type { Finding, Item, Passage } from './passage';
import type { StatusSetting, Verdict } from './status';
import { statusFeatures } from './status-features';
import { StatusTable } from './status-table';
import type { Step } from './steps';

/** The head start of the status that the cues gave. */
export const CUED_BONUS = 2;
/** By how much another status must lead before it overrules the cues. */
const MARGIN = 1;

let weights: StatusTable | undefined;

/** Problems have weights of their own; tests and treatments share theirs. */
export function groupOf(type: ConceptType): 'problem' | 'action' {
  return type === 'problem' ? type : 'action';
}

/** Overrules the cues where the learned weights clearly disagree, and only where they can point at the words why. */
export function reviseVerdicts(
  passage: Passage,
  steps: readonly Step[],
  verdicts: Verdict[],
  setting: StatusSetting,
): void {
  const table = (weights ??= new StatusTable(weightsTable));
  const scores = STATUSES.map(() => 0);
  let group = 0;
  const add = (name: string, value: string): void => {
    const row = table.rowOf(group, name, value);
    if (row >= 0) for (let status = 0; status < scores.length; status++) scores[status] += table.cells[row + status];
  };
  for (let at = 0; at < steps.length; at++) {
    const { item } = steps[at];
    if (item < 0) continue;
    const verdict = verdicts[item];
    // A family history is someone else's, whatever its words.
    if (verdict.status !== 'present' && verdict.cue === null) continue;
    if (isPlainDenial(verdict, passage.items[item])) continue;
    const cued = STATUSES.indexOf(verdict.status);
    group = table.group(groupOf(passage.items[item].type));
    scores.fill(0)[cued] = CUED_BONUS + MARGIN;
    statusFeatures(passage, steps, at, verdict, setting, add);
    let best = cued;
    for (let status = 0; status < scores.length; status++) if (scores[status] > scores[best]) best = status;
    // To deny what is there is the worst mistake, so only a cue may deny.
    if (best === cued || STATUSES[best] === 'absent') continue;
    if (STATUSES[best] === 'present') verdicts[item] = { status: 'present', cue: null };
    else {
      const cue = strongestWords(passage, best, table, group, (emit) =>
        statusFeatures(passage, steps, at, verdict, setting, emit),
      );
      if (cue !== null) verdicts[item] = { status: STATUSES[best], cue };
    }
  }
}

/** "No fever" and "MRI was not done" leave nothing to weigh. */
function isPlainDenial({ status, cue }: Verdict, item: Item): boolean {
  return status === 'absent' && cue !== null && cue.end >= item.first && cue.first <= item.end + 1;
}

function strongestWords(
  { words }: Passage,
  status: number,
  table: StatusTable,
  group: number,
  describe: (emit: Parameters<typeof statusFeatures>[5]) => void,
): Finding | null {
  let cue: Finding | null = null;
  let strongest = 0;
  describe((name, value, first, end) => {
    const row = table.rowOf(group, name, value);
    const lead = row < 0 ? 0 : table.cells[row + status] - table.cells[row];
    if (first === end || lead <= strongest) return;
    const phrase = words.slice(first, end).join(' ');
    if (/\p{L}/u.test(phrase)) [cue, strongest] = [{ first, end, value: phrase }, lead];
  });
  return cue;
}
