import type { MentionType, Status } from '../../server/src/lsp/protocol';

export const PRODUCT = 'Clinical Coref';
export const NOTE_LANGUAGE = 'clinical-note';
export const REVEAL_COMMAND = 'clinicalCoref.reveal';

export const STATUS_NAMES: Readonly<Record<Status, string>> = {
  present: 'present',
  absent: 'absent',
  possible: 'possible',
  hypothetical: 'hypothetical',
  other_person: 'another person’s',
  allergen: 'allergen',
};

export function colorId(type: MentionType): string {
  return `clinicalCoref.${type}`;
}

export function count(amount: number, noun: string): string {
  return `${amount} ${noun}${amount === 1 ? '' : 's'}`;
}
