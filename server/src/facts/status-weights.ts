import weightsTable from '../../data/status-weights.tsv';
import { type ConceptType, STATUSES } from '../types';
import type { Finding, Item, Passage } from './passage';
import type { StatusSetting, Verdict } from './status';
import { statusFeatures } from './status-features';
import type { Step } from './steps';

/** The first row of `status-weights.tsv` records this. Raise it when the features or the columns change. */
export const STATUS_WEIGHTS_VERSION = 1;
/** The head start of the status that the cues gave. */
export const CUED_BONUS = 2;
/** By how much another status must lead before it overrules the cues. */
const MARGIN = 1;

/** By feature name and value, a weight for each status. A row stays text until it is needed, since few ever are. */
type Weights = Map<string, Map<string, readonly number[] | string>>;
let weights: Record<string, Weights> | undefined;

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
  weights ??= readWeights(weightsTable);
  const scores = new Float64Array(STATUSES.length);
  let group: Weights | undefined;
  const add = (name: string, value: string): void => {
    const row = rowOf(group, name, value);
    if (row !== undefined) for (let status = 0; status < row.length; status++) scores[status] += row[status];
  };
  for (let at = 0; at < steps.length; at++) {
    const { item } = steps[at];
    if (item < 0) continue;
    const verdict = verdicts[item];
    // A family history is someone else's, whatever its words.
    if (verdict.status !== 'present' && verdict.cue === null) continue;
    if (isPlainDenial(verdict, passage.items[item])) continue;
    const cued = STATUSES.indexOf(verdict.status);
    group = weights[groupOf(passage.items[item].type)];
    scores.fill(0)[cued] = CUED_BONUS + MARGIN;
    statusFeatures(passage, steps, at, verdict, setting, add);
    let best = cued;
    for (let status = 0; status < scores.length; status++) if (scores[status] > scores[best]) best = status;
    // To deny what is there is the worst mistake, so only a cue may deny.
    if (best === cued || STATUSES[best] === 'absent') continue;
    if (STATUSES[best] === 'present') verdicts[item] = { status: 'present', cue: null };
    else {
      const cue = strongestWords(passage, best, group, (emit) =>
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
  group: Weights | undefined,
  describe: (emit: Parameters<typeof statusFeatures>[5]) => void,
): Finding | null {
  let cue: Finding | null = null;
  let strongest = 0;
  describe((name, value, first, end) => {
    const row = rowOf(group, name, value);
    if (row === undefined || first === end || row[status] - row[0] <= strongest) return;
    const phrase = words.slice(first, end).join(' ');
    if (/\p{L}/u.test(phrase)) [cue, strongest] = [{ first, end, value: phrase }, row[status] - row[0]];
  });
  return cue;
}

function rowOf(group: Weights | undefined, name: string, value: string): readonly number[] | undefined {
  const row = group?.get(name)?.get(value);
  if (typeof row !== 'string') return row;
  const numbers = row.split('\t').map(Number);
  group?.get(name)?.set(value, numbers);
  return numbers;
}

function readWeights(table: string): Record<string, Weights> {
  const [versionRow, , ...rows] = table.trimEnd().split('\n');
  if (versionRow !== `version\t${STATUS_WEIGHTS_VERSION}`) {
    throw new Error('status-weights.tsv was learned for other features. Run training/train-status.ts again.');
  }
  const groups: Record<string, Weights> = {};
  // The rows are sorted, so those of one feature stand together.
  let prefix = '\n';
  let values = new Map<string, readonly number[] | string>();
  for (const row of rows) {
    if (!row.startsWith(prefix)) {
      const [group, name] = row.split('\t', 2);
      [prefix, values] = [`${group}\t${name}\t`, new Map()];
      (groups[group] ??= new Map()).set(name, values);
    }
    const tab = row.indexOf('\t', prefix.length);
    values.set(row.slice(prefix.length, tab), row.slice(tab + 1));
  }
  return groups;
}
