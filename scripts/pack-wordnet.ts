import { readFileSync } from 'node:fs';
import { join } from 'node:path';

/** The most common senses say most, and each further one makes unrelated words look alike. */
const MOST_SENSES = 3;
/** noun.act, noun.artifact, noun.body, noun.state, noun.substance and the like come before the others. */
const CLINICAL_FILES = new Set(['04', '06', '08', '19', '22', '26', '27']);

/** WordNet's nouns and their hypernyms in one file: a count, that many hypernyms, and then the lemmas as text. */
export function packWordNet(dictionary: string): Buffer {
  const rows = (file: string): string[][] =>
    readFileSync(join(dictionary, file), 'latin1')
      .split('\n')
      .filter((line) => /^\S/.test(line))
      .map((line) => line.split(' | ')[0].trim().split(' '));
  const senses = rows('data.noun');
  const numbers = new Map(senses.map(([offset], number) => [offset, number]));
  const hypernyms = senses.map(
    (fields) => numbers.get(fields[fields.findIndex((field) => /^@i?$/.test(field)) + 1 || -1]) ?? -1,
  );
  const isClinical = (number: number): number => Number(CLINICAL_FILES.has(senses[number][1]));
  const lemmas = rows('index.noun').map((fields) => {
    const own = fields.slice(-Number(fields[2])).map((offset) => numbers.get(offset) as number);
    const kept = own.sort((a, b) => isClinical(b) - isClinical(a)).slice(0, MOST_SENSES);
    return `${fields[0]}\t${kept.map((number) => number.toString(36)).join(' ')}\n`;
  });
  const numbersFirst = Int32Array.from([hypernyms.length, ...hypernyms]);
  return Buffer.concat([Buffer.from(numbersFirst.buffer), Buffer.from(lemmas.sort().join(''), 'latin1')]);
}
