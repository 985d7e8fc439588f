import { stemmer } from 'stemmer';
import { CONCEPT_TYPES, type ConceptType } from '../../types';
import { siteOfWord } from '../anatomy';
import { type PhraseMatch, wordSet } from '../phrases';
import { type Drug, drugNames } from './drugs';
import { addOnce, searchWords } from './phrases';
import { synonyms } from './synonyms';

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

const FUNCTION_WORDS = wordSet(
  'the a an his her your my our their its this that these those any some of in on at to with and or for from over by w s both other',
);
const PREPOSITIONS = wordSet(
  'of in on at to with for from over within along around across involving under near behind',
);
/** They describe an instance, and leave it the same kind of thing. */
const DESCRIPTIONS = wordSet(
  'mild moderate severe slight minimal trace significant marked small large tiny new known prior previous recent current ongoing ' +
    'persistent worsening progressive increasing continued recurrent intermittent occasional constant residual stable underlying very ' +
    'home usual regular daily oral po iv intravenous empiric prophylactic low-dose dose tablet capsule inj tab cap repeat ' +
    'initial admission discharge baseline serial follow up level sided side mg mcg cm mm first second third another further more',
);
const SIDES = wordSet('left right bilateral bilat l r lt rt');
const NO_HEAD = /^(?:\d.*|[a-z]|i{1,3}|iv|type|stage|grade)$/;

const MOST_STEMS_KEPT = 10_000;
const stems = new Map<string, string>();

/** British and American spellings have one stem. */
export function stem(word: string): string {
  let known = stems.get(word);
  if (known === undefined) {
    if (stems.size >= MOST_STEMS_KEPT) stems.clear();
    stems.set(word, (known = stemmer(word.replace(/ae|oe(?=d|s)/g, 'e').replace(/our$/, 'or'))));
  }
  return known;
}

export function canonicalName(written: readonly string[], type: ConceptType): CanonicalName {
  // Twice, since a longer name may appear once its abbreviation is spelled out: "systolic HF".
  const first = withPreferredNames(written, type);
  const found =
    first.preferred === undefined || written.length === 1 ? first : withPreferredNames(first.words, type, true);
  const { words, drug, preferred } = found;
  const stemOf = (word: string): string => stem(siteOfWord(word) ?? word);
  const essential: string[] = [];
  const essentialStems: string[] = [];
  const stems: string[] = [];
  let lastContent: string | undefined;
  for (const word of words) {
    if (FUNCTION_WORDS.has(word) && !isLetterOfName(word, words)) continue;
    const stemmed = stemOf((lastContent = word));
    addOnce(stems, stemmed);
    if (isDescription(word) || (word < ':' && /^\d+\.|^\d\d/.test(word))) continue;
    essential.push(word);
    addOnce(essentialStems, stemmed);
  }
  const terms = essential.length > 0 ? essentialStems : stems.slice();
  if (terms.length > 1) terms.sort();
  const headWord = headOf(words, essential) ?? lastContent ?? written.at(-1) ?? '';
  const key = `${type}:${drug?.generic ?? (terms.join(' ') || written.join(' '))}`;
  return { words, terms, stems, headWord, head: stemOf(headWord), drug, preferred, key };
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

export function isTelling(word: string): boolean {
  return !FUNCTION_WORDS.has(word) && !isDescription(word);
}

export function isDescription(word: string): boolean {
  return DESCRIPTIONS.has(word) || SIDES.has(word);
}

function isLetterOfName(word: string, words: readonly string[]): boolean {
  return (
    word === 'a' &&
    words.lastIndexOf('a') > 0 &&
    /^(?:hepatitis|vitamin|influenza|type|group)$/.test(words[words.lastIndexOf('a') - 1])
  );
}
