import table from '../../../data/drugs.tsv';
import { readTable, splitList } from '../../text/table';
import { once, Phrases, searchWords } from './phrases';

export interface Drug {
  readonly generic: string;
  readonly names: readonly string[];
  readonly classes: readonly string[];
}

export const drugNames = once(() => {
  const phrases = new Phrases<Drug>();
  for (const { generic, names, classes } of readTable<'generic' | 'names' | 'classes'>(table)) {
    const drug = { generic, names: [generic, ...splitList(names)], classes: splitList(classes) };
    for (const name of drug.names) phrases.add(name, drug);
  }
  return phrases;
});

/** The first drug that some tokens' words name, by brand, generic name or shorthand. */
export function findDrug(words: readonly string[]): Drug | undefined {
  return drugNames().allIn(searchWords(words.join(' ')))[0];
}
