import { expect, test } from 'vitest';
import { PAPER_PREDICATES } from '../../server/src/coref/paper-predicates';
import { Rule } from '../../server/src/coref/rule';
import { Scene } from '../../server/src/coref/scene';
import { jaroWinkler } from '../../server/src/facts/terminology/similarity';
import { parseRules } from '../../server/src/logic/parser';
import type { Formula } from '../../server/src/logic/syntax';
import { Pace } from '../../server/src/pace';
import { SentenceCache } from '../../server/src/text/sentence-cache';
import { analyzeMarkup, engine } from '../support/engine';

/** Whether a rule with this body holds, with the note's last mention as i and its first as j. */
async function holds(body: string, markup: string) {
  const { note, mentions } = (await analyzeMarkup(markup, { resolver: 'exact' })).analysis;
  const scene = await Scene.of(note, mentions, engine.linker.lexicon, new SentenceCache(), new Pace());
  const [formula] = parseRules(`link a: follows(i, j) & ${body} => coreference(i, j).`).statements;
  return new Rule(formula as Formula, false).bindings(scene, mentions.length - 1, 0) !== undefined;
}

const last = (text: string) => `{Gout|P}. ${text}`;

const CASES: [body: string, holdsFor: string, failsFor: string][] = [
  ['backwardNonPersonConcept(i, j, 2)', '{Gout|P}, {he|H}, {CT|T}, {it|N}', '{Gout|P}, {he|H}, {it|N}'],
  ['backwardPersonConcept(i, j, 2)', '{Ann|H}, {CT|T}, {Bo|H}, {she|H}', '{Ann|H}, {CT|T}, {she|H}'],
  ['conceptCluster(i, "test")', last('{CT|T}'), last('{CT|R}')],
  ['containPCP(i)', last('{Her primary care physician|H}'), last('{Her surgeon|H}')],
  ['containPatient(i)', last('{The patient|H}'), last('{The nurse|H}')],
  ['exactMatch(i, j)', '{Ulcer|P}. {The ulcer|P}', '{Ulcer|P}. {Ulcers|P}'],
  ['stemMatch(i, j)', '{Vomited|P}. {Vomiting|P}', '{Vomited|P}. {Emesis|P}'],
  ['gender("m")', last('Sex: M\n{CT|T}'), last('Sex: F\n{CT|T}')],
  ['line(i, l) & hasBodyPartModifier(l, "shoulder")', last('{Pain|P} in the shoulder'), last('Shoulder.\n{Pain|P}')],
  ['line(i, l) & hasDate(l)', last('{CT|T} on 2013-03-26'), last('{CT|T} on Monday')],
  ['line(i, l) & hasDay(l)', last('{CT|T} on Monday'), last('{CT|T} on 2013-03-26')],
  ['line(i, l) & hasDosage(l, "300 mg")', last('{Clozapine|R} 0.3 g'), last('{Clozapine|R} 25 mg')],
  ['hasFollowingWord(i, "showed")', last('{CT|T} showed'), last('{CT|T}. Showed')],
  ['hasPrecedingWord(i, "for")', last('For {CT|T}'), last('{CT|T} for')],
  ['hasQuantity(i, "10 mg")', last('{Lasix|R} 10mg'), last('{Lasix|R}')],
  ['hasQuantity(i, "3 cm")', last('{A 3 cm mass|P}'), last('{A 4 cm mass|P}')],
  ['line(i, l) & hasSpatialModifier(l, "lower")', last('{Lower leg pain|P}'), last('{Left leg pain|P}')],
  ['jaroWinklerDistance(i, j, s) & s > 0.95', '{Prednisone|R}, {prednisolone|R}', '{Prednisone|R}, {propofol|R}'],
  ['jaroWinkerDistance(i, j, 1)', '{Gout|P}, {gout|P}', '{Gout|P}, {gut|P}'],
  ['line(i, 3)', last('\r\n\r\n{CT|T}'), last('\r\n{CT|T}')],
  ['mostFrequentPersonalPronoun(i)', '{He|H}, {she|H}, {her|H}', '{She|H}, {her|H}, {he|H}'],
  ['string(j, a) & string(i, b) & objective(a, b)', '{He|H}, {him|H}', '{Him|H}, {he|H}'],
  ['overlap(i, j)', '{{Her|H} gout|P}', '{Her|H} {gout|P}'],
  ['personalPronoun(i)', last('{You|H}'), last('{Who|H}')],
  ['personalRelativePronoun(i)', last('{Whose|H}'), last('{His|H}')],
  ['string(j, a) & string(i, b) & possessivePronoun(a, b)', '{His|H}, {he|H}', '{He|H}, {his|H}'],
  ['section(i, "lungs")', last('\nEXAM:\nLungs: {wheeze|P}'), last('\nEXAM:\nLungs: clear\nHeart: {murmur|P}')],
  ['string(i, "The CT")', last('{the\nCT|T}'), last('the {CT|T}')],
  ['wordPosition(i, 3, 4)', last('{Chest pain|P}'), last('{Pain|P}')],
  ['wordNetSimilarity(i, j, 1)', '{Cicatrix|P}, {scar|P}', '{Cicatrix|P}, {fever|P}'],
  ['wordNetSimilarity(i, j, s) & s > 0.8 & s < 1', '{Carcinoma|P}, {sarcoma|P}', '{Carcinoma|P}, {aspirin|P}'],
];

test.each(CASES)('%s', async (body, holdsFor, failsFor) => {
  expect([await holds(body, holdsFor), await holds(body, failsFor)]).toEqual([true, false]);
});

test("every predicate of the supplement's table has a case", () => {
  const untested = PAPER_PREDICATES.filter(({ name }) => !CASES.some(([body]) => body.includes(`${name}(`)));
  expect(untested).toEqual([]);
  // The table's 29, less `coreference`, and with a second spelling of one.
  expect(PAPER_PREDICATES).toHaveLength(29);
});

// The published values.
test.each([
  ['martha', 'marhta', 0.961],
  ['dwayne', 'duane', 0.84],
  ['dixon', 'dicksonx', 0.813],
  ['shackleford', 'shackelford', 0.982],
  ['jones', 'johnson', 0.832],
  ['abc', 'xyz', 0],
])('Jaro-Winkler of %s and %s is %d', (a, b, score) => {
  expect(jaroWinkler(a, b)).toBeCloseTo(score, 3);
  expect(jaroWinkler(b, a)).toBeCloseTo(score, 3);
});
