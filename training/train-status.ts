/**
 * Learns server/data/status-weights.tsv: a logistic regression that starts from what the cues say.
 * Usage: npm run ts training/train-status.ts CORPORA_FOLDER
 */
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { asGiven } from '../server/src/analyze';
import { describeMentions } from '../server/src/facts/mentions';
import { toPassage } from '../server/src/facts/passage';
import { groupBySentence } from '../server/src/facts/sentence-groups';
import { readStatuses } from '../server/src/facts/status';
import { statusFeatures } from '../server/src/facts/status-features';
import { STATUS_WEIGHTS_VERSION } from '../server/src/facts/status-table';
import { CUED_BONUS, groupOf } from '../server/src/facts/status-weights';
import { readSteps } from '../server/src/facts/steps';
import { readLabelledFolder } from '../server/src/files/labelled';
import { Pace } from '../server/src/pace';
import { parseNote } from '../server/src/text/note';
import { SentenceCache } from '../server/src/text/sentence-cache';
import { type LabelledNote, STATUSES } from '../server/src/types';
import { addedNotes, heldOutKind } from './corpora';

interface Example {
  readonly features: readonly string[];
  readonly cued: number;
  readonly right: number;
}

const PASSES = 15;
const RATE = 0.4;
/** The L1 penalty, which keeps the table small. */
const PENALTY = 0.3;
/** The share of steps that hide the cues' answer, so that the words are learned from the plain cases too. */
const HIDDEN = 0.2;
/** A word of fewer notes than this may be a name, and says little anyway. */
const FEWEST_NOTES = 3;
const SMALLEST_WEIGHT = 0.05;

async function examplesOf({ text, mentions }: LabelledNote): Promise<Example[]> {
  const note = parseNote(text);
  const spans = mentions.map(asGiven);
  const examples: Example[] = [];
  for (const group of groupBySentence(note, await describeMentions(note, spans, new SentenceCache(), new Pace()))) {
    const passage = toPassage(note.tokens, group.firstToken, group.endToken, group.items);
    const steps = readSteps(passage);
    const verdicts = readStatuses(passage, steps, group.setting);
    steps.forEach(({ item }, at) => {
      if (item < 0) return;
      const features: string[] = [];
      statusFeatures(passage, steps, at, verdicts[item], group.setting, (name, value) => {
        if (!/\d\d|<date>/.test(value)) features.push(`${groupOf(group.items[item].type)}\t${name}\t${value}`);
      });
      const right = STATUSES.indexOf(mentions[group.concepts[item].index].status ?? 'present');
      examples.push({ features, cued: STATUSES.indexOf(verdicts[item].status), right });
    });
  }
  return examples;
}

function commonFeatures(notes: readonly Example[][]): string[] {
  const counts = new Map<string, number>();
  for (const examples of notes) {
    for (const feature of new Set(examples.flatMap(({ features }) => features))) {
      counts.set(feature, (counts.get(feature) ?? 0) + 1);
    }
  }
  return [...counts.keys()].filter((feature) => (counts.get(feature) ?? 0) >= FEWEST_NOTES).sort();
}

/** FTRL-Proximal, from a fixed seed so that a run can be repeated. */
function fit(examples: readonly Example[], features: readonly string[]): Float64Array {
  const classes = STATUSES.length;
  const rows = new Map(features.map((feature, i) => [feature, i * classes]));
  const rowsOf = (names: readonly string[]): number[] => names.flatMap((name) => rows.get(name) ?? []);
  const whole = examples.map((example) => rowsOf(example.features));
  const uncued = examples.map((example) => rowsOf(example.features.filter((feature) => !/^\w+\tcue/.test(feature))));
  const weights = new Float64Array(features.length * classes);
  const squares = new Float64Array(weights.length).fill(0.3);
  const sums = new Float64Array(weights.length);
  let seed = 1;
  const random = (): number => (seed = (seed * 48271) % 2147483647) / 2147483647;
  for (let step = 0; step < PASSES * examples.length; step++) {
    const i = Math.floor(random() * examples.length);
    const hidden = random() < HIDDEN;
    const active = hidden ? uncued[i] : whole[i];
    const odds = STATUSES.map((_, status) => {
      const bonus = !hidden && status === examples[i].cued ? CUED_BONUS : 0;
      return Math.exp(active.reduce((score, row) => score + weights[row + status], bonus));
    });
    const total = odds.reduce((sum, odd) => sum + odd);
    for (let status = 0; status < classes; status++) {
      const error = odds[status] / total - (status === examples[i].right ? 1 : 0);
      for (const row of active) {
        const k = row + status;
        const root = Math.sqrt(squares[k] + error ** 2);
        sums[k] += error - ((root - Math.sqrt(squares[k])) / RATE) * weights[k];
        squares[k] += error ** 2;
        const excess = Math.max(0, Math.abs(sums[k]) - PENALTY * (1 + step / examples.length));
        weights[k] = (-Math.sign(sums[k]) * excess * RATE) / root;
      }
    }
  }
  return weights;
}

function toTable(features: readonly string[], weights: Float64Array): string {
  const rows = features.flatMap((feature, i) => {
    const row = [...weights.subarray(i * STATUSES.length, (i + 1) * STATUSES.length)];
    if (row.every((weight) => Math.abs(weight) < SMALLEST_WEIGHT)) return [];
    return [feature, ...row.map((weight) => Math.round(weight * 100) / 100 || 0)].join('\t');
  });
  const header = ['group', 'feature', 'value', ...STATUSES].join('\t');
  return [`version\t${STATUS_WEIGHTS_VERSION}`, header, ...rows, ''].join('\n');
}

async function main(corpora: string | undefined): Promise<void> {
  if (corpora === undefined) throw new Error('Name the folder of the corpora.');
  const notes: Example[][] = [];
  const added = addedNotes(corpora).filter((note, i) => heldOutKind(note, i) === null);
  for (const note of [...(await readLabelledFolder(join(corpora, 'notes', 'train'))), ...added])
    notes.push(await examplesOf(note));
  const features = commonFeatures(notes);
  const table = toTable(features, fit(notes.flat(), features));
  writeFileSync(join(__dirname, '..', 'server', 'data', 'status-weights.tsv'), table);
}

void main(process.argv[2]);
