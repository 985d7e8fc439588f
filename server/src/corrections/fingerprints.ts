import { firstIndex } from '../text/positions';
import type { Span } from '../types';

/** Sidecars outlive tokenizers, so this splitting and these hashes are their own, and fixed by the sidecar's format. */
const PIECE = /[\p{L}\p{M}]{1,1000}|\p{N}{1,1000}|[^\s\p{Cf}]/gu;
/** Primes below 2^26, so that a product of two residues is exact. */
const MODULI = [67_108_859, 67_108_837];
const BASE = 40_499_999;

/** Salted hashes of any run of a text's words and marks, each in constant time. Spacing and case do not count. */
export class Fingerprints {
  private readonly starts: number[] = [];
  private readonly ends: number[] = [];
  private readonly lanes: readonly Lane[];

  constructor(text: string, salt: string) {
    this.lanes = MODULI.map((modulus, i) => new Lane(modulus, parseInt(salt.slice(i * 8, i * 8 + 8), 16)));
    for (const { 0: piece, index } of text.matchAll(PIECE)) {
      this.starts.push(index);
      this.ends.push(index + piece.length);
      const folded = piece.toLowerCase().normalize();
      for (const lane of this.lanes) lane.push(folded);
    }
  }

  get length(): number {
    return this.starts.length;
  }

  /** The pieces that a span touches, `end` excluded. */
  piecesOf(span: Span): { first: number; end: number } {
    return {
      first: firstIndex(this.length, (i) => this.ends[i] > span.start),
      end: firstIndex(this.length, (i) => this.starts[i] >= span.end),
    };
  }

  spanOf(first: number, end: number): Span {
    return { start: this.starts[first], end: this.ends[end - 1] };
  }

  /** A run that reaches past an end of the text is cut there, and so differs from any run of the full length. */
  hash(first: number, end: number): number {
    const [from, to] = [Math.max(first, 0), Math.min(end, this.length)];
    return this.lanes[0].hash(from, to) * 2 ** 26 + this.lanes[1].hash(from, to);
  }
}

/** A polynomial hash of every prefix. */
class Lane {
  private readonly prefixes = [0];
  private readonly powers = [1];

  constructor(
    private readonly modulus: number,
    private readonly seed: number,
  ) {}

  push(piece: string): void {
    let value = this.seed;
    for (let i = 0; i < piece.length; i++) {
      value = Math.imul(value ^ piece.charCodeAt(i), 0x85ebca6b);
      value ^= value >>> 15;
    }
    const last = this.prefixes.length - 1;
    this.prefixes.push((this.prefixes[last] * BASE + (value >>> 0)) % this.modulus);
    this.powers.push((this.powers[last] * BASE) % this.modulus);
  }

  hash(first: number, end: number): number {
    const dropped = (this.prefixes[first] * this.powers[end - first]) % this.modulus;
    return (this.prefixes[end] - dropped + this.modulus) % this.modulus;
  }
}
