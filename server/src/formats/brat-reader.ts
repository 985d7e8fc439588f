import { InputError } from '../errors';
import type { LabelledNote, Span } from '../types';
import { Counting, SURROGATE_PAIRS } from './counting';
import { filledLines, type Label, type LabelReading, quotes, type TextFile, toLabelledNote } from './labels';

interface TextBound {
  readonly id: string;
  readonly label: string;
  readonly fragments: readonly Span[];
  readonly quoted: string;
  readonly where: string;
}

/** Any other line: an event, a relation, an equivalence or an attribute. */
interface Statement {
  readonly id: string;
  readonly fields: readonly string[];
  readonly where: string;
}

const TEXT_BOUND = /^(T\S*)\s+(\S+)\s+(\d+[ \xa0]+\d+(?: *; *\d+[ \xa0]+\d+)*)(?:\s(.*))?$/s;
const STATEMENT_ID = /^(?:\*|[ERAM]\d\S*)$/;
const FURTHEST_MOVE = 500;
const COMMENT_OR_NORMALIZATION = /^(?:#|N\d)/;

export function readBrat(name: string, text: string, file: TextFile, reading: LabelReading): LabelledNote {
  const { bounds, statements } = parse(file);
  const spans = locate(bounds, text, file.path, reading);
  const labels = new Map<string, Label>();
  bounds.forEach(({ id, label, where }, i) => {
    if (labels.has(id)) throw new InputError(`${where}: an earlier line has the same id.`);
    labels.set(id, { ...spans[i], type: reading.type(label), status: 'present' });
  });

  // An event stands for its trigger.
  const triggers = new Map(statements.filter(({ id }) => id[0] === 'E').map(({ id, fields }) => [id, fields[0]]));
  const linked: Label[][] = [];
  for (const { id, fields, where } of statements) {
    const labelOf = (argument: string): Label => {
      const target = withoutRole(argument);
      const label = labels.get(withoutRole(triggers.get(target) ?? target));
      if (label === undefined) throw new InputError(`${where}: the line refers to a span that the file does not have.`);
      return label;
    };
    const [kind, ...rest] = fields;
    if (id[0] === 'A' || id[0] === 'M') {
      const status = reading.status([kind, ...rest.slice(1)].join('='));
      if (status !== null) labelOf(rest[0]).status = status;
    } else if (id[0] !== 'E' && reading.meansSame(kind)) {
      linked.push(rest.map(labelOf));
    }
  }
  return toLabelledNote(name, text, [...labels.values()], linked);
}

function withoutRole(argument: string): string {
  return argument.slice(argument.lastIndexOf(':') + 1);
}

function parse(file: TextFile): { bounds: TextBound[]; statements: Statement[] } {
  const bounds: TextBound[] = [];
  const statements: Statement[] = [];
  const seen = new Set<string>();
  for (const { line, where } of filledLines(file)) {
    if (COMMENT_OR_NORMALIZATION.test(line) || seen.has(line)) continue;
    seen.add(line);
    const bound = TEXT_BOUND.exec(line);
    if (bound) {
      const [, id, label, offsets, quoted = ''] = bound;
      const fragments = offsets.split(';').map((pair) => {
        const [start, end] = pair.trim().split(/\s+/).map(Number);
        return { start, end };
      });
      bounds.push({ id, label, fragments, quoted, where });
      continue;
    }
    const [id, ...fields] = line.split(/\s+/);
    if (!STATEMENT_ID.test(id) || fields.length < (id[0] === 'E' ? 1 : 2)) {
      throw new InputError(`${where}: this is not a brat line, such as "T1<tab>problem 4 8<tab>gout".`);
    }
    statements.push({ id, fields, where });
  }
  return { bounds, statements };
}

/** Each span runs from its first fragment to its last, in UTF-16 units. */
function locate(bounds: readonly TextBound[], text: string, path: string, reading: LabelReading): Span[] {
  const { toUnits, misquoted } = bestCounting(bounds, text);
  // A slip in one label is passed over, but labels whose words have moved show that the text changed under them.
  const moved = misquoted.filter(({ quoted, fragments: [{ start, end }] }) =>
    text.slice(Math.max(0, toUnits(start) - FURTHEST_MOVE), toUnits(end) + FURTHEST_MOVE).includes(quoted),
  );
  if (moved.length > 1 || misquoted.length > Math.max(1, bounds.length / 2)) {
    throw new InputError(
      `${path}: ${misquoted.length} of ${bounds.length} spans do not match the note. ` +
        'It was edited after it was labelled, or needs another --encoding.',
    );
  }
  const spans = bounds.map(({ fragments, where }) => {
    const start = toUnits(fragments.reduce((least, { start }) => Math.min(least, start), Infinity));
    const end = toUnits(fragments.reduce((most, { end }) => Math.max(most, end), 0));
    if (start < 0 || end > text.length) throw new InputError(`${where}: the span lies outside the note.`);
    if (text.slice(start, end).trim() === '') throw new InputError(`${where}: the span holds no text.`);
    return { start, end };
  });
  for (const { where } of misquoted) reading.warn(`${where}: the note has other words there; the offsets are used.`);
  return spans;
}

/**
 * brat counts code points, a byte-order mark too. Other tools count UTF-16 units, and a checkout on Windows turns
 * LF into CRLF under the offsets. The quoted words tell which it was.
 */
function bestCounting(
  bounds: readonly TextBound[],
  text: string,
): { toUnits: (offset: number) => number; misquoted: TextBound[] } {
  const tried = [];
  for (const pairs of [SURROGATE_PAIRS, new RegExp(`${SURROGATE_PAIRS.source}|\r\n`, 'g'), /(?!)/g, /\r\n/g]) {
    const counting = new Counting(text, pairs);
    for (const byteOrderMark of [0, 1]) {
      const toUnits = (offset: number): number => counting.toUnits(offset - byteOrderMark);
      const wordsAt = ({ start, end }: Span): string => text.slice(toUnits(start), toUnits(end));
      const inexact = bounds.filter(({ quoted, fragments }) => quoted && quoted !== fragments.map(wordsAt).join(' '));
      const misquoted = inexact.filter(({ quoted, fragments }) => !quotes(quoted, fragments.map(wordsAt).join('')));
      if (inexact.length === 0) return { toUnits, misquoted };
      tried.push({ toUnits, misquoted, inexact });
    }
  }
  return tried.sort((a, b) => a.misquoted.length - b.misquoted.length || a.inexact.length - b.inexact.length)[0];
}
