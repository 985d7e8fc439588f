import { factsOfTokens, type LineFacts } from '../facts/line-facts';
import { PRONOUN_FORMS } from '../facts/terminology/persons';
import { jaroWinkler } from '../facts/terminology/similarity';
import { lineAt, tokensOf } from '../text/positions';
import type { MentionType } from '../types';
import { type CorefPredicate, property, relation, trait, valueOfPair } from './predicate';
import type { Scene } from './scene';
import { Trait } from './traits';

/** A line can hold a whole note, and a rule would try each of its values against each other. */
const MOST_VALUES = 12;
const NO_FACTS: LineFacts = { doses: [], spatialModifiers: [], bodyParts: [], hasDate: false, hasDay: false };

function factsOfLine(scene: Scene, line: number): LineFacts {
  const { text, lineStarts } = scene.note;
  if (!(line - 1 in lineStarts)) return NO_FACTS;
  return scene.memo(`line ${line}`, () => {
    const span = { start: lineStarts[line - 1], end: lineStarts[line] ?? text.length };
    const facts = factsOfTokens(scene.note, tokensOf(scene.note, span));
    const few = (values: string[]): string[] => [...new Set(values)].slice(0, MOST_VALUES);
    return {
      ...facts,
      doses: few(facts.doses),
      spatialModifiers: few(facts.spatialModifiers),
      bodyParts: few(facts.bodyParts),
    };
  });
}

function onLine(
  name: string,
  parameter: string,
  description: string,
  key: 'doses' | 'spatialModifiers' | 'bodyParts',
): CorefPredicate {
  return {
    name,
    parameters: ['l', parameter],
    things: 0,
    description,
    branches: true,
    gives: [(scene, line: number) => factsOfLine(scene, line)[key]],
  };
}

function genderField(scene: Scene): string | undefined {
  return scene.memo('gender', () =>
    /\b(?:sex|gender)\s{0,9}:\s{0,20}(m|f)(?:ale|emale)?\b/i.exec(scene.note.text)?.[1].toLowerCase(),
  );
}

function backward(name: string, what: string, person: boolean): CorefPredicate {
  return valueOfPair(
    name,
    'd',
    `j is the d-th ${what} before i; the nearest is 1.`,
    ({ mentions, personsBefore }, i, j) => {
      if (j >= i || (mentions[j].type === 'person') !== person) return undefined;
      const persons = personsBefore[i] - personsBefore[j];
      return person ? persons : i - j - persons;
    },
  );
}

function pronounForms(name: string, description: string, first: readonly number[], second: number): CorefPredicate {
  const firsts = [...new Set(PRONOUN_FORMS.flatMap((forms) => first.map((form) => forms[form])))];
  const secondOf = (_scene: Scene, word: string): string | undefined =>
    PRONOUN_FORMS.find((forms) => first.some((form) => forms[form] === word))?.[second];
  return { name, parameters: ['s1', 's2'], things: 0, description, branches: true, gives: [() => firsts, secondOf] };
}

const jaroWinklerOf = ({ wordings }: Scene, i: number, j: number): number =>
  jaroWinkler(wordings[i].core, wordings[j].core);

