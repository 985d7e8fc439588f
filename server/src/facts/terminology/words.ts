import { stemmer } from 'stemmer';
import { CONCEPT_TYPES } from '../../types';
import { siteOfWord } from '../anatomy';
import { wordSet } from '../phrases';
import { drugNames } from './drugs';
import { synonyms } from './synonyms';

/** What the tables say of one word of a name. */
export interface WordFacts {
  readonly stem: string;
  /** The stem of the body site that it names: that of "kidney" for "renal". */
  readonly siteStem: string | undefined;
  readonly isFunctionWord: boolean;
  readonly isDescription: boolean;
  /** Whether it says what the thing is. */
  readonly isTelling: boolean;
  /** Whether some drug's name or synonym begins with it. */
  readonly opensName: boolean;
}

const FUNCTION_WORDS = wordSet(
  'the a an his her your my our their its this that these those any some of in on at to with and or for from over by w s both other',
);
/** They describe an instance, and leave it the same kind of thing. */
const DESCRIPTIONS = wordSet(
  'mild moderate severe slight minimal trace significant marked small large tiny new known prior previous recent current ongoing ' +
    'persistent worsening progressive increasing continued recurrent intermittent occasional constant residual stable underlying very ' +
    'home usual regular daily oral po iv intravenous empiric prophylactic low-dose dose tablet capsule inj tab cap repeat ' +
    'initial admission discharge baseline serial follow up level sided side mg mcg cm mm first second third another further more',
);
const SIDES = wordSet('left right bilateral bilat l r lt rt');
const MOST_WORDS_KEPT = 10_000;
const known = new Map<string, WordFacts>();

export function factsOf(word: string): WordFacts {
  return known.get(word) ?? lookUp(word);
}

function lookUp(word: string): WordFacts {
  const site = siteOfWord(word);
  const isFunctionWord = FUNCTION_WORDS.has(word);
  const facts = {
    stem: stem(word),
    siteStem: site === undefined ? undefined : stem(site),
    isFunctionWord,
    isDescription: isDescription(word),
    isTelling: !isFunctionWord && !isDescription(word),
    opensName: drugNames.opensWith(word) || CONCEPT_TYPES.some((type) => synonyms[type].opensWith(word)),
  };
  if (known.size >= MOST_WORDS_KEPT) known.clear();
  known.set(word, facts);
  return facts;
}

export function isDescription(word: string): boolean {
  return DESCRIPTIONS.has(word) || SIDES.has(word);
}

/** British and American spellings have one stem. */
function stem(word: string): string {
  return stemmer(word.replace(/ae|oe(?=d|s)/g, 'e').replace(/our$/, 'or'));
}
