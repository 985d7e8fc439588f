import { MENTION_TYPES, type MentionType, type TokenRange } from '../types';

/** Begin, middle, end and single for each type, after O for outside. */
export const LABELS: readonly string[] = [
  'O',
  ...MENTION_TYPES.flatMap((type) => [...'BMES'].map((p) => `${p}-${type}`)),
];

export interface LabelledRange extends TokenRange {
  readonly type: MentionType;
}

export function canStart(label: string): boolean {
  return 'OBS'.includes(label[0]);
}

export function canEnd(label: string): boolean {
  return 'OES'.includes(label[0]);
}

export function canFollow(previous: string, next: string): boolean {
  return canEnd(previous) ? canStart(next) : !canStart(next) && previous.slice(2) === next.slice(2);
}

/** Of ranges that overlap, the one listed first is kept. */
export function encodeLabels(length: number, ranges: readonly LabelledRange[]): number[] {
  const labels = new Array<number>(length).fill(0);
  for (const { firstToken, endToken, type } of ranges) {
    if (endToken <= firstToken || labels.slice(firstToken, endToken).some((label) => label !== 0)) continue;
    labels.fill(LABELS.indexOf(`M-${type}`), firstToken, endToken);
    labels[firstToken] = LABELS.indexOf(`B-${type}`);
    labels[endToken - 1] = LABELS.indexOf(`${endToken - firstToken === 1 ? 'S' : 'E'}-${type}`);
  }
  return labels;
}

export function decodeLabels(labels: ArrayLike<number>): LabelledRange[] {
  const ranges: LabelledRange[] = [];
  let firstToken = 0;
  for (let i = 0; i < labels.length; i++) {
    if (labels[i] === 0) continue;
    const label = LABELS[labels[i]];
    if (canStart(label)) firstToken = i;
    if (canEnd(label)) ranges.push({ firstToken, endToken: i + 1, type: MENTION_TYPES[(labels[i] - 1) >> 2] });
  }
  return ranges;
}
