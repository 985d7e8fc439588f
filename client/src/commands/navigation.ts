import { commands, type Position, Selection, type TextEditor, TextEditorRevealType, Uri, window } from 'vscode';
import type { Range, StepParams } from '../../../server/src/lsp/protocol';
import { requireNote } from '../notes/active-note';
import { toProtocolRange, toRange } from '../ranges';
import type { Server } from '../server/server';

let lastStep: Promise<unknown> = Promise.resolve();

/** Steps run in turn, so that a key pressed twice quickly moves twice. */
export function step(server: Server, unit: StepParams['unit'], direction: StepParams['direction']): Promise<void> {
  const run = async (): Promise<void> => {
    const editor = requireNote();
    const { selection } = editor;
    const position = toProtocolRange(selection).start;
    const result = await server.ask('clinicalCoref/step', editor.document, { position, unit, direction });
    if (result === null || !editor.selection.isEqual(selection)) return;
    const cursor = result.cursor ? toRange({ start: result.cursor, end: result.cursor }).start : selection.active;
    await window.showTextDocument(editor.document, editor.viewColumn);
    await announceAt(editor, cursor, result.announcement);
  };
  const done = lastStep.then(run);
  lastStep = done.catch(() => {});
  return done;
}

/**
 * Moves the cursor and shows a message beside it. Extensions have no call that speaks to a screen reader, but the
 * editor's own message for "no locations" is an ARIA alert, is plain text, and goes away at the next move.
 */
async function announceAt(editor: TextEditor, cursor: Position, message: string): Promise<void> {
  editor.selection = new Selection(cursor, cursor);
  await commands.executeCommand('editor.action.goToLocations', editor.document.uri, cursor, [], 'goto', message);
}

/** Selects the words, which a screen reader then reads out. */
export async function reveal(uri: string, target: Range): Promise<void> {
  const range = toRange(target);
  const shown = window.visibleTextEditors.find(({ document }) => document.uri.toString() === uri);
  const editor = await window.showTextDocument(Uri.parse(uri), { viewColumn: shown?.viewColumn });
  editor.selection = new Selection(range.start, range.end);
  editor.revealRange(range, TextEditorRevealType.InCenterIfOutsideViewport);
}
