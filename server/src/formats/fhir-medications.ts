import drugs from '../../data/drugs.tsv';
import { Phrases } from '../facts/phrases';
import { readTable, splitList } from '../text/table';
import type { Mention, NoteText } from '../types';

const GENERAL_NAMES = ['medication', 'medicine', 'med', 'drug', 'pill', 'tablet', 'vaccine', 'inhaler'];

const DRUG_NAMES = new Phrases(() =>
  readTable<'generic' | 'names' | 'classes'>(drugs)
    .flatMap((row) => [row.generic, ...splitList(row.names), ...splitList(row.classes)])
    .concat(GENERAL_NAMES)
    .flatMap((name) => [[name, true] as const, [`${name}s`, true] as const]),
);

/** FHIR tells medications from procedures, and our type "treatment" does not. */
export function isMedication(instance: readonly Mention[], { sections, tokens }: NoteText): boolean {
  return instance.some(({ attributes, section, firstToken, endToken }) => {
    if (attributes.dose || sections[section ?? -1]?.kind.endsWith('medications')) return true;
    const words = tokens.slice(firstToken, endToken).map(({ word }) => word);
    return words.some((_, first) => DRUG_NAMES.at(words, first));
  });
}
