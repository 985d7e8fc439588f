import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { writeBrat } from '../server/src/formats/brat-writer';
import { readMarkup } from '../server/src/formats/markup';
import { compareSpans } from '../server/src/text/positions';
import type { LabelledNote, MentionType, Status } from '../server/src/types';

type Types = Readonly<Record<string, MentionType>>;
type Mentions = LabelledNote['mentions'];

function filesIn(folder: string, extension: string): string[] {
  return readdirSync(folder)
    .filter((file) => file.endsWith(extension))
    .sort();
}

function jsonLines<Row>(file: string): Row[] {
  return readFileSync(file, 'utf8')
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line) as Row);
}

/** The project's own labels: invented notes, and offsets into the public notes of `unlabelled/notes.jsonl`. */
export function addedNotes(corpora: string): LabelledNote[] {
  const invented = join(__dirname, 'corpus', 'invented');
  const rows = jsonLines<{ id: string; text: string }>(join(corpora, 'unlabelled', 'notes.jsonl'));
  const texts = new Map(rows.map(({ id, text }) => [id, text]));
  type Labels = { id: string; mentions: [number, number, MentionType, Status | null][]; chains: number[][] };
  return [
    ...filesIn(invented, '.txt').map((file) =>
      readMarkup(file.slice(0, -4), readFileSync(join(invented, file), 'utf8')),
    ),
    ...jsonLines<Labels>(join(__dirname, 'corpus', 'public-note-labels.jsonl')).map(({ id, mentions, chains }) => {
      const text = texts.get(id);
      if (text === undefined) throw new Error(`unlabelled/notes.jsonl has no note ${id}.`);
      return {
        name: id,
        text,
        chains,
        mentions: mentions.map(([start, end, type, status]) => ({ start, end, type, status })),
      };
    }),
  ];
}

/** A tenth of the added notes is kept from training, for the report by kind. Null for the others. */
export function heldOutKind({ name }: LabelledNote, index: number): string | null {
  const [source, kind] = name.split('-');
  if (source === 'invented') return name.endsWith('5') ? kind : null;
  return index % 10 === 5 ? 'public' : null;
}

export function writeBratFolder(folder: string, note: LabelledNote): void {
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, `${note.name}.txt`), note.text);
  const mentions = note.mentions.map((mention, index) => ({
    ...mention,
    index,
    text: note.text.slice(mention.start, mention.end),
  }));
  const chains = note.chains.map((chain) => ({ mentions: chain }));
  writeFileSync(join(folder, `${note.name}.ann`), writeBrat({ note, mentions, chains }));
}

/** A PubTator file: offsets count through the title, a space and the abstract. */
export function pubTatorNotes(file: string, types: Types): LabelledNote[] {
  return readFileSync(file, 'utf8')
    .trim()
    .split(/\r?\n\r?\n/)
    .map((record) => {
      const [title, abstract, ...rows] = record.split(/\r?\n/);
      const mentions: Mentions = rows
        .map((row) => row.split('\t'))
        .filter((cells) => cells[4] in types)
        .map((cells) => ({ start: Number(cells[1]), end: Number(cells[2]), type: types[cells[4]], status: null }))
        .sort(compareSpans);
      const text = [title, abstract].map((line) => line.replace(/^\d+\|[ta]\|/, '')).join(' ');
      return { name: title.split('|')[0], text, mentions, chains: [] };
    });
}

/** The text of a file with a token a line and a blank line after each document. */
export function conllTexts(file: string): LabelledNote[] {
  return readFileSync(file, 'utf8')
    .trim()
    .split(/\n\s*\n/)
    .map((record, i) => {
      const words = record.split('\n').map((line) => line.split('\t')[0]);
      return { name: String(i), text: words.join(' ').replace(/ ([.,;:)])/g, '$1'), mentions: [], chains: [] };
    });
}
