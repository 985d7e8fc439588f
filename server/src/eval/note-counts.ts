import { type LabelledNote, MENTION_TYPES, type MentionType, type Status, STATUSES } from '../types';
import { type ChainTallies, tallyChains } from './chain-measures';
import { allChains, conceptChains, type Found, judgeOfPairs, sideOf } from './comparison';
import { tallyExact, tallyOverlap, typedSpanKey } from './spans';
import { recordOf, type Tally } from './tally';

/** The reasons that give a diagnostic under the default settings. */
const DIAGNOSED_REASONS = ['dose', 'side', 'site'];

/** Claims about pairs of mentions. One is unjudged when the gold lacks either span. */
export interface Verdicts {
  readonly right: number;
  readonly wrong: number;
  readonly unjudged: number;
}

/** All that the scores need of one note, so that its analysis need not be kept. */
export interface NoteCounts {
  readonly exact: Record<MentionType, Tally>;
  readonly overlap: Record<MentionType, Tally>;
  /** Over the problems that both sides have, where the gold gives a status. */
  readonly statuses: Record<Status, Tally>;
  readonly coreference: ChainTallies;
  readonly concept: ChainTallies;
  readonly links: Verdicts;
  readonly diagnostics: Verdicts;
  readonly filtered: Verdicts;
}

export function countNote(gold: LabelledNote, found: Found): NoteCounts {
  const byType = (tally: typeof tallyExact): Record<MentionType, Tally> =>
    recordOf(MENTION_TYPES, (type) => {
      const [goldSpans, foundSpans] = [gold, found].map(({ mentions }) =>
        mentions.filter((span) => span.type === type),
      );
      return tally(goldSpans, foundSpans);
    });

  const sameInGold = judgeOfPairs(gold);
  const judge = (claims: readonly { mention: number; other: number }[], same: boolean): Verdicts => {
    const answers = claims.map(({ mention, other }) => sameInGold(found.mentions[mention], found.mentions[other]));
    const count = (wanted?: boolean): number => answers.filter((answer) => answer === wanted).length;
    return { right: count(same), wrong: count(!same), unjudged: count(undefined) };
  };

  return {
    exact: byType(tallyExact),
    overlap: byType(tallyOverlap),
    statuses: tallyStatuses(gold, found),
    coreference: tallyChains(allChains(gold), allChains(sideOf(found))),
    concept: tallyChains(conceptChains(gold), conceptChains(sideOf(found))),
    links: judge(found.links, true),
    diagnostics: judge(
      found.filtered.filter(({ reason }) => DIAGNOSED_REASONS.includes(reason)),
      false,
    ),
    filtered: judge(found.filtered, false),
  };
}

function tallyStatuses(gold: LabelledNote, found: Found): Record<Status, Tally> {
  const statusAt = new Map(found.mentions.map((mention) => [typedSpanKey(mention), mention.status]));
  const tallies = recordOf(STATUSES, () => ({ recalled: 0, gold: 0, correct: 0, found: 0 }));
  for (const mention of gold.mentions) {
    const status = statusAt.get(typedSpanKey(mention));
    if (mention.type !== 'problem' || !mention.status || !status) continue;
    tallies[mention.status].gold++;
    tallies[status].found++;
    if (status === mention.status) tallies[status].correct = ++tallies[status].recalled;
  }
  return tallies;
}
