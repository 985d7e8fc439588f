import type { Analysis, Mention } from '../types';
import { instanceOf, instancesOf, mentionAt } from './lookup';
import { instanceDetail, lineOf, oneLine, sectionOf, STATUS_WORDS } from './wording';

export type Direction = 'next' | 'previous';

export interface Jump {
  readonly target: Mention | null;
  /** Where the jump landed, or why there is nowhere to go, for a screen reader to say. */
  readonly announcement: string;
}

const NO_MENTION: Jump = { target: null, announcement: 'No mention at the cursor.' };

/** The chain at an offset, in text order: its first mention is the definition, and all are the references. */
export function chainAt(analysis: Analysis, offset: number): Mention[] {
  const mention = mentionAt(analysis, offset);
  return mention === undefined ? [] : instanceOf(analysis, mention).map((index) => analysis.mentions[index]);
}

export function stepThroughChain(analysis: Analysis, offset: number, direction: Direction): Jump {
  const mention = mentionAt(analysis, offset);
  if (mention === undefined) return NO_MENTION;
  const chain = instanceOf(analysis, mention);
  if (chain.length === 1) {
    const others = instancesOf(analysis, mention).all.length - 1;
    const aside = others === 0 ? '' : ` Its concept has ${others} other instance${others === 1 ? '' : 's'}.`;
    return { target: null, announcement: `No other mention is linked to ${oneLine(mention.text)}.${aside}` };
  }
  const place = neighbour(chain.indexOf(mention.index), chain.length, direction);
  const target = analysis.mentions[chain[place]];
  const status = target.status === null || target.status === 'present' ? '' : STATUS_WORDS[target.status];
  return landOn(analysis, target, status, `mention ${place + 1} of ${chain.length}`);
}

export function stepThroughInstances(analysis: Analysis, offset: number, direction: Direction): Jump {
  const mention = mentionAt(analysis, offset);
  if (mention === undefined) return NO_MENTION;
  const { all, own } = instancesOf(analysis, mention);
  if (all.length === 1) return { target: null, announcement: `No other instance of ${oneLine(mention.text)}.` };
  const place = neighbour(own, all.length, direction);
  const detail = instanceDetail(analysis, all[place]);
  return landOn(analysis, analysis.mentions[all[place][0]], detail, `instance ${place + 1} of ${all.length}`);
}

function neighbour(place: number, count: number, direction: Direction): number {
  return (place + (direction === 'previous' ? count - 1 : 1)) % count;
}

function landOn(analysis: Analysis, target: Mention, detail: string, place: string): Jump {
  const parts = [oneLine(target.text), detail, place, lineOf(analysis, target), sectionOf(analysis, target)];
  return { target, announcement: parts.filter(Boolean).join(', ') };
}
