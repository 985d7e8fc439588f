import { describe, expect, test } from 'vitest';
import { bestAssignment, type Weights } from '../../server/src/eval/assignment';
import { bootstrap, seededRandom } from '../../server/src/eval/bootstrap';
import { scoreChains, tallyChains } from '../../server/src/eval/chain-measures';
import { findLinkErrors } from '../../server/src/eval/link-errors';
import { evaluate } from '../../server/src/eval/scores';
import { readMarkup } from '../../server/src/formats/markup';
import { analysisOf } from '../support/labelled';

/** `ab c` is the chain {a, b} and the singleton c. */
const tally = (gold: string, found: string) => {
  const [goldChains, foundChains] = [gold, found].map((chains) => chains.split(' ').map((chain) => [...chain]));
  return tallyChains(goldChains, foundChains);
};
const near = (recall: number, precision: number) => ({
  recall: expect.closeTo(recall, 9),
  precision: expect.closeTo(precision, 9),
  f1: expect.closeTo((2 * recall * precision) / (recall + precision), 9),
});

describe('chain measures', () => {
  test('a split chain, a wrong merge, a missed mention and a spurious one', () => {
    const scores = scoreChains([tally('abcd ef g', 'abc def x')]);
    expect(scores).toMatchObject({
      muc: near(3 / 4, 3 / 4),
      bcubed: near((9 / 4 + 1 / 4 + 2) / 7, (3 + 1 / 3 + 4 / 3) / 7),
      ceafm: near(5 / 7, 5 / 7),
      ceafe: near((6 / 7 + 4 / 5) / 3, (6 / 7 + 4 / 5) / 3),
      // Of 21 pairs a side, the gold links 7 and we link 6, with 4 in common; 6 are unlinked on both sides.
      blanc: { recall: expect.closeTo((4 / 7 + 6 / 14) / 2), precision: expect.closeTo((4 / 6 + 6 / 15) / 2) },
    });
    expect(scores.mean).toBeCloseTo((scores.muc.f1 + scores.bcubed.f1 + scores.ceafe.f1) / 3, 9);
  });

  test('counts are summed over notes, not averaged', () => {
    expect(scoreChains([tally('abcd', 'abcd'), tally('ab', 'a b')]).muc).toEqual(near(3 / 4, 1));
  });

  test('a repeated mention counts once', () => {
    expect(tally('ab c', 'abb cb')).toEqual(tally('ab c', 'ab c'));
  });

  test('BLANC leaves out a half that the gold does not have', () => {
    expect(scoreChains([tally('a b c', 'ab c')]).blanc).toEqual(near(2 / 3, 1));
    expect(scoreChains([tally('abc', 'ab c')]).blanc).toEqual(near(1 / 3, 1));
  });

  test('20,000 chains that all overlap in a row are aligned', () => {
    const staggered = (offset: number) =>
      Array.from({ length: 20_000 }, (_, i) => [`${2 * i + offset}`, `${2 * i + offset + 1}`]);
    expect(tallyChains(staggered(0), staggered(1)).ceafm.correct).toBe(20_000);
  });
});

test('the assignment equals brute force', () => {
  const brute = ([row, ...rest]: Weights, used: number[] = []): number =>
    row === undefined
      ? 0
      : Math.max(
          brute(rest, used),
          ...[...row]
            .filter(([column]) => !used.includes(column))
            .map(([column, weight]) => weight + brute(rest, [...used, column])),
        );
  const random = seededRandom(3);
  for (let round = 0; round < 400; round++) {
    const weight = () => (round % 2 ? random() : Math.ceil(random() * 3));
    const weights = Array.from(
      { length: 1 + (round % 7) },
      () => new Map([0, 1, 2, 3, 4].filter(() => random() < 0.5).map((column) => [column, weight()])),
    );
    expect(bestAssignment(weights)).toBeCloseTo(brute(weights), 9);
  }
});

test('the bootstrap is repeatable, and as wide as theory says', () => {
  const notes = Array.from({ length: 400 }, (_, i) => i % 2);
  const mean = (sample: readonly number[]) => sample.reduce((a, b) => a + b) / sample.length;
  const margin = 1.96 * Math.sqrt(0.25 / 400);
  expect(bootstrap(notes, mean)).toEqual([expect.closeTo(0.5 - margin, 1.8), expect.closeTo(0.5 + margin, 1.8)]);
  expect(bootstrap(notes, mean)).toEqual(bootstrap(notes, mean));
  expect(bootstrap([1], mean)).toBeNull();
});

describe('a note against its gold', () => {
  const score = async (gold: string, found: string) => evaluate([[readMarkup('a', gold), await analysisOf(found)]]);

  test('spans match exactly or by overlap, and only within their type', async () => {
    const { spans } = await score(
      '{He|H} has {chest pain|P}, {gout|P}, {a CT|T}',
      '{He|H} has chest {pain|P}, {gout|P}, {a CT|R}',
    );
    expect(spans.exact).toMatchObject({
      ...near(1 / 3, 1 / 3),
      gold: 3,
      types: { person: { f1: 1 }, test: { f1: 0 } },
    });
    expect(spans.overlap).toMatchObject(near(2 / 3, 2 / 3));
  });

  test('status is scored on the problems that both sides have', async () => {
    const { status } = await score('{a|P-} {b|P-} {c|P} {d|P?} {e|R-}', '{a|P-} {b|P} {c|P} d {e|R}');
    expect(status).toMatchObject({
      problems: 3,
      accuracy: 2 / 3,
      statuses: { absent: near(1 / 2, 1), present: near(1, 1 / 2) },
    });
  });

  test('the concept score leaves out persons and singletons, and keeps pronouns', async () => {
    const gold = '{He|H:p} {he|H:p} {gout|P:g} {it|N:g} {CT|T}';
    const onlyConcepts = await score(gold, '{He|H} {he|H} {gout|P:g} {it|N:g} CT');
    expect(onlyConcepts.concept.mean).toBe(1);
    expect(onlyConcepts.coreference.mean).toBeLessThan(0.8);
    expect((await score(gold, '{He|H:p} {he|H:p} {gout|P} {it|N} {CT|T}')).concept.mean).toBe(0);
  });

  test('links and filtered pairs are judged by the gold chains, and errors are listed', async () => {
    const gold = readMarkup('a', '{a|P:1} {b|P:1}\n{c|P} d {e|P}');
    const pair = (mention: number, reason: string) => ({
      mention,
      other: 0,
      reason,
      rule: reason,
      values: null,
      explanation: '',
    });
    const found = await analysisOf('{a|P} {b|P:2}\n{c|P:2} {d|P:2} {e|P}', {
      filtered: [pair(1, 'dose'), pair(2, 'side'), pair(3, 'site'), pair(4, 'episode')],
    });
    expect(evaluate([[gold, found]])).toMatchObject({
      links: { right: 0, wrong: 1, unjudged: 1, precision: 0 },
      diagnostics: { right: 1, wrong: 1, unjudged: 1, precision: 1 / 2 },
      filtered: { right: 2, precision: 2 / 3 },
    });
    expect(
      findLinkErrors(gold, found).map(({ kind, rule, mention, other }) => [
        kind,
        rule,
        mention.line,
        mention.context,
        other.start,
      ]),
    ).toEqual([
      ['filtered', 'dose', 1, 'a [b] c d e', 0],
      ['missed', null, 1, 'a [b] c d e', 0],
      ['wrong', 'labelled', 2, 'a b [c] d e', 2],
    ]);
  });
});