/** The predicates of the supplement's Table 1, but for `coreference`, which is what rules conclude. */
export const PAPER_PREDICATES: readonly CorefPredicate[] = [
  backward('backwardNonPersonConcept', 'mention that is no person', false),
  backward('backwardPersonConcept', 'person mention', true),
  {
    ...property(
      'conceptCluster',
      'c',
      'The type of i is c: problem, test, treatment, person or pronoun.',
      (scene, i) => scene.mentions[i].type,
    ),
    needs: (type) => Trait[type as MentionType] ?? 0,
    portable: true,
  },
  trait('containPCP', 'i names a primary care physician: "PCP", "GP", "family doctor".'),
  trait('containPatient', 'The person i holds the word "patient" or "pt".'),
  relation('exactMatch', 'i and j have the same words, but for case and a determiner.'),
  relation('stemMatch', 'The words of i and j have the same Porter stems.'),
  {
    name: 'gender',
    parameters: ['g'],
    things: 0,
    description: 'The note has a field such as "Sex: M"; g is "m" or "f".',
    gives: [genderField],
  },
  onLine('hasBodyPartModifier', 'w', 'Line l names the body site w.', 'bodyParts'),
  {
    name: 'hasDate',
    parameters: ['l'],
    things: 0,
    description: 'Line l holds a date.',
    holds: (scene, line: number) => factsOfLine(scene, line).hasDate,
  },
  {
    name: 'hasDay',
    parameters: ['l'],
    things: 0,
    description: 'Line l names a day, such as Monday.',
    holds: (scene, line: number) => factsOfLine(scene, line).hasDay,
  },
  onLine('hasDosage', 'd', 'Line l holds the dose d, normalised: "300 mg".', 'doses'),
  property('hasFollowingWord', 'w', 'The word after i is w; "" at the end of a sentence.', (scene, i) =>
    scene.wordBeside(i, 1),
  ),
  property('hasPrecedingWord', 'w', 'The word before i is w; "" at the start of a sentence.', (scene, i) =>
    scene.wordBeside(i, -1),
  ),
  property(
    'hasQuantity',
    'q',
    'i has the quantity q: its dose, its result, or a measure among its words.',
    ({ mentions, wordings }, i) => {
      const { dose, value } = mentions[i].attributes;
      return (
        (dose ?? value)?.value ??
        /\b\d+(?:\.\d+)? (?:[cm]m|mg|mcg|g|ml|l|lbs?|kg|%)(?![a-z])/.exec(wordings[i].text)?.[0]
      );
    },
  ),
  onLine('hasSpatialModifier', 'w', 'Line l holds the side or level w, such as "left" or "lower".', 'spatialModifiers'),
  {
    ...valueOfPair(
      'jaroWinklerDistance',
      's',
      'The Jaro-Winkler score of the words of i and j, from 0 to 1 for equal ones.',
      jaroWinklerOf,
    ),
    portable: true,
  },
  {
    ...valueOfPair('jaroWinkerDistance', 's', 'The same, as the supplement spells it.', jaroWinklerOf),
    portable: true,
  },
  property(
    'line',
    'l',
    'i starts on line l. Lines count from 1.',
    ({ note, mentions }, i) => lineAt(note, mentions[i].start) + 1,
  ),
  {
    ...trait('mostFrequentPersonalPronoun', 'i is a form of "he" or "she", whichever the note uses more.'),
    portable: false,
  },
  pronounForms('objective', 's2 is the objective case of s1: "he", "him".', [0], 1),
  { ...relation('overlap', 'The spans of i and j overlap.'), portable: false },
  trait('personalPronoun', 'i is a form of he, she, I, we, you or they, used for people.'),
  trait('personalRelativePronoun', 'i is who, whom or whose.'),
  pronounForms('possessivePronoun', 's1 is a possessive of s2: "his", "he".', [2, 3], 0),
  property(
    'section',
    's',
    'The title of the innermost section around i is s, in lower case.',
    ({ note, mentions }, i) => {
      const { section } = mentions[i];
      return section === null ? undefined : note.sections[section].title.toLowerCase();
    },
  ),
  property('string', 's', 'The text of i is s, in lower case.', ({ mentions }, i) =>
    mentions[i].text.toLowerCase().replace(/\s+/g, ' '),
  ),
  {
    name: 'wordPosition',
    parameters: ['i', 's', 'e'],
    things: 1,
    description: 'i runs from token s to token e of the note. Tokens count from 1.',
    gives: [({ mentions }, i: number) => mentions[i].firstToken + 1, ({ mentions }, i: number) => mentions[i].endToken],
  },
  {
    ...valueOfPair(
      'wordNetSimilarity',
      's',
      'The Wu-Palmer similarity of the head words of i and j in WordNet, from 0 to 1.',
      (scene, i, j) => scene.likeness(i, j).wordNet,
    ),
    portable: true,
  },
];
