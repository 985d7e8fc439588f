import type { Section, SectionKind, Sentence, Token } from '../types';
import { type Header, readHeader } from './headers';
import type { LogicalLine } from './lines';

type OpenSection = { -readonly [Key in keyof Section]: Section[Key] };

/** Sections that are divided under labels of their own: "Lungs:", "# Anemia:", "Mother:". */
const DIVISIBLE = new Set<SectionKind>([
  'exam',
  'review_of_systems',
  'results',
  'course',
  'assessment',
  'family_history',
  'social_history',
  'past_history',
  'present_illness',
  'medications',
  'admission_medications',
  'discharge_medications',
  'diagnoses',
  'instructions',
  'follow_up',
  'procedures',
]);
/** Titles that open a section elsewhere, but are mere labels within these kinds. */
const LABELS_WITHIN: Partial<Record<SectionKind, RegExp>> = {
  results: /^(?:impression|conclusions?|indications?|history|exam|examination)$/,
  course: /^(?:dispo|pe|patient|labs|imaging|management)$/,
  assessment: /^(?:dispo|pe|patient|labs|imaging|management|medications?)$/,
  exam: /^(?:vitals|vital signs|admission|discharge|admitted)$/,
};

export function findSections(
  text: string,
  tokens: readonly Token[],
  lines: readonly LogicalLine[],
  sentences: readonly Sentence[],
): Section[] {
  const sections: OpenSection[] = [];
  let top: number | null = null;
  let topIsOneLine = false;

  const closeAt = (offset: number, withTop: boolean): void => {
    const last = sections.at(-1);
    if (last !== undefined && last.parent !== null) last.end = Math.min(last.end, offset);
    if (withTop && top !== null) {
      sections[top].end = offset;
      top = null;
    }
  };
  const open = (header: Header, start: number, afterBlankLine: boolean): void => {
    const span = { start: tokens[header.firstToken].start, end: tokens[header.endToken - 1].end };
    const title = text.slice(span.start, span.end).replace(/\s+/g, ' ');
    const outer = top === null ? null : sections[top].kind;
    const nested = outer !== null && nestsIn(outer, header, title, afterBlankLine && topIsOneLine);
    closeAt(start, !nested);
    const kind = nested ? outer : (header.kind ?? 'other');
    sections.push({ start, end: text.length, header: span, title, kind, parent: nested ? top : null });
    if (!nested) [top, topIsOneLine] = [sections.length - 1, !header.alone];
  };

  let sentence = 0;
  for (const line of lines) {
    const { start } = tokens[line.firstToken];
    if (line.header !== null) open(line.header, start, line.afterBlankLine);
    else if (line.afterBlankLine && top !== null && endsWithItsParagraph(sections[top].kind, topIsOneLine)) {
      closeAt(start, true);
    }
    for (; sentence < sentences.length && sentences[sentence].firstToken < line.endToken; sentence++) {
      const { firstToken, endToken } = sentences[sentence];
      // Dictation runs headers on within a paragraph: "...at home. FAMILY HISTORY: ...".
      if (firstToken === line.firstToken || tokens[firstToken].text === tokens[firstToken].word) continue;
      const header = readHeader(tokens, firstToken, endToken);
      if (header?.kind && tokens[header.endToken]?.word === ':') open(header, tokens[firstToken].start, false);
    }
  }
  return sections;
}

function nestsIn(outer: SectionKind, header: Header, title: string, outerHasEnded: boolean): boolean {
  if (header.kind !== null) return !header.alone && (LABELS_WITHIN[outer]?.test(title.toLowerCase()) ?? false);
  return DIVISIBLE.has(outer) && (header.problemHeading || !outerHasEnded || outer === 'course' || outer === 'exam');
}

/** "Allergies: none" must not make an allergen of every drug in the paragraphs below it. */
function endsWithItsParagraph(kind: SectionKind, oneLine: boolean): boolean {
  return oneLine && ['allergies', 'family_history', 'demographics', 'complaint', 'other'].includes(kind);
}
