import { CONCEPT_TYPES, type ConceptType } from '../../types';
import { type PhraseMatch, wordSet } from '../phrases';
import { type Drug, drugNames } from './drugs';
import { addOnce, searchWords } from './phrases';
import { synonyms } from './synonyms';
import { factsOf } from './words';

/** A name with its wording taken out: "the pt's R renal calculi" and "kidney stone" have the same terms. */
export interface CanonicalName {
  /** The words, with every known name in its preferred form. */
  readonly words: readonly string[];
  /** Stems of the words that say what the thing is, sorted. */
  readonly terms: readonly string[];
  /** Stems of all content words, with those that only describe it. */
  readonly stems: readonly string[];
  readonly headWord: string;
  readonly head: string;
  readonly drug: Drug | undefined;
  /** The tables' name for the whole, or for its head. */
  readonly preferred: string | undefined;
  /** Equal for the same thing under any name, side, dose or severity. */
  readonly key: string;
}

const PREPOSITIONS = wordSet(
  'of in on at to with for from over within along around across involving under near behind',
);
const NO_HEAD = /^(?:\d.*|[a-z]|i{1,3}|iv|type|stage|grade)$/;

export function canonicalName(written: readonly string[], type: ConceptType): CanonicalName {
  // Twice, since a longer name may appear once its abbreviation is spelled out: "systolic HF".
  const first = withPreferredNames(written, type);
  const found =
    first.preferred === undefined || written.length === 1 ? first : withPreferredNames(first.words, type, true);
  const { words, drug, preferred } = found;
  const essential: string[] = [];
  const essentialStems: string[] = [];
  const stems: string[] = [];
  let lastContent: string | undefined;
  for (const word of words) {
    const { isFunctionWord, isDescription, siteStem, stem } = factsOf(word);
    if (isFunctionWord && !isLetterOfName(word, words)) continue;
    lastContent = word;
    const stemmed = siteStem ?? stem;
    addOnce(stems, stemmed);
    if (isDescription || (word < ':' && /^\d+\.|^\d\d/.test(word))) continue;
    essential.push(word);
    addOnce(essentialStems, stemmed);
  }
  const terms = essential.length > 0 ? essentialStems : stems.slice();
  if (terms.length > 1) terms.sort();
  const headWord = headOf(words, essential) ?? lastContent ?? written.at(-1) ?? '';
  const key = `${type}:${drug?.generic ?? (terms.join(' ') || written.join(' '))}`;
  const { siteStem, stem } = factsOf(headWord);
  return { words, terms, stems, headWord, head: siteStem ?? stem, drug, preferred, key };
}

function withPreferredNames(
  written: readonly string[],
  type: ConceptType,
  phrasesOnly = false,
): Pick<CanonicalName, 'words' | 'drug' | 'preferred'> {
  const words: string[] = [];
  let drug: Drug | undefined;
  let preferred: string | undefined;
  for (let first = 0; first < written.length;) {
    if (!factsOf(written[first]).opensName) {
      words.push(written[first++]);
      continue;
    }
    const named = type === 'treatment' ? drugNames.at(written, first) : undefined;
    const synonym = synonyms[type].at(written, first) ?? otherTypesName(written, first);
    if (named !== undefined && named.end >= (synonym?.end ?? 0)) {
      drug ??= named.value;
      words.push(...searchWords((preferred = named.value.generic)));
      first = named.end;
    } else if (synonym !== undefined) {
      preferred = synonym.value[0];
      words.push(...(phrasesOnly && synonym.end === first + 1 ? [written[first]] : searchWords(preferred)));
      first = synonym.end;
    } else words.push(written[first++]);
  }
  return { words, drug, preferred };
}

/** "elevated Cr" is a problem that holds a test's name. Two letters are too ambiguous to carry over. */
function otherTypesName(written: readonly string[], first: number): PhraseMatch<string[]> | undefined {
  if (written[first].length < 3) return undefined;
  for (const type of CONCEPT_TYPES) {
    const found = synonyms[type].at(written, first);
    if (found !== undefined) return found;
  }
  return undefined;
}

/** The last telling word before any preposition: "pain" in "pain in the arm", "hepatitis" in "hepatitis B". */
function headOf(words: readonly string[], essential: readonly string[]): string | undefined {
  const preposition = words.findIndex(
    (word, i) => i > 0 && PREPOSITIONS.has(word) && !/^(?:acute|mild|moderate)$/.test(words[i - 1]),
  );
  const isHead = (word: string): boolean => essential.includes(word) && !NO_HEAD.test(word);
  return words.slice(0, preposition < 0 ? words.length : preposition).findLast(isHead) ?? words.findLast(isHead);
}

function isLetterOfName(word: string, words: readonly string[]): boolean {
  return (
    word === 'a' &&
    words.lastIndexOf('a') > 0 &&
    /^(?:hepatitis|vitamin|influenza|type|group)$/.test(words[words.lastIndexOf('a') - 1])
  );
}
