import { CONCEPT_TYPES } from '../../types';
import { canonicalName } from './canonical';
import { drugNames } from './drugs';
import { searchWords } from './phrases';
import { synonyms } from './synonyms';

/** Every known name of what a query names, in lower case, the query first. */
export function namesOf(query: string): string[] {
  const lowerCase = query.trim().toLowerCase();
  const words = searchWords(lowerCase);
  const known = [drugNames.get(words)?.names, ...CONCEPT_TYPES.map((type) => synonyms[type].get(words))];
  return [...new Set([lowerCase, ...known.flatMap((names) => names ?? [])])];
}

/** The keys that a concept of this name would have, whatever its type. */
export function conceptKeysOf(query: string): string[] {
  const words = searchWords(query.toLowerCase());
  return CONCEPT_TYPES.map((type) => canonicalName(words, type).key);
}
