import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { InputError } from '../../server/src/errors';
import { seededRandom } from '../../server/src/eval/bootstrap';
import { FORMATS } from '../../server/src/formats';
import { readBrat } from '../../server/src/formats/brat-reader';
import { readConll } from '../../server/src/formats/conll-reader';
import { readI2b2 } from '../../server/src/formats/i2b2-reader';
import { readResult } from '../../server/src/formats/json-reader';
import { parseLabelMap } from '../../server/src/formats/label-map';
import { LabelReading } from '../../server/src/formats/labels';
import type { LabelledNote } from '../../server/src/types';
import { analysisOf, AWKWARD_NOTE, SOURCE } from '../support/labelled';

const PIECES = [
  '\n',
  '\r',
  '\t',
  ' ',
  '"',
  '||',
  ';',
  ':',
  '(',
  ')',
  '*',
  '#',
  '0',
  '9',
  '9'.repeat(400),
  '-1',
  '\ud83d',
  'E1',
  'T1',
  'null',
  '__proto__',
];

const analysis = await analysisOf(AWKWARD_NOTE);
const contentsOf = (format: keyof typeof FORMATS) =>
  FORMATS[format].files(analysis, SOURCE).map(({ content }) => content);
const file = (content: string) => ({ path: 'a', content });
const reading = () => new LabelReading(() => {});

const READERS: Record<string, [string[], (contents: string[]) => LabelledNote[]]> = {
  brat: [contentsOf('brat'), ([text, ann]) => [readBrat('a', text, file(ann), reading())]],
  i2b2: [
    contentsOf('i2b2'),
    ([text, con, chains]) => [readI2b2('a', text, { concepts: file(con), links: file(chains) }, reading())],
  ],
  conll: [contentsOf('conll'), ([text, conll]) => readConll('a', text, file(conll), reading())],
  json: [contentsOf('json'), ([text, json]) => [readResult('a', text, file(json), reading()) ?? []].flat()],
  'label map': [[readFileSync('examples/maccrobat-labels.json', 'utf8')], ([json]) => (parseLabelMap('a', json), [])],
};

function mutate(content: string, below: (limit: number) => number) {
  const [at, from] = [below(content.length), below(content.length)];
  const inserted = ['', PIECES[below(PIECES.length)], content.slice(from, from + below(60))][below(3)];
  return content.slice(0, at) + inserted + content.slice(at + [0, 1, below(30), Infinity][below(4)]);
}

function isSound({ text, mentions, chains }: LabelledNote) {
  const chained = chains.flat();
  return (
    mentions.every(
      ({ start, end }, i) => start >= (mentions[i - 1]?.start ?? 0) && start < end && end <= text.length,
    ) &&
    chains.every(({ length }) => length > 1) &&
    chained.every((index) => index in mentions) &&
    new Set(chained).size === chained.length
  );
}

test.each(Object.keys(READERS))('mutated %s gives sound labels or an InputError that quotes no note', (format) => {
  const [contents, read] = READERS[format];
  const random = seededRandom(7);
  const below = (limit: number) => Math.floor(random() * limit);
  const outcomes = new Set<string>();
  for (let round = 0; round < 2000; round++) {
    const mutated = [...contents];
    for (let edits = 1 + below(3); edits > 0; edits--) {
      const which = below(mutated.length);
      mutated[which] = mutate(mutated[which], below);
    }
    try {
      outcomes.add(read(mutated).every(isSound) ? 'read' : `unsound in round ${round}`);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      outcomes.add(/Zoë|Lasix|penicillin/i.test(error.message) ? `quoted in round ${round}` : 'refused');
    }
  }
  expect([...outcomes].sort()).toEqual(['read', 'refused']);
});

// A reader that backtracks or rescans would not get through these in the suite's time.
test.each(['brat', 'i2b2', 'conll'])('%s gets through lines of a megabyte', (format) => {
  const [[text], read] = READERS[format];
  const starts = ['', 'T1\tproblem 0 ', 'c="', '#begin document\na 0 0 b - * - - - - '];
  for (const start of starts) {
    for (const piece of [' ', '1', '1 2;', '" ', '" 1', 'c="', '(', '(1', 'a']) {
      const line = `${start}${piece.repeat(1_000_000 / piece.length)} x`;
      let outcome: unknown;
      try {
        outcome = read([text, line, line]).every(isSound);
      } catch (error) {
        outcome = error instanceof InputError || error;
      }
      expect(outcome, start + piece).toBe(true);
    }
  }
});
