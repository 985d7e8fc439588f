import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

export function readNotes(folder: string): string[] {
  const files = readdirSync(folder).filter((file) => file.endsWith('.txt'));
  return files.sort().map((file) => readFileSync(join(folder, file), 'utf8'));
}

export function countWords(text: string): number {
  return text.match(/\S+/g)?.length ?? 0;
}

/** The notes run together. Each further round adds a word of its own to each sentence, so that no cache holds it. */
export function noteOfLength(notes: readonly string[], words: number): string {
  let text = '';
  for (let round = 0; countWords(text) < words; round++) {
    const all = notes.join('\n\n');
    text += `${round === 0 ? all : all.replace(/(?<=\w\w\w)\.(?=\s)|(?<=[a-z\d])$/gm, ` x${round}$&`)}\n\n`;
  }
  const last = [...text.matchAll(/\S+/g)][words - 1];
  return text.slice(0, last.index + last[0].length);
}

/** Single sentences, as notes that are quick to analyse in great numbers. */
export function shortNotes(notes: readonly string[]): string[] {
  return notes
    .flatMap((note) => note.split(/(?<=\.)\s+/))
    .filter((sentence) => countWords(sentence) >= 6 && countWords(sentence) <= 20);
}
