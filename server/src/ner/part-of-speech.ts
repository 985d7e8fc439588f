import table from '../../data/parts-of-speech.tsv';
import { readTable } from '../text/table';
import { NO_NODE, ROOT, Trie } from '../text/trie';

/** A model records this. Raise it when the table or the decoding changes. */
export const PART_OF_SPEECH_VERSION = 1;

const rows = readTable<'kind' | 'key' | 'costs'>(table);
const transitionRows = rows.filter(({ kind }) => kind === 'after');

/** Penn Treebank tags. The first stands for the start of a sentence. */
export const TAGS: readonly string[] = transitionRows.map(({ key }) => key);

const TRANSITIONS = Int32Array.from(transitionRows.flatMap(({ costs }) => readChoices(costs).map(([, cost]) => cost)));
const keys = new Trie(rows.length);
const [WORDS, SUFFIXES] = [keys.grow(ROOT, 'word'), keys.grow(ROOT, 'suffix')];
/** By node: its row, which is parsed at first use, since a note needs few of them and start-up counts. */
const unparsed = new Array<string>(keys.size).fill('');
for (const { kind, key, costs } of rows) {
  if (kind !== 'after') unparsed[keys.grow(kind === 'word' ? WORDS : SUFFIXES, key)] = costs;
}
/** For each parsed row, how many tags it has, and then each with its cost. */
const choices = [0];
const placeOfChoices = new Int32Array(keys.size);

/** The most likely tags of a sentence's word keys, as indexes into `TAGS`, under a hidden Markov model. */
export function tagPartsOfSpeech(words: readonly string[]): number[] {
  // Each path so far has three cells: its last tag, its cost, and the path that it extends.
  const paths = [0, 0, 0];
  let first = 0;
  for (const word of words) {
    const end = paths.length;
    const place = choicesOf(word);
    for (let at = place + 1; at < place + 2 * choices[place]; at += 2) {
      let before = first;
      let least = 0;
      for (let path = first; path < end; path += 3) {
        const reached = paths[path + 1] + TRANSITIONS[paths[path] * TAGS.length + choices[at]];
        if (path === first || reached < least) {
          before = path;
          least = reached;
        }
      }
      paths.push(choices[at], least + choices[at + 1], before);
    }
    first = end;
  }
  let best = first;
  for (let path = first; path < paths.length; path += 3) if (paths[path + 1] < paths[best + 1]) best = path;
  const tags = new Array<number>(words.length);
  for (let t = words.length - 1; t >= 0; t--, best = paths[best + 2]) tags[t] = paths[best];
  return tags;
}

function choicesOf(word: string): number {
  let node = keys.child(WORDS, word);
  if (node === NO_NODE) node = keys.child(SUFFIXES, word.slice(-3));
  if (node === NO_NODE) node = keys.child(SUFFIXES, word.slice(-2));
  if (node === NO_NODE) node = keys.child(SUFFIXES, '');
  if (placeOfChoices[node] === 0) {
    const parsed = readChoices(unparsed[node]);
    placeOfChoices[node] = choices.length;
    choices.push(parsed.length, ...parsed.flat());
  }
  return placeOfChoices[node];
}

function readChoices(costs: string): [tag: number, cost: number][] {
  return costs.split(' ').map((choice) => {
    const [tag, cost] = choice.split('=');
    return [TAGS.indexOf(tag), Number(cost)];
  });
}
