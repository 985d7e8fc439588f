import { readDates } from './dates';
import { readLocation } from './location';
import type { Findings, Passage } from './passage';
import { readRegimens } from './regimen';
import { readResult } from './results';

/** The attributes of each item. They rest on words alone, so neither wrapping nor capitals can change them. */
export function readAttributes(passage: Passage): Findings[] {
  const findings = passage.items.map((): Findings => ({}));
  readRegimens(passage, findings);
  passage.items.forEach((item, index) => {
    if (item.type === 'test') readResult(passage, index, findings[index]);
    readLocation(passage, index, findings[index]);
  });
  readDates(passage, findings);
  return findings;
}
