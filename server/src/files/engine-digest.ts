import { randomUUID } from 'node:crypto';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { digestOf } from './digests';
import type { EngineOptions } from './engine';
import { shipped } from './shipped';

/** Changes whenever the program, or a file that the engine loads, does. A missing file is the loader's to report. */
export function engineDigest({ model, rules = [], terms = [] }: EngineOptions): string {
  const folders = [shipped('server', 'rules'), shipped('server', 'model'), ...(model === undefined ? [] : [model])];
  const lists = [[__filename], ...folders.map(filesIn), rules, terms];
  return digestOf(...lists.map((files) => digestOf(...files.map(contentDigest))));
}

function filesIn(folder: string): string[] {
  try {
    return readdirSync(folder)
      .sort()
      .map((name) => join(folder, name));
  } catch {
    return [];
  }
}

function contentDigest(file: string): string {
  try {
    // Reading a pipe would leave it empty for the loader, so it counts as changed.
    return statSync(file).isFIFO() ? randomUUID() : digestOf(readFileSync(file));
  } catch {
    return '';
  }
}
