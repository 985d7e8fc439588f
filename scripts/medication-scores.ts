import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { analyze, type Engine } from '../server/src/analyze';
import { type MedicationRow, medicationRows } from '../server/src/ide/medications';
import { readTable, splitList } from '../server/src/text/table';
import type { Analysis } from '../server/src/types';

export interface MedicationScore {
  readonly notes: number;
  readonly right: number;
  /** Drugs that were marked wrongly, missed, or shown though the labels lack them. */
  readonly wrong: readonly string[];
}

const FIXTURES = join(__dirname, '..', 'test', 'fixtures');
const NOTE_FOLDERS = { dev: 'medications', test: 'notes' };

/** Scores the medication view, from raw text, against `test/fixtures/medications`. */
export async function scoreMedications(split: 'dev' | 'test', engine: Engine): Promise<MedicationScore> {
  const labels = readTable<'note' | 'names' | 'mark'>(
    readFileSync(join(FIXTURES, 'medications', `${split}.tsv`), 'utf8'),
  );
  const notes = new Set(labels.map(({ note }) => note));
  const wrong: string[] = [];
  let right = 0;
  for (const note of notes) {
    const analysis = await analyze(readFileSync(join(FIXTURES, NOTE_FOLDERS[split], `${note}.txt`), 'utf8'), engine);
    const unmatched = medicationRows(analysis);
    for (const { names, mark } of labels.filter((label) => label.note === note)) {
      const at = unmatched.findIndex((row) => isNamed(analysis, row, splitList(names)));
      const shown = at < 0 ? 'missed' : (unmatched.splice(at, 1)[0].change ?? 'none');
      if (shown === mark) right++;
      else wrong.push(`${note} ${names}: ${shown}, not ${mark}`);
    }
    wrong.push(...unmatched.map(({ name, change }) => `${note} ${name}: spurious, as ${change}`));
  }
  return { notes: notes.size, right, wrong };
}

function isNamed({ mentions }: Analysis, row: MedicationRow, names: readonly string[]): boolean {
  const written = [...row.admission, ...row.course, ...row.discharge].map(({ mention }) => mentions[mention].text);
  const asWords = (text: string): string => ` ${text.toLowerCase().replace(/[^a-z0-9]+/g, ' ')} `;
  return [row.name, ...written].some((text) => names.some((name) => asWords(text).includes(asWords(name))));
}
