import { Range, type Selection } from 'vscode';
import type * as protocol from '../../server/src/lsp/protocol';

export function toRange({ start, end }: protocol.Range): Range {
  return new Range(start.line, start.character, end.line, end.character);
}

/** The editor's own ranges turn into arrays in JSON. */
export function toProtocolRange({ start, end }: Range): protocol.Range {
  return { start: { line: start.line, character: start.character }, end: { line: end.line, character: end.character } };
}

/**
 * The mention that is selected, or else the innermost that holds the cursor, or else one that ends at it.
 * Mentions come in text order, the longer first at equal starts.
 */
export function mentionAt<Mention extends { readonly range: Range }>(
  mentions: readonly Mention[],
  selection: Selection,
): Mention | undefined {
  const touched = mentions.filter(({ range }) => range.contains(selection.active));
  return (
    touched.find(({ range }) => range.isEqual(selection)) ??
    touched.findLast(({ range }) => range.end.isAfter(selection.active)) ??
    touched.at(-1)
  );
}
