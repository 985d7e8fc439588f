import { Command } from 'commander';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import drugs from '../server/data/drugs.tsv';
import synonyms from '../server/data/synonyms.tsv';
import { InputError } from '../server/src/errors';
import { type LabelOptions, readLabelledFolder } from '../server/src/files/labelled';
import { seededRandom } from '../server/src/logic/random';
import { wordKey } from '../server/src/text/word-key';
import { parseNote } from '../server/src/text/note';
import { readTable, splitList } from '../server/src/text/table';
import { CONCEPT_TYPES, type LabelledNote } from '../server/src/types';
import { augment, collectNames, type Names } from './augment';
import { addedNotes, conllTexts, heldOutKind, pubTatorNotes, writeBratFolder } from './corpora';
import { writeExamples } from './examples';

const AUGMENTED_COPIES = 8;
const DISEASE_LABELS = ['Disease', 'SpecificDisease', 'Modifier', 'DiseaseClass', 'CompositeMention'];
const PUBTATOR_TYPES = {
  ...Object.fromEntries(DISEASE_LABELS.map((label) => [label, 'problem' as const])),
  Chemical: 'treatment',
} as const;

async function prepareCorpora(corpora: string, work: string): Promise<void> {
  mkdirSync(work, { recursive: true });
  const write = (name: string, notes: readonly LabelledNote[]): void =>
    writeExamples(join(work, `${name}.jsonl`), notes);
  const train = await readLabelledFolder(join(corpora, 'notes', 'train'));
  const allAdded = addedNotes(corpora);
  const added = allAdded.filter((note, i) => heldOutKind(note, i) === null);
  write('train', train);
  write('added', added);
  write('dev', await readLabelledFolder(join(corpora, 'notes', 'dev')));
  allAdded.forEach((note, i) => {
    const kind = heldOutKind(note, i);
    writeBratFolder(kind === null ? join(work, 'added') : join(work, 'held-out', kind), note);
  });

  const labelled = [...train, ...added];
  const [names, random] = [collectNames(labelled, shippedTerms()), seededRandom(1)];
  write(
    'augmented',
    Array.from({ length: AUGMENTED_COPIES }, () => labelled.map((note) => augment(note, names, random))).flat(),
  );

  const labelMap = join(__dirname, '..', 'examples', 'maccrobat-labels.json');
  write('maccrobat', await readLabelledFolder(join(corpora, 'maccrobat', 'train'), { labelMap }));
  write('bc5cdr', pubTatorNotes(join(corpora, 'bc5cdr', 'train_corpus.txt'), PUBTATOR_TYPES));
  for (const [split, file] of Object.entries({ train: 'train', devel: 'develop', test: 'test' })) {
    write(
      `ncbi-${split}`,
      pubTatorNotes(join(corpora, 'ncbi_disease', split, `NCBI${file}set_corpus.txt`), PUBTATOR_TYPES),
    );
  }
  write(
    'cases',
    ['train', 'dev', 'test'].flatMap((split) =>
      conllTexts(join(corpora, 'multicardioner_en', split, 'en', `all_${split}.conll`)),
    ),
  );
}

function shippedTerms(): Names {
  const rows = [
    ...readTable<'type' | 'names'>(synonyms),
    ...readTable<'generic' | 'names'>(drugs).map(({ generic, names }) => ({
      type: 'treatment',
      names: `${generic}|${names}`,
    })),
  ];
  const namesOf = (type: string): string[] => rows.flatMap((row) => (row.type === type ? splitList(row.names) : []));
  return new Map(CONCEPT_TYPES.map((type) => [type, namesOf(type).filter((name) => name.length > 4)]));
}

async function prepareTokens(folder: string, out: string): Promise<void> {
  const lines = (await readLabelledFolder(folder)).flatMap(({ text }) => {
    const { tokens, sentences } = parseNote(text);
    return sentences
      .map(({ firstToken, endToken }) => tokens.slice(firstToken, endToken))
      .map((own) =>
        JSON.stringify({ texts: own.map((token) => token.text), words: own.map(({ word }) => wordKey(word)) }),
      );
  });
  writeFileSync(out, lines.join('\n'));
}

const program = new Command('prepare').description("Turns notes into the product's tokens and features, for Python.");
program.command('corpora <corpora> <work>').description('all that the shipped tagger trains on').action(prepareCorpora);
program.command('tokens <folder> <out>').description('sentences for part_of_speech.py').action(prepareTokens);
program
  .command('folder <folder> <out>')
  .description('a labelled folder, for fine-tuning')
  .option('--label-map <file>', 'what the labels mean')
  .option('--encoding <label>', 'of the notes and their labels')
  .action(async (folder: string, out: string, options: LabelOptions) => {
    mkdirSync(join(out, '..'), { recursive: true });
    writeExamples(out, await readLabelledFolder(folder, { ...options, warn: console.error }));
  });
program.parseAsync().catch((error: unknown) => {
  if (!(error instanceof InputError)) throw error;
  program.error(error.message);
});
