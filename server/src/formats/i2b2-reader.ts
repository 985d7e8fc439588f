import { InputError } from '../errors';
import type { LabelledNote, Span } from '../types';
import { I2b2Tokens } from './i2b2-tokens';
import { filledLines, type Label, type LabelReading, quotes, type TextFile, toLabelledNote } from './labels';

/** Nothing is escaped, so the quoted words end where the positions begin. */
const FIELD = /(?:c="(.*?)"\s+(\d+):(\d+)\s+(\d+):(\d+)|([a-z])="([^"]*)")\s*(?:\|\|\s*|$)/isy;

/** `links` is a `.chains` or a `.pairs` file: both are lines of linked mentions and a type. */
export function readI2b2(
  name: string,
  text: string,
  { concepts, links }: { concepts?: TextFile; links?: TextFile },
  reading: LabelReading,
): LabelledNote {
  const tokens = new I2b2Tokens(text);
  const labels = new Map<string, Label>();
  const keyOf = ({ start, end }: Span): string => `${start} ${end}`;

  const locate = ({ quoted, positions }: Quote, where: string): Span[] => {
    const [first, last] = [tokens.at(positions[0], positions[1]), tokens.at(positions[2], positions[3])];
    if (first === undefined || last === undefined || last.start < first.start) {
      reading.warn(`${where}: the note has no such tokens, so the mention is left out.`);
      return [];
    }
    if (!quotes(quoted, text.slice(first.start, last.end))) {
      reading.warn(`${where}: the note has other words there; the positions are used.`);
    }
    return [{ start: first.start, end: last.end }];
  };

  for (const { line, where } of concepts ? filledLines(concepts) : []) {
    const { mentions, type } = parseLine(line, where);
    for (const span of mentions.flatMap((mention) => locate(mention, where))) {
      if (labels.has(keyOf(span))) reading.warn(`${where}: the mention is listed twice; the first is used.`);
      else labels.set(keyOf(span), { ...span, type: reading.type(type) });
    }
  }

  const linked = (links ? filledLines(links) : []).map(({ line, where }) => {
    const { mentions, type } = parseLine(line, where);
    return mentions
      .flatMap((mention) => locate(mention, where))
      .map((span) => {
        const known = labels.get(keyOf(span));
        if (known) return known;
        if (concepts) reading.warn(`${where}: a mention is not among the concepts, so it gets its chain's type.`);
        const label = { ...span, type: reading.type(type.replace(/^coref\s+/i, '')) };
        labels.set(keyOf(span), label);
        return label;
      });
  });
  return toLabelledNote(name, text, [...labels.values()], linked);
}

interface Quote {
  readonly quoted: string;
  /** The line and token of its first word, and those of its last. */
  readonly positions: readonly number[];
}

function parseLine(line: string, where: string): { mentions: Quote[]; type: string } {
  const mentions: Quote[] = [];
  let type: string | undefined;
  let read = 0;
  FIELD.lastIndex = 0;
  for (let field = FIELD.exec(line); field !== null; field = FIELD.exec(line)) {
    read = FIELD.lastIndex;
    if (field[1] !== undefined) mentions.push({ quoted: field[1], positions: field.slice(2, 6).map(Number) });
    else if (field[6].toLowerCase() === 't') type = field[7].trim();
    else if (field[6].toLowerCase() === 'c') throw new InputError(`${where}: a mention has no positions.`);
  }
  if (read < line.length || type === undefined || mentions.length === 0) {
    throw new InputError(`${where}: this is not an i2b2 line, such as c="gout" 1:2 1:2||t="problem".`);
  }
  return { mentions, type };
}
