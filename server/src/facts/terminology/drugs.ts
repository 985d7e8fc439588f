import table from '../../../data/drugs.tsv';
import { readTable, splitList } from '../../text/table';
import { Names, searchWords } from './phrases';

export interface Drug {
  readonly generic: string;
  readonly names: readonly string[];
  readonly classes: readonly string[];
}

export const drugNames = new Names<Drug>(() =>
  readTable<'generic' | 'names' | 'classes'>(table).flatMap(({ generic, names, classes }) => {
    const drug = { generic, names: [generic, ...splitList(names)], classes: splitList(classes) };
    return drug.names.map((name) => [name, drug] as const);
  }),
);

export const drugClasses = new Names<string>(() =>
  [...new Set(readTable<'classes'>(table).flatMap(({ classes }) => splitList(classes)))].map(
    (name) => [name, name] as const,
  ),
);

/** The first drug that some tokens' words name, by brand, generic name or shorthand. */
export function findDrug(words: readonly string[]): Drug | undefined {
  return drugNames.allIn(searchWords(words.join(' ')))[0];
}
