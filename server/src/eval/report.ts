import { oneLine } from '../formats/one-line';
import type { Interval } from './bootstrap';
import type { LinkError } from './link-errors';
import type { CountedScore, PairScores, Scores } from './scores';
import type { Score } from './tally';

const MEASURES = { muc: 'MUC', bcubed: 'B-cubed', ceafe: 'CEAF-e', ceafm: 'CEAF-m', blanc: 'BLANC' } as const;

export function writeScores(scores: Scores): string {
  const { spans, status, coreference, concept } = scores;
  const headline = (name: string, value: number, interval: Interval | null): string[] => [
    name,
    figure(value),
    interval?.map(figure).join('-') ?? '-',
  ];
  const spanRow = (name: string, exact: CountedScore, overlap: Score): string[] => [
    name,
    ...counted(exact),
    figure(overlap.f1),
  ];
  const chainTable = (title: string, chains: Scores['concept']): string[][] => [
    [title, 'Precision', 'Recall', 'F1'],
    ...keysOf(MEASURES).map((measure) => [MEASURES[measure], ...figures(chains[measure])]),
  ];

  const tables = [
    [
      [`${scores.notes} ${scores.notes === 1 ? 'note' : 'notes'}`, 'Score', '95% interval'],
      headline('i2b2 measure', coreference.mean, coreference.interval),
      headline('Concept score', concept.mean, concept.interval),
      headline('Span F1, exact', spans.exact.f1, spans.exact.interval),
      headline('Span F1, overlap', spans.overlap.f1, spans.overlap.interval),
      ...(status ? [headline('Status accuracy', status.accuracy, status.interval)] : []),
    ],
    [
      ['Spans', 'Gold', 'Found', 'Precision', 'Recall', 'F1', 'Overlap F1'],
      ...keysOf(spans.exact.types).map((type) => spanRow(type, spans.exact.types[type], spans.overlap.types[type])),
      spanRow('the first three', spans.exact, spans.overlap),
    ],
    status && [
      ['Status of problems', 'Gold', 'Found', 'Precision', 'Recall', 'F1'],
      ...Object.entries(status.statuses)
        .filter(([, { gold, found }]) => gold + found > 0)
        .map(([name, score]) => [name, ...counted(score)]),
    ],
    chainTable('All chains', coreference),
    chainTable('Concept chains', concept),
    [
      ['Pairs', 'Right', 'Wrong', 'Unjudged', 'Precision'],
      pairRow('Links', scores.links),
      pairRow('Diagnostics', scores.diagnostics),
      pairRow('All filtered pairs', scores.filtered),
    ],
  ];
  return tables.flatMap((rows) => (rows ? layOut(rows) : [])).join('\n');
}

const ERROR_NAMES = { wrong: 'wrong link', missed: 'missed link', filtered: 'wrongly kept apart' };

export function writeLinkError({ note, kind, rule, mention, other }: LinkError): string {
  const rows = [other, mention].map(({ line, context }) => `${String(line).padStart(6)}  ${context}\n`);
  return `${oneLine(note)}: ${ERROR_NAMES[kind]}${rule === null ? '' : ` (${rule})`}\n${rows.join('')}\n`;
}

function pairRow(name: string, { right, wrong, unjudged, precision }: PairScores): string[] {
  return [name, ...[right, wrong, unjudged].map(String), precision === null ? '-' : figure(precision)];
}

function counted(score: CountedScore): string[] {
  return [String(score.gold), String(score.found), ...figures(score)];
}

function figures({ precision, recall, f1 }: Score): string[] {
  return [precision, recall, f1].map(figure);
}

function figure(value: number): string {
  return value.toFixed(3);
}

function keysOf<Key extends string>(record: Record<Key, unknown>): Key[] {
  return Object.keys(record) as Key[];
}

function layOut(rows: readonly (readonly string[])[]): string {
  const widths = rows[0].map((_, column) => Math.max(...rows.map((row) => row[column].length)));
  const cell = (text: string, column: number): string =>
    column === 0 ? text.padEnd(18) : text.padStart(widths[column]);
  return rows.map((row) => `${row.map(cell).join('  ')}\n`).join('');
}
