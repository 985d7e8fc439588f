import table from '../../data/parts-of-speech.tsv';
import { readTable } from '../text/table';

/** A model records this. Raise it when the table or the decoding changes. */
export const PART_OF_SPEECH_VERSION = 1;

interface Choice {
  readonly tag: number;
  readonly cost: number;
}

interface Path extends Choice {
  readonly before: Path | null;
}

const rows = readTable<'kind' | 'key' | 'costs'>(table);
const transitionRows = rows.filter(({ kind }) => kind === 'after');

/** Penn Treebank tags. The first stands for the start of a sentence. */
export const TAGS: readonly string[] = transitionRows.map(({ key }) => key);

const TRANSITIONS = transitionRows.map(({ costs }) => readChoices(costs).map(({ cost }) => cost));
const WORDS = choicesOf('word');
const SUFFIXES = choicesOf('suffix');

/** The most likely tags of a sentence's word keys, as indexes into `TAGS`, under a hidden Markov model. */
export function tagPartsOfSpeech(words: readonly string[]): number[] {
  let paths: Path[] = [{ tag: 0, cost: 0, before: null }];
  for (const word of words) {
    const choices = WORDS(word) ?? guess(word);
    const extended = new Array<Path>(choices.length);
    for (let k = 0; k < choices.length; k++) extended[k] = extend(paths, choices[k]);
    paths = extended;
  }
  const tags = new Array<number>(words.length);
  let path: Path | null = paths.reduce((a, b) => (b.cost < a.cost ? b : a));
  for (let t = words.length - 1; t >= 0 && path !== null; t--, path = path.before) tags[t] = path.tag;
  return tags;
}

function extend(paths: readonly Path[], { tag, cost }: Choice): Path {
  let before = paths[0];
  let least = Infinity;
  for (const path of paths) {
    const reached = path.cost + TRANSITIONS[path.tag][tag];
    if (reached >= least) continue;
    before = path;
    least = reached;
  }
  return { tag, cost: least + cost, before };
}

function guess(word: string): readonly Choice[] {
  return SUFFIXES(word.slice(-3)) ?? SUFFIXES(word.slice(-2)) ?? SUFFIXES('') ?? [];
}

/** Rows are parsed at first use, since a note needs few of them and start-up counts. */
function choicesOf(kind: string): (key: string) => readonly Choice[] | undefined {
  const entries = new Map<string, string | Choice[]>();
  for (const row of rows) if (row.kind === kind) entries.set(row.key, row.costs);
  return (key) => {
    const entry = entries.get(key);
    if (typeof entry !== 'string') return entry;
    const choices = readChoices(entry);
    entries.set(key, choices);
    return choices;
  };
}

function readChoices(costs: string): Choice[] {
  return costs.split(' ').map((choice) => {
    const [tag, cost] = choice.split('=');
    return { tag: TAGS.indexOf(tag), cost: Number(cost) };
  });
}
