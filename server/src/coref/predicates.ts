import {
  datesConflict,
  dosesConflict,
  levelsConflict,
  routesConflict,
  sidesConflict,
  sitesConflict,
} from '../facts/conflicts';
import type { Value } from '../logic/syntax';
import { PAPER_PREDICATES } from './paper-predicates';
import { type CorefPredicate, property, relation, trait, valueOfPair } from './predicate';
import type { Scene } from './scene';
import { type COMPARED_ATTRIBUTES, Trait } from './traits';

const positional = (predicate: CorefPredicate): CorefPredicate => ({ ...predicate, portable: false });
const portable = (predicate: CorefPredicate, bit = 0): CorefPredicate => ({
  ...predicate,
  portable: true,
  needs: () => bit,
});

function attribute(name: (typeof COMPARED_ATTRIBUTES)[number], description: string): CorefPredicate {
  return portable(
    property(name, 'v', description, ({ mentions }, i) => mentions[i].attributes[name]?.value),
    Trait[name],
  );
}

function conflict(name: string, description: string, test: (a: string, b: string) => boolean): CorefPredicate {
  const holds = (_scene: Scene, a: Value, b: Value): boolean => test(String(a), String(b));
  return { name, parameters: ['a', 'b'], things: 0, description, holds, portable: true };
}

/** Distances in few steps, so that a weight can be learned for each. */
export function coarse(distance: number): number {
  return distance < 5 ? distance : Math.min(10, 34 - Math.clz32(distance));
}

