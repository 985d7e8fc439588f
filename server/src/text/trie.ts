export const ROOT = 0;
export const NO_NODE = -1;
/** Two hashes of the parent and the step, and the child. */
const SLOT = 3;
const NUMBER = new Float64Array(1);
const HALVES = new Int32Array(NUMBER.buffer);

/**
 * A tree whose nodes are numbers, counted from the root, and whose steps are words or numbers. A step is known by 64
 * bits of hash alone, so a look-up reads one place in memory. A `Map` of strings reads four or five.
 */
export class Trie {
  size = 1;
  private slots: Int32Array;
  private mask: number;
  private hash = 0;
  private check = 0;

  constructor(expectedSize: number) {
    this.mask = 2 ** Math.ceil(Math.log2(2 * expectedSize + 2)) - 1;
    this.slots = new Int32Array(SLOT * (this.mask + 1));
  }

  /** `NO_NODE` has no children, so that steps can be chained. */
  child(parent: number, step: string | number): number {
    return parent === NO_NODE ? NO_NODE : this.slots[this.place(parent, step) + 2] || NO_NODE;
  }

  /** The child, made if it is new. */
  grow(parent: number, step: string | number): number {
    if (this.size * 2 > this.mask) this.enlarge();
    const { slots } = this;
    const at = this.place(parent, step);
    slots[at] = this.hash;
    slots[at + 1] = this.check;
    return (slots[at + 2] ||= this.size++);
  }

  private place(parent: number, step: string | number): number {
    let hash = Math.imul(parent + 1, 0x9e3779b1);
    let check = Math.imul(parent + 1, 0x27d4eb2f);
    if (typeof step === 'number') {
      // Adding zero makes -0 the same as 0.
      NUMBER[0] = step + 0;
      hash = Math.imul(hash ^ HALVES[0], 0x01000193) ^ HALVES[1];
      check = Math.imul(check + HALVES[0], 0x165667b1) ^ ~HALVES[1];
    } else {
      for (let i = 0, length = step.length; i < length; i++) {
        const code = step.charCodeAt(i);
        hash = Math.imul(hash ^ code, 0x01000193);
        check = Math.imul((check >>> 15) ^ (check + code), 0x2c1b3c6d);
      }
    }
    hash = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b);
    this.hash = hash ^= hash >>> 15;
    this.check = check;
    return this.probe(hash, check);
  }

  private probe(hash: number, check: number): number {
    const { slots, mask } = this;
    for (let k = hash; ; k++) {
      const at = SLOT * (k & mask);
      if (slots[at + 2] === 0 || (slots[at] === hash && slots[at + 1] === check)) return at;
    }
  }

  private enlarge(): void {
    const old = this.slots;
    this.slots = new Int32Array(old.length * 2);
    this.mask = this.mask * 2 + 1;
    for (let from = 0; from < old.length; from += SLOT) {
      if (old[from + 2] === 0) continue;
      const at = this.probe(old[from], old[from + 1]);
      for (let k = 0; k < SLOT; k++) this.slots[at + k] = old[from + k];
    }
  }
}
