import { firstIndex } from '../text/positions';
import type { Span, TypedSpan } from '../types';
import type { Tally } from './tally';

export function spanKey({ start, end }: Span): string {
  return `${start} ${end}`;
}

export function typedSpanKey(span: TypedSpan): string {
  return `${spanKey(span)} ${span.type}`;
}

export function tallyExact(gold: readonly Span[], found: readonly Span[]): Tally {
  const [goldKeys, foundKeys] = [new Set(gold.map(spanKey)), new Set(found.map(spanKey))];
  const both = [...goldKeys].filter((key) => foundKeys.has(key)).length;
  return { recalled: both, gold: goldKeys.size, correct: both, found: foundKeys.size };
}

/** A span counts when it shares a character with any span of the other side. Both sides are in text order. */
export function tallyOverlap(gold: readonly Span[], found: readonly Span[]): Tally {
  return {
    recalled: countTouched(gold, found),
    gold: gold.length,
    correct: countTouched(found, gold),
    found: found.length,
  };
}

function countTouched(spans: readonly Span[], others: readonly Span[]): number {
  let reach = 0;
  const reaches = others.map(({ end }) => (reach = Math.max(reach, end)));
  return spans.filter(({ start, end }) => {
    const first = firstIndex(others.length, (i) => reaches[i] > start);
    return first < others.length && others[first].start < end;
  }).length;
}
