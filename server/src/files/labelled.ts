import { join, parse } from 'node:path';
import { InputError } from '../errors';
import { readBrat } from '../formats/brat-reader';
import { readConll } from '../formats/conll-reader';
import { readI2b2 } from '../formats/i2b2-reader';
import { readResult } from '../formats/json-reader';
import { parseLabelMap } from '../formats/label-map';
import { LabelReading, type TextFile } from '../formats/labels';
import type { LabelledNote, TypedSpan } from '../types';
import { findNoteFiles, firstFile, type NoteFiles } from './labelled-layout';
import { readTextFile } from './text-file';

export interface LabelOptions {
  /** Of notes and their labels, unless a file has a byte-order mark. */
  readonly encoding?: string;
  /** The path of a label map. */
  readonly labelMap?: string;
  readonly warn?: (message: string) => void;
}

export interface FolderOptions extends LabelOptions {
  /** Told of a note that cannot be read, and the rest go on. Without it the first such note throws. */
  readonly onBadNote?: (error: InputError) => void;
}

/** Reads the brat, i2b2, CoNLL-2012 or JSON labels under a folder, in the order of the notes' names. */
export async function readLabelledFolder(folder: string, options: FolderOptions = {}): Promise<LabelledNote[]> {
  const reading = await startReading(options);
  const notes: LabelledNote[][] = [];
  const unlabelled: string[] = [];
  let failed = false;
  for (const [name, files] of await findNoteFiles(folder)) {
    try {
      const read = await readNotes(name, files, reading, options.encoding);
      if (read.length === 0 && files.text !== undefined) unlabelled.push(files.text);
      notes.push(read);
    } catch (error) {
      if (!(error instanceof InputError) || !options.onBadNote) throw error;
      options.onBadNote(error);
      failed = true;
    }
  }
  reading.reportUnmapped(folder);

  const found = notes.flat();
  if (found.length === 0) {
    const expected =
      'Expected .txt files with .ann (brat), .con and .chains (i2b2) or .json, or .conll files, as analyze --out writes with --format brat, i2b2, json or conll.';
    throw new InputError(
      `${folder}: ${failed ? 'no note could be read.' : `there are no labelled notes. ${expected}`}`,
    );
  }
  if (unlabelled.length > 0) {
    const others = unlabelled.length > 1 ? `, as are ${unlabelled.length - 1} more` : '';
    reading.warn(`${unlabelled[0]} has no labels and is left out${others}.`);
  }
  return found;
}

/** The spans and types in the `.ann` or `.con` beside a note, or in i2b2's `concepts` folder. */
export async function readGivenMentions(
  notePath: string,
  text: string,
  options: LabelOptions = {},
): Promise<TypedSpan[]> {
  const { dir, name, base } = parse(notePath);
  const beside = (folder: string, extension: string): string[] =>
    [name, base].map((stem) => join(folder, stem + extension));
  const path = await firstFile([
    ...beside(dir, '.ann'),
    ...beside(dir, '.con'),
    ...beside(join(dir, '..', 'concepts'), '.con'),
  ]);
  if (path === undefined) {
    throw new InputError(`${notePath}: --mentions given needs ${name}.ann or ${name}.con beside the note.`);
  }
  const reading = await startReading(options);
  const file = await readLabelFile(path, options.encoding);
  const { mentions } = path.endsWith('.ann')
    ? readBrat(name, text, file, reading)
    : readI2b2(name, text, { concepts: file }, reading);
  reading.reportUnmapped(path);
  return mentions.map(({ start, end, type }) => ({ start, end, type }));
}

async function startReading({ labelMap, warn = () => {} }: LabelOptions): Promise<LabelReading> {
  if (labelMap === undefined) return new LabelReading(warn);
  return new LabelReading(warn, parseLabelMap(labelMap, await readTextFile(labelMap)));
}

/** None for files that hold no labels; several for a CoNLL file of several documents. */
async function readNotes(
  name: string,
  files: NoteFiles,
  reading: LabelReading,
  encoding?: string,
): Promise<LabelledNote[]> {
  const read = (path: string): Promise<TextFile> => readLabelFile(path, encoding);
  const links = files.chains ?? files.pairs;
  const standoff = files.ann ?? files.con ?? links;
  if (files.text === undefined) {
    if (standoff) throw new InputError(`${standoff}: its note, a .txt file of the same name, is missing.`);
    return files.conll ? readConll(name, undefined, await read(files.conll), reading) : [];
  }
  if (!standoff && !files.conll && !files.json) return [];

  const { content: text } = await read(files.text);
  if (text.includes('\ufffd'))
    reading.warn(`${files.text}: some bytes are not valid text. Name its encoding with --encoding.`);
  if (files.ann) return [readBrat(name, text, await read(files.ann), reading)];
  if (standoff) {
    const concepts = files.con === undefined ? undefined : await read(files.con);
    if (!links) reading.warn(`${standoff}: there is no .chains file, so every mention is read as a singleton.`);
    return [readI2b2(name, text, { concepts, links: links === undefined ? undefined : await read(links) }, reading)];
  }
  if (files.conll) return readConll(name, text, await read(files.conll), reading);
  const result = files.json && readResult(name, text, await readLabelFile(files.json), reading);
  return result ? [result] : [];
}

async function readLabelFile(path: string, encoding?: string): Promise<TextFile> {
  const content = await readTextFile(path, encoding);
  if (content.includes('\0')) {
    throw new InputError(
      `${path}: this is not text. It holds NUL characters, as a binary file or undeclared UTF-16 does.`,
    );
  }
  return { path, content };
}
