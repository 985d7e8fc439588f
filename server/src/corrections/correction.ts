import { randomBytes } from 'node:crypto';
import type { MentionType, Status } from '../types';
import type { Anchor } from './anchor';

/** One decision of a reader, at places that are spans, mentions or anchors as the stage of the work needs. */
export type Decision<Place> =
  | { readonly kind: 'link' | 'dismiss'; readonly at: Place; readonly other: Place }
  | { readonly kind: 'add' | 'retype'; readonly at: Place; readonly type: MentionType }
  | { readonly kind: 'status'; readonly at: Place; readonly status: Status }
  | { readonly kind: 'unlink' | 'remove'; readonly at: Place };

export type Correction = Decision<Anchor>;

/** All of one note's corrections. */
export interface Corrections {
  /** 16 hexadecimal digits that go into every hash, so that equal words hash differently in each note. */
  readonly salt: string;
  /** In the order made. A later one overrides an earlier one. */
  readonly items: readonly Correction[];
}

export function noCorrections(): Corrections {
  return { salt: randomBytes(8).toString('hex'), items: [] };
}

/** The same decision at other places; undefined if one of its places has no counterpart. */
export function moved<From, To>(
  decision: Decision<From>,
  move: (place: From) => To | undefined,
): Decision<To> | undefined {
  const at = move(decision.at);
  if (at === undefined) return undefined;
  if (decision.kind !== 'link' && decision.kind !== 'dismiss') return { ...decision, at } as Decision<To>;
  const other = move(decision.other);
  return other === undefined ? undefined : { kind: decision.kind, at, other };
}
