import { createHash } from 'node:crypto';

/** Sixteen hex digits: among a million notes, two meet by chance once in some thirty million runs. */
export function digestOf(...parts: readonly (string | Uint8Array)[]): string {
  const hash = createHash('sha256');
  for (const part of parts) hash.update(`${Buffer.byteLength(part)}:`).update(part);
  return hash.digest('hex').slice(0, 16);
}

/** A hash set outside the JavaScript heap, where a `Set` of strings would make memory grow with the corpus. */
export class DigestSet {
  /** Zero is an empty slot. */
  private slots = new BigUint64Array(1024);
  private size = 0;

  has(digest: string): boolean {
    return this.slots[this.slotOf(keyOf(digest))] !== 0n;
  }

  /** False if it was there already. */
  add(digest: string): boolean {
    const key = keyOf(digest);
    const slot = this.slotOf(key);
    if (this.slots[slot] !== 0n) return false;
    this.slots[slot] = key;
    if (++this.size > this.slots.length * 0.8) this.grow();
    return true;
  }

  private slotOf(key: bigint): number {
    let slot = Number(key % BigInt(this.slots.length));
    while (this.slots[slot] !== 0n && this.slots[slot] !== key) slot = (slot + 1) % this.slots.length;
    return slot;
  }

  private grow(): void {
    const old = this.slots;
    this.slots = new BigUint64Array(old.length * 2);
    for (const key of old) if (key !== 0n) this.slots[this.slotOf(key)] = key;
  }
}

function keyOf(digest: string): bigint {
  return BigInt(`0x${digest}`) || 1n;
}