const OWN_PREDICATES: readonly CorefPredicate[] = [
  trait('concept', 'i is a problem, a test or a treatment.'),
  trait('definite', 'i opens with "the", a demonstrative or a possessive.'),
  trait('indefinite', 'i opens with "a", "an", "any" or "some".'),
  trait('plural', 'i is plural, or joins things with "and".'),
  trait('relativePronoun', 'i is "which" or "that".'),
  trait('repeated', 'i opens with a word such as "repeat" or "another".'),
  trait('resolved', 'i is absent because it has ended: "resolved", "no further".'),
  positional(
    trait(
      'likelyPatient',
      'i is "the patient", "you", Mr. or Ms. someone, a description by age or sex, or the most frequent pronoun.',
    ),
  ),
  portable(
    property(
      'head',
      'w',
      'The head word of i is w, with known names in their preferred form.',
      ({ wordings }, i) => wordings[i].name.headWord,
    ),
  ),
  {
    ...portable(
      property('hasWord', 'w', 'w is a word of i, in lower case and singular.', ({ wordings }, i) => wordings[i].words),
    ),
    branches: true,
  },
  portable(
    property(
      'knownName',
      'n',
      'The term tables know i, or its head, as n.',
      ({ wordings }, i) => wordings[i].name.preferred,
    ),
  ),
  portable(
    property(
      'determiner',
      'd',
      'd is none, indefinite, definite, demonstrative or possessive.',
      ({ wordings }, i) => wordings[i].determiner,
    ),
  ),
  portable(
    property(
      'drug',
      'd',
      'i names the drug whose generic name is d.',
      ({ wordings }, i) => wordings[i].name.drug?.generic,
    ),
    Trait.drug,
  ),
  {
    ...portable(
      property(
        'drugClass',
        'c',
        'i names a drug of class c, such as "antibiotic".',
        ({ wordings }, i) => wordings[i].name.drug?.classes,
      ),
      Trait.drug,
    ),
    branches: true,
  },
  portable(
    property(
      'ordinal',
      'n',
      'i opens with "first", "second" and so on; n is the number.',
      ({ wordings }, i) => wordings[i].ordinal,
    ),
    Trait.ordinal,
  ),
  {
    ...portable(
      property(
        'status',
        's',
        'The status of i is s, such as "absent".',
        ({ mentions }, i) => mentions[i].status ?? undefined,
      ),
    ),
    needs: (status) => (status === undefined || status === 'present' ? Trait.concept : Trait.notPresent),
  },
  attribute('dose', 'The dose that the clause gives i, normalised: 0.3 g is "300 mg".'),
  attribute('route', 'The route of i, such as "oral".'),
  attribute('side', 'The side of i: "left", "right" or "bilateral".'),
  attribute('level', 'The level of i, such as "upper".'),
  attribute('site', 'The body site of i.'),
  attribute('date', 'The date of i.'),
  attribute('value', 'The result of the test i.'),
  portable(
    property(
      'personKind',
      'k',
      "k is a pronoun's subject form, or patient, description, titled, named, doctor, relative, clinician, service, other or someone.",
      ({ wordings }, i) => wordings[i].person?.kind,
    ),
    Trait.person,
  ),
  portable(
    property(
      'personGender',
      'g',
      'The words of i show the gender g, "m" or "f".',
      ({ wordings }, i) => wordings[i].person?.gender,
    ),
    Trait.person,
  ),
  portable(
    property(
      'role',
      'r',
      'i names the relative, role or service r, such as "mother" or "cardiology".',
      ({ wordings }, i) => wordings[i].person?.role,
    ),
    Trait.person,
  ),
  property(
    'sectionKind',
    'k',
    'i lies in a section of kind k, such as "discharge_medications", or in "none".',
    (scene, i) => scene.sectionKind(i),
  ),
  relation('follows', 'i comes after j.'),
  relation(
    'synonym',
    "i and j name one thing, by the term tables or a user's terms, leaving side, dose and severity aside.",
  ),
  relation('sameDescription', 'i and j name one thing, and describe it in the same words too.'),
  relation('sameKnownName', 'The term tables know i and j, or their heads, by one name.'),
  relation('sameDrug', 'i and j name one drug, by brand, generic name or shorthand.'),
  relation('sameHead', 'i and j have the same head word.'),
  relation('sameButForSite', 'i and j name one thing, leaving body sites and levels aside.'),
  relation('wordsWithin', 'Every telling word of i is in j.'),
  relation('generalises', 'i is a loose name or the class of j: "the mass", "the antibiotic".'),
  relation('sharesWord', 'i and j have a telling word in common.'),
  relation('sharesRoot', 'i and j have no word in common, but two that begin alike.'),
  relation('abbreviation', 'A word of one is the initials of the other.'),
  relation('misspelling', 'i and j differ by one slip in a long word, and are not both known names.'),
  relation('opposites', 'i and j hold words that exclude each other: systolic and diastolic, hepatitis B and C.'),
  relation('sameName', 'The persons i and j share a name.'),
  relation('sameRole', 'The persons i and j have one role, or are a service and its practitioner.'),
  relation('samePronoun', 'i and j are forms of one personal pronoun.'),
  positional(relation('sameSentence', 'i and j are in one sentence.')),
  positional(relation('sameSection', 'i and j are in the same innermost section.')),
  positional(relation('bracketed', 'One follows the other in brackets.')),
  positional(relation('apposition', 'Nothing but a comma stands between i and j.')),
  positional(relation('copula', 'A form of "to be" joins i and j.')),
  valueOfPair('sentenceDistance', 'd', 'i and j are d sentences apart.', ({ mentions }, i, j) =>
    Math.abs(mentions[i].sentence - mentions[j].sentence),
  ),
  portable(
    valueOfPair(
      'vectorSimilarity',
      's',
      'The cosine of the word vectors of i and j, to one decimal.',
      (scene, i, j) => Math.round(scene.likeness(i, j).similarity * 10) / 10,
    ),
  ),
  {
    name: 'coarse',
    parameters: ['d', 'c'],
    things: 0,
    description: 'c is the distance d up to 4, and then one more for each doubling, up to 10.',
    gives: [(_scene, d: Value) => coarse(Number(d))],
    portable: true,
  },
  conflict('dosesConflict', 'The doses a and b can be compared, and differ.', dosesConflict),
  conflict('routesConflict', 'The routes a and b cannot be one course.', routesConflict),
  conflict('sidesConflict', 'One of a and b is left, and the other right.', sidesConflict),
  conflict('levelsConflict', 'The levels a and b differ on one axis.', levelsConflict),
  conflict('sitesConflict', 'Neither of the sites a and b lies within the other.', sitesConflict),
  conflict('datesConflict', 'The dates a and b can be compared, and differ.', datesConflict),
];

export const PREDICATES: ReadonlyMap<string, CorefPredicate> = new Map(
  [...PAPER_PREDICATES, ...OWN_PREDICATES].map((predicate) => [predicate.name, predicate]),
);

export const PREDICATE_DOCS: readonly Pick<CorefPredicate, 'name' | 'parameters' | 'description'>[] = [
  { name: 'coreference', parameters: ['i', 'j'], description: 'i and j are the same instance. It stands after "=>".' },
  ...PREDICATES.values(),
];
