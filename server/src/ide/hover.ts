import type { Analysis, Mention } from '../types';
import { chainLines, instanceLines } from './hover-relations';
import { instanceOf } from './lookup';
import type { Markup } from './markup';
import { attributeWords, oneLine, sectionOf, STATUS_WORDS } from './wording';

/** Below this, the tagger's span and type are less than a fair bet. */
const LOW_CONFIDENCE = 0.6;

/** What the mention is, what it is the same as, and what it is not. The length is bounded whatever the note. */
export function hover(analysis: Analysis, mention: Mention, markup: Markup): string {
  const paragraphs = [
    [headline(analysis, mention, markup), ...factLines(analysis, mention).map(markup.text)],
    termLines(mention).map(markup.text),
    chainLines(analysis, mention, markup),
    ...instanceLines(analysis, mention, markup),
  ];
  return paragraphs
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.join(markup.lineBreak))
    .join('\n\n');
}

function headline(analysis: Analysis, mention: Mention, markup: Markup): string {
  const parts = [markup.strong(oneLine(mention.text)), mention.type];
  const { status, cue } = mention;
  // A "present" drug would read as one that is being taken, which the status does not say.
  if (status === 'present' && mention.type === 'problem') parts.push(STATUS_WORDS[status]);
  if (status !== null && status !== 'present') {
    parts.push(markup.strong(STATUS_WORDS[status]) + (cue ? `, from “${markup.text(oneLine(cue.text))}”` : ''));
  }
  const chain = instanceOf(analysis, mention);
  if (chain.length > 1) parts.push(`mention ${chain.indexOf(mention.index) + 1} of ${chain.length}`);
  return parts.join(' · ');
}

function factLines(analysis: Analysis, mention: Mention): string[] {
  const lines: string[] = [];
  const attributes = attributeWords(mention.attributes);
  if (attributes.length > 0) {
    lines.push(attributes.map(([name, words]) => `${name[0].toUpperCase()}${name.slice(1)}: ${words}`).join(' · '));
  }
  const section = sectionOf(analysis, mention);
  if (section !== null) lines.push(`Section: ${section}`);
  if (mention.source === 'correction') lines.push('Marked by a correction.');
  if (mention.source === 'tagger' && mention.confidence !== null && mention.confidence < LOW_CONFIDENCE) {
    lines.push(`Low confidence (${Math.floor(mention.confidence * 100)}%): the extent or the type may be wrong.`);
  }
  return lines;
}

function termLines({ term }: Mention): string[] {
  if (term === undefined) return [];
  const code = [term.system, term.code].filter(Boolean).join(' ');
  return [
    `Term: ${oneLine(term.name, 100)}${term.code ? ` · ${oneLine(code, 100)}` : ''}`,
    ...(term.definition ? [`Definition: ${oneLine(term.definition, 500)}`] : []),
  ];
}
