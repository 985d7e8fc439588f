import { canShareChain } from '../corrections/constraints';
import type { Decision } from '../corrections/correction';
import { tokensOf } from '../text/positions';
import { type Analysis, type Mention, MENTION_TYPES, type Span, STATUSES } from '../types';
import { wordsIn } from './corrections';
import { diagnosedPairs } from './diagnostics';
import { instanceOf, instancesOf, mentionAt, referentType } from './lookup';
import { instanceDetail, lineOf, oneLine, STATUS_WORDS } from './wording';

export interface CorrectionOffer {
  readonly title: string;
  readonly decision: Decision<Span>;
}

const MOST_LINKS = 5;
/** In tokens. A longer selection is a passage, whose first and last mentions can be linked. */
const LONGEST_ADDITION = 12;

/** What can be put right at a cursor or a selection, the likeliest first. */
export function correctionOffers(analysis: Analysis, selection: Span, allReasons = false): CorrectionOffer[] {
  const words = wordsIn(analysis, selection.end > selection.start ? selection : wordAt(analysis, selection.start));
  const selected = selection.end > selection.start ? words : undefined;
  const exact =
    selected && analysis.mentions.find(({ start, end }) => start === selected.start && end === selected.end);
  const first = exact ?? mentionAt(analysis, (selected ?? selection).start);
  const last = exact ?? (selected ? mentionAt(analysis, selected.end - 1) : first);
  const within = first && (!selected || selected.end <= first.end) ? first : undefined;
  return [
    ...(within ? mentionOffers(analysis, within, allReasons) : []),
    ...(!within && first && last && canLink(analysis, last, first) ? [linkOffer(analysis, last, first)] : []),
    ...(words && !exact && (selected || !within) ? additionOffers(analysis, words) : []),
  ];
}

/** A cursor at the end of a word is on that word. */
function wordAt({ note }: Analysis, offset: number): Span {
  const start = /[\p{L}\p{N}]/u.test(note.text[offset] ?? '') ? offset : offset - 1;
  return { start, end: start + 1 };
}

function mentionOffers(analysis: Analysis, at: Mention, allReasons: boolean): CorrectionOffer[] {
  const name = quoted(at.text);
  const offer = (title: string, decision: Decision<Span>): CorrectionOffer => ({ title, decision });
  const dismissals = diagnosedPairs(analysis, allReasons)
    .filter(({ mention }) => mention === at.index)
    .map((pair) => {
      const other = analysis.mentions[pair.other];
      return offer(`Dismiss the difference in ${pair.reason} from ${lineOf(analysis, other)}`, {
        kind: 'dismiss',
        at,
        other,
      });
    });
  const statuses = at.status === null ? [] : STATUSES.filter((status) => status !== at.status);
  return [
    ...dismissals,
    ...(analysis.chainOf[at.index] === null ? [] : [offer(`Unlink ${name} from its chain`, { kind: 'unlink', at })]),
    ...linkCandidates(analysis, at).map((other) => linkOffer(analysis, at, other)),
    ...statuses.map((status) =>
      offer(`Set the status of ${name}: ${STATUS_WORDS[status]}`, { kind: 'status', at, status }),
    ),
    ...MENTION_TYPES.filter((type) => type !== at.type).map((type) =>
      offer(`Change ${name} to a ${type}`, { kind: 'retype', at, type }),
    ),
    offer(`Remove the mention ${name}`, { kind: 'remove', at }),
  ];
}

/** One mention an instance: those of the same concept, then the nearest of any that fits, earlier before later. */
function linkCandidates(analysis: Analysis, mention: Mention): Mention[] {
  const { mentions } = analysis;
  const distance = ({ index }: Mention): number =>
    index < mention.index ? mention.index - index : (index - mention.index) * 4;
  const nearestFirst = (some: readonly Mention[]): Mention[] => [...some].sort((a, b) => distance(a) - distance(b));
  const ofConcept = instancesOf(analysis, mention).all.flatMap((instance) => instance.map((index) => mentions[index]));
  const candidates = new Map<number, Mention>();
  for (const other of [...nearestFirst(ofConcept), ...nearestFirst(mentions)]) {
    if (other.type === 'pronoun' || !canLink(analysis, mention, other)) continue;
    const [instance] = instanceOf(analysis, other);
    if (!candidates.has(instance)) candidates.set(instance, other);
    if (candidates.size === MOST_LINKS) break;
  }
  return [...candidates.values()];
}

function canLink(analysis: Analysis, mention: Mention, other: Mention): boolean {
  const apart = instanceOf(analysis, mention)[0] !== instanceOf(analysis, other)[0];
  return apart && canShareChain(mention.type, referentType(analysis, other));
}

function linkOffer(analysis: Analysis, at: Mention, other: Mention): CorrectionOffer {
  const detail = instanceDetail(analysis, [other.index]);
  const title = `Link ${quoted(at.text)} to ${quoted(other.text)} on ${lineOf(analysis, other)}${detail && ` (${detail})`}`;
  return { title, decision: { kind: 'link', at, other } };
}

function additionOffers({ note }: Analysis, at: Span): CorrectionOffer[] {
  const { firstToken, endToken } = tokensOf(note, at);
  if (endToken - firstToken > LONGEST_ADDITION) return [];
  const name = quoted(note.text.slice(at.start, at.end));
  return MENTION_TYPES.map((type) => ({ title: `Mark ${name} as a ${type}`, decision: { kind: 'add', at, type } }));
}

function quoted(text: string): string {
  return `“${oneLine(text, 40)}”`;
}
