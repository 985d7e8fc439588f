import type { NoteText, Span } from '../types';
import { oneLine } from './wording';

/** A section without the blank lines that follow it. */
export interface Heading extends Span {
  readonly title: string;
  readonly header: Span;
  readonly children: readonly Heading[];
}

export function outline({ text, sections }: NoteText): Heading[] {
  const roots: Heading[] = [];
  const childrenOf = sections.map((): Heading[] => []);
  sections.forEach(({ start, end, header, title, parent }, i) => {
    const lastWord = Math.max(header.end, start + text.slice(start, end).trimEnd().length);
    const heading = { start, end: lastWord, header, title: oneLine(title), children: childrenOf[i] };
    (parent === null ? roots : childrenOf[parent]).push(heading);
  });
  return roots;
}
