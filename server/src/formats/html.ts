import { createHash } from 'node:crypto';
import { type Analysis, MENTION_TYPES, type Span } from '../types';
import { escapeMarkup } from './escape-markup';
import { type Source, titleOf } from './format';
import { SCRIPT, STYLE } from './html-assets';
import { namingMention } from './instances';
import { type ResultMention, resultMentions } from './json';
import { oneLine } from './one-line';
import { describeFiltered, factsOf, summarize } from './wording';

/** One page that loads nothing. Its policy lets only our own style and script run. */
export function writeHtml(analysis: Analysis, source: Source): string {
  const title = escapeMarkup(oneLine(titleOf(source)));
  const policy = `default-src 'none'; style-src ${digest(STYLE)}; script-src ${digest(SCRIPT)}; base-uri 'none'; form-action 'none'`;
  const legend = MENTION_TYPES.map((type) => `<span class="${type}">${type}</span>`).join(' · ');
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title}</title>
<style>${STYLE}</style>
</head>
<body>
<header>
<a class="skip" href="#chains">Skip to the chains</a>
<h1>${title}</h1>
<p>${summarize(analysis)}</p>
<p>${legend} · <span class="qualified">denied, uncertain or not the patient's</span> · <span class="apart">kept apart</span></p>
</header>
<main>${markText(analysis)}</main>
<aside>
<section id="selection"><h2>Mention</h2><p id="details" aria-live="polite">Point at a mention, or tab to it.
Its chain lights up, and the left and right arrow keys move along it.</p></section>
<section id="chains" tabindex="-1"><h2>Chains</h2>${listChains(analysis)}</section>
</aside>
<footer>Found by Clinical Coref (model ${escapeMarkup(analysis.modelVersion)}), which makes mistakes. Check against the note.</footer>
<script>${SCRIPT}</script>
</body>
</html>
`;
}

function digest(code: string): string {
  return `'sha256-${createHash('sha256').update(code).digest('base64')}'`;
}

interface Mark extends Span {
  readonly index: number;
  readonly attributes: string;
}

/** Mentions nest. One that crosses the end of another, as given mentions may, is closed there and opened again. */
function markText(analysis: Analysis): string {
  const { text } = analysis.note;
  const open: Mark[] = [];
  const parts: string[] = [];
  let written = 0;
  const writeUpTo = (offset: number): void => {
    parts.push(escapeMarkup(text.slice(written, offset)));
    written = offset;
  };
  const closeUpTo = (offset: number): void => {
    for (let end = soonestEnd(open); end <= offset; end = soonestEnd(open)) {
      writeUpTo(end);
      const closed = open.splice(open.findIndex((mark) => mark.end === end));
      const crossing = closed.filter((mark) => mark.end > end);
      parts.push('</span>'.repeat(closed.length), ...crossing.map(({ attributes }) => `<span ${attributes}>`));
      open.push(...crossing);
    }
    writeUpTo(offset);
  };
  for (const mark of marksOf(analysis)) {
    closeUpTo(mark.start);
    parts.push(`<span id="m${mark.index}" tabindex="0" ${mark.attributes}>`);
    open.push(mark);
  }
  closeUpTo(text.length);
  return parts.join('');
}

function soonestEnd(marks: readonly Mark[]): number {
  return marks.reduce((soonest, { end }) => Math.min(soonest, end), Infinity);
}

function marksOf(analysis: Analysis): Mark[] {
  const places = new Map(analysis.chains.flatMap(({ mentions }) => mentions.map((index, place) => [index, place + 1])));
  const keptApart = new Map<number, string[]>();
  for (const pair of analysis.filtered.filter(({ dismissed }) => !dismissed)) {
    keptApart.set(pair.mention, [...(keptApart.get(pair.mention) ?? []), describeFiltered(analysis, pair)]);
  }

  return resultMentions(analysis).map((mention, index) => {
    const { start, end, type, status, chain } = mention;
    const place = chain === null ? '' : `, mention ${places.get(index)} of ${analysis.chains[chain].mentions.length}`;
    const lines = [mention.text, type + place, ...describe(mention), ...(keptApart.get(index) ?? [])];
    const classes = [type, status && status !== 'present' && 'qualified', keptApart.has(index) && 'apart'];
    const attributes = [
      `class="${classes.filter(Boolean).join(' ')}"`,
      ...(chain === null ? [] : [`data-chain="${chain}"`]),
      `data-details="${lines.map((line) => escapeMarkup(oneLine(line))).join('&#10;')}"`,
    ];
    return { start, end, index, attributes: attributes.join(' ') };
  });
}

function describe(mention: ResultMention): string[] {
  const { cue, section, link, term } = mention;
  return [
    factsOf(mention).join(', '),
    cue && `Cue: ${cue.text}`,
    section && `Section: ${section.title}`,
    link && `Linked: ${link.explanation}`,
    term && [term.name, term.system, term.code, term.definition].filter(Boolean).join(' · '),
  ].flatMap((line) => line || []);
}

function listChains({ chains, mentions }: Analysis): string {
  if (chains.length === 0) return '<p>Nothing is mentioned twice.</p>';
  const items = MENTION_TYPES.flatMap((type) => chains.filter((chain) => chain.type === type)).map((chain) => {
    const naming = namingMention(chain.mentions.map((index) => mentions[index]));
    const name = escapeMarkup(oneLine(naming.text));
    const count = chain.mentions.length;
    const data = `data-chain="${chain.id}" data-details="${name}&#10;${chain.type}, ${count} mentions"`;
    const facts = escapeMarkup(oneLine([`×${count}`, ...factsOf(naming)].join(' · ')));
    return `<li><a class="${chain.type}" href="#m${chain.mentions[0]}" ${data}>${name}</a> <small>${facts}</small></li>`;
  });
  return `<ul>\n${items.join('\n')}\n</ul>`;
}
