import { Disposable, type TextDocument, window, workspace } from 'vscode';
import { activeNote } from '../notes/active-note';
import type { Server } from '../server/server';
import type { Tree } from './tree';

/**
 * Keeps a view on the active note. `load` shows the note's current result, and is called only while the view is
 * visible; `clear` runs first whenever what is shown belongs to another note, or to a result that is gone.
 */
export function followActiveNote(
  server: Server,
  tree: Tree,
  load: (note: TextDocument) => Promise<void>,
  clear: (message?: string) => void,
): Disposable {
  let shown: TextDocument | undefined;
  const update = (): void => {
    const note = activeNote()?.document;
    const status = note && server.statusOf(note);
    if (note === undefined) clear();
    else if (!status?.counts || note !== shown || !tree.view.visible) {
      clear(status?.failure ?? server.status.message ?? 'Reading the note…');
    }
    shown = note;
    // A failure is followed by a new status, which brings this round again.
    if (note && status?.counts && tree.view.visible) load(note).catch(() => {});
  };
  const updateIfOtherNote = (): void => {
    if (activeNote()?.document !== shown) update();
  };
  return Disposable.from(
    server.onDidChange((note) => {
      if (note === undefined || note === activeNote()?.document) update();
    }),
    tree.view.onDidChangeVisibility(update),
    window.onDidChangeActiveTextEditor(updateIfOtherNote),
    window.onDidChangeVisibleTextEditors(updateIfOtherNote),
    workspace.onDidOpenTextDocument(updateIfOtherNote),
  );
}
