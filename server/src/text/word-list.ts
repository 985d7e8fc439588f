const NEWLINE = 10;

/**
 * Finds a word's line in a list of ASCII words, by a hash table over the list's bytes. A `Map` of 90,000 strings would
 * cost a tenth of the start-up, and slow every garbage collection after it.
 */
export class WordList {
  private readonly starts: Int32Array;
  /** Line numbers plus one, by open addressing. */
  private readonly slots: Int32Array;

  constructor(private readonly bytes: Uint8Array) {
    const starts = new Int32Array(bytes.length + 2);
    const hashes = new Int32Array(bytes.length + 1);
    const lines = hashLines(bytes, starts, hashes);
    const slots = new Int32Array(2 ** Math.ceil(Math.log2(lines * 2)));
    for (let line = 0; line < lines; line++) {
      let hash = hashes[line];
      while (slots[hash & (slots.length - 1)] !== 0) hash++;
      slots[hash & (slots.length - 1)] = line + 1;
    }
    this.starts = starts.slice(0, lines + 1);
    this.slots = slots;
  }

  lineOf(word: string): number | undefined {
    const { bytes, starts, slots } = this;
    let hash = 0;
    for (let i = 0; i < word.length; i++) hash = mix(hash, word.charCodeAt(i));
    for (; ; hash++) {
      const line = slots[hash & (slots.length - 1)] - 1;
      if (line < 0) return undefined;
      let same = 0;
      while (same < word.length && bytes[starts[line] + same] === word.charCodeAt(same)) same++;
      if (same === word.length && starts[line] + same + 1 === starts[line + 1]) return line;
    }
  }
}

/** Notes each line's start and hash, and returns how many lines there are. */
function hashLines(bytes: Uint8Array, starts: Int32Array, hashes: Int32Array): number {
  let lines = 0;
  for (let at = 0, length = bytes.length; at <= length; starts[lines] = ++at) {
    let hash = 0;
    for (; at < length && bytes[at] !== NEWLINE; at++) hash = mix(hash, bytes[at]);
    hashes[lines++] = hash;
  }
  return lines;
}

/** FNV-1a's step, kept within the small integers. */
function mix(hash: number, code: number): number {
  return Math.imul(hash ^ code, 16777619) & 0x1fffffff;
}
