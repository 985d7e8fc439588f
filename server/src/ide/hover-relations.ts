/** The parts of a hover that speak of other mentions. */
import type { Analysis, FilteredPair, Mention } from '../types';
import { around, instanceOf, instancesOf, isPronoun, referentType } from './lookup';
import type { Markup } from './markup';
import { attributesOf, attributeWords, difference, instanceDetail, lineOf, oneLine, sectionOf } from './wording';

const LIMITS = { mentions: 8, filtered: 3, instances: 5, values: 12 };

export function chainLines(analysis: Analysis, mention: Mention, markup: Markup): string[] {
  const chain = instanceOf(analysis, mention);
  if (chain.length === 1) return [];
  // A long chain is shown by its first mention and the nearest that say more than "she".
  const named = chain.filter((index) => index === mention.index || !isPronoun(analysis.mentions[index]));
  const listed = chain.length > LIMITS.mentions ? named : chain;
  const near = around(listed, listed.indexOf(mention.index), LIMITS.mentions);
  const shown = [...new Set([chain[0], ...near])].filter((index) => index !== mention.index);
  const links = shown.map((index) => linkTo(analysis, index, markup));
  const heading = markup.strong(`Same ${referentType(analysis, mention)}:`);
  const lines = [`${heading} ${[...links, ...more(chain.length - 1 - shown.length)].join(' · ')}`];

  const link =
    analysis.links.find((link) => link.mention === mention.index) ??
    analysis.links.find((link) => link.other === mention.index);
  if (link !== undefined) {
    const other = analysis.mentions[link.mention === mention.index ? link.other : link.mention];
    lines.push(`Linked to ${lineOf(analysis, other)}: ${markup.text(oneLine(link.explanation, 200))}`);
  }
  return lines;
}

/** Paragraphs on what a veto kept apart from the mention, and on the rest of its concept. */
export function instanceLines(analysis: Analysis, mention: Mention, markup: Markup): string[][] {
  const pairs = filteredPairs(analysis, mention);
  const apart = pairs.map(({ pair, from, other }) => {
    const what = markup.text(difference(pair, from));
    return `${markup.strong('Not the same as')} ${linkTo(analysis, other, markup)}: ${what}`;
  });

  const { all, own } = instancesOf(analysis, mention);
  const results = all.filter((instance) => attributesOf(analysis, instance).value !== undefined);
  const inSeries = new Set(results.length > 1 ? results : []);
  const told = (instance: readonly number[]): boolean =>
    instance === all[own] || inSeries.has(instance) || pairs.some(({ other }) => instance.includes(other));
  const rest = all.filter((instance) => !told(instance));
  const earlier = (instances: readonly (readonly number[])[]): number =>
    instances.filter(([first]) => first < mention.index).length;

  const values = around([...inSeries], earlier(results), LIMITS.values).map((instance) =>
    valueOf(analysis, instance, instance === all[own], markup),
  );
  const others = around(rest, earlier(rest), LIMITS.instances).map((instance) => {
    const detail = [instanceDetail(analysis, instance), sectionOf(analysis, analysis.mentions[instance[0]])];
    return [linkTo(analysis, instance[0], markup), ...detail.flatMap((part) => (part ? markup.text(part) : []))].join(
      ' · ',
    );
  });
  const series = [values.join(' → '), ...more(inSeries.size - values.length)].join(' ');
  return [
    apart,
    values.length > 0 ? [`${markup.strong('Values, in the order of the note:')} ${series}`] : [],
    others.length > 0 ? [markup.strong('Other instances:'), ...others, ...more(rest.length - others.length)] : [],
  ];
}

interface Apart {
  readonly pair: FilteredPair;
  readonly from: 'later' | 'earlier';
  readonly other: number;
}

/** The nearest pairs that have the mention's chain on one side, one for each mention on the other side. */
function filteredPairs(analysis: Analysis, mention: Mention): Apart[] {
  const chain = new Set(instanceOf(analysis, mention));
  const byOther = new Map<number, Apart>();
  for (const pair of analysis.filtered) {
    if (!chain.has(pair.mention) && !chain.has(pair.other)) continue;
    const from = chain.has(pair.mention) ? 'later' : 'earlier';
    const other = from === 'later' ? pair.other : pair.mention;
    if (!byOther.has(other)) byOther.set(other, { pair, from, other });
  }
  const distance = ({ other }: Apart): number => Math.abs(other - mention.index);
  const nearest = [...byOther.values()].sort((a, b) => distance(a) - distance(b)).slice(0, LIMITS.filtered);
  return nearest.sort((a, b) => a.other - b.other);
}

function valueOf(analysis: Analysis, instance: readonly number[], isOwn: boolean, markup: Markup): string {
  const { value, unit, date } = attributesOf(analysis, instance);
  const [[, result]] = attributeWords({ value, unit });
  const when = date ? ` (${markup.text(oneLine(date.text))})` : '';
  return (isOwn ? markup.strong(result) : markup.link(result, value!)) + when;
}

function linkTo(analysis: Analysis, index: number, markup: Markup): string {
  const mention = analysis.mentions[index];
  return `${markup.link(oneLine(mention.text, 40), mention)} (${lineOf(analysis, mention)})`;
}

function more(count: number): string[] {
  return count > 0 ? [`and ${count} more`] : [];
}
