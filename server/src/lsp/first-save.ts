import { createHash } from 'node:crypto';
import { stat } from 'node:fs/promises';
import type { Corrections } from '../corrections/correction';
import type { Client } from './client';
import type { OpenNote } from './open-note';
import type { Workspace } from './workspace';

/** A file system's clock is coarser than the process's. */
const CLOCK_SLACK_MS = 20;

/**
 * An editor saves an untitled note by closing it and opening a file, in either order. Its corrections follow it to a
 * file that has the same words, was written since they were made, and has none of its own.
 */
export function carryCorrectionsToFirstSave(client: Client, workspace: Workspace): void {
  let closed: { words: string; changedAt: number; corrections: Promise<Corrections | undefined> } | undefined;

  const offer = async (note: OpenNote | undefined): Promise<void> => {
    const offered = closed;
    if (!offered || !note?.corrections.path || wordsOf(note) !== offered.words) return;
    const file = await stat(note.corrections.path).catch(() => undefined);
    const corrections = await offered.corrections;
    if (closed !== offered || !corrections || !file || file.mtimeMs < offered.changedAt - CLOCK_SLACK_MS) return;
    closed = undefined;
    await note.corrections
      .update((saved) => (saved.items.length > 0 ? saved : corrections))
      .catch((error: unknown) => client.show('Warning', client.explain(error)));
  };

  workspace.documents.onDidOpen(({ document }) => client.detach(offer(workspace.notes.get(document.uri))));
  workspace.on('closed', (_, note) => {
    if (note?.corrections.path !== null || note.corrections.changedAt === undefined) return;
    closed = { words: wordsOf(note), changedAt: note.corrections.changedAt, corrections: note.corrections.current() };
    for (const other of workspace.notes.values()) client.detach(offer(other));
  });
}

/** Saving may change line ends and trim spaces. A hash, so that a closed note's text is not kept. */
function wordsOf({ document }: OpenNote): string {
  return createHash('sha256').update(document.getText().replace(/\s+/g, '')).digest('hex');
}
