import { wordSet } from '../facts/phrases';
import { drugClasses, drugNames } from '../facts/terminology/drugs';
import { searchWords } from '../facts/terminology/phrases';
import type { Mention, NoteText } from '../types';

const GENERAL_NAMES = wordSet('medication medicine med drug pill tablet');

/** FHIR tells medications from procedures, and our type "treatment" does not. */
export function isMedication(instance: readonly Mention[], { sections, tokens }: NoteText): boolean {
  return instance.some(({ attributes, section, firstToken, endToken }) => {
    if (attributes.dose || sections[section ?? -1]?.kind.endsWith('medications')) return true;
    const words = tokens.slice(firstToken, endToken).flatMap(({ word }) => searchWords(word));
    return words.some((word, at) => GENERAL_NAMES.has(word) || drugNames.at(words, at) || drugClasses.at(words, at));
  });
}
