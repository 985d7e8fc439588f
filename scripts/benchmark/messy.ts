import { analyze } from '../../server/src/analyze';
import { loadEngine } from '../../server/src/files/engine';
import type { Analysis } from '../../server/src/types';
import { type Figure, ratio } from './figure';

const WIDTH = 72;

/** Neither moves an offset. */
const CHANGES = [
  { name: `re-wrapped at ${WIDTH} columns`, atLeast: 0.97, change: rewrap },
  {
    name: 'in capitals',
    atLeast: 0.93,
    change: (text: string) => text.replace(/[a-z]+/g, (letters) => letters.toUpperCase()),
  },
];

/** Undoes the note's own wrapping where a long line plainly goes on, and then breaks every long line. */
function rewrap(text: string): string {
  const joined = text.replace(/(?<=.{50}[^\n.:])\n(?=[a-z]+[ ,.])/g, ' ');
  return joined.replace(new RegExp(`(?=.{${WIDTH + 1}})(.{1,${WIDTH}}) `, 'g'), '$1\n');
}

/** Each mention's span, type and status, with the mention before it in its chain. */
function results({ mentions, chains }: Analysis): string[] {
  const before = new Map(
    chains.flatMap((chain) => chain.mentions.slice(1).map((index, k) => [index, mentions[chain.mentions[k]]])),
  );
  return mentions.map(({ index, start, end, type, status }) =>
    [start, end, type, status, before.get(index)?.start, before.get(index)?.end].join(),
  );
}

export async function messyInput(notes: readonly string[]): Promise<Figure[]> {
  const engine = await loadEngine();
  const clean: string[][] = [];
  for (const note of notes) clean.push(results(await analyze(note, engine)));
  const figures: Figure[] = [];
  for (const { name, atLeast, change } of CHANGES) {
    let kept = 0;
    for (const [k, note] of notes.entries()) {
      const changed = new Set(results(await analyze(change(note), engine)));
      kept += clean[k].filter((result) => changed.has(result)).length;
    }
    figures.push(ratio(`Results kept, ${name}`, kept, clean.flat().length, String, { atLeast }));
  }
  return figures;
}
