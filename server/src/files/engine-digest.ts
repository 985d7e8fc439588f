import { readdirSync, readFileSync } from 'node:fs';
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
    return digestOf(readFileSync(file));
  } catch {
    return '';
  }
}
