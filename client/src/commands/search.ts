import { ProgressLocation, Uri, window, workspace } from 'vscode';
import type { SearchResult } from '../../../server/src/lsp/protocol';
import { activeNote } from '../notes/active-note';
import { mentionAt, toRange } from '../ranges';
import type { Server } from '../server/server';
import type { SearchView } from '../views/search-view';
import { folderOf, save, startingFolder } from './saving';

/** Searches the given folder, or else the workspace, or else the folder of the open note. */
export async function findConcept(server: Server, view: SearchView, folder?: Uri, query?: string): Promise<void> {
  folder ??= workspace.workspaceFolders ? undefined : folderOf(activeNote()?.document);
  if (folder === undefined && !workspace.workspaceFolders) throw new Error('Open a folder of notes first.');
  query ??= await window.showInputBox({
    title: 'Find Concept in Folder',
    prompt: 'Any name of a problem, test or treatment: "Lasix" also finds furosemide.',
    value: await nameAtCursor(server),
  });
  if (!query?.trim()) return;
  const result = await searchWithProgress(server, query.trim(), folder);
  if (result !== undefined) await view.show(query.trim(), result);
}

export async function exportSearch({ result }: SearchView, target?: Uri): Promise<void> {
  if (result === undefined) throw new Error('Find a concept in a folder first.');
  target ??= await window.showSaveDialog({ defaultUri: Uri.joinPath(startingFolder(), 'hits.csv') });
  if (target !== undefined) await save(target, result.csv);
}

/** Gives undefined if the user cancels. */
function searchWithProgress(server: Server, query: string, folder?: Uri): Thenable<SearchResult | undefined> {
  const options = { location: ProgressLocation.Notification, title: 'Reading notes', cancellable: true };
  return window.withProgress(options, async (progress, cancellation) => {
    let done = 0;
    const report = ({ message, percentage = done }: { message?: string; percentage?: number }): void => {
      progress.report({ message, increment: percentage - done });
      done = percentage;
    };
    try {
      return await server.search({ query, folder: folder?.toString() }, report, cancellation);
    } catch (error) {
      if (cancellation.isCancellationRequested) return undefined;
      throw error;
    }
  });
}

async function nameAtCursor(server: Server): Promise<string | undefined> {
  const editor = activeNote();
  if (editor === undefined) return undefined;
  if (!editor.selection.isEmpty) return editor.document.getText(editor.selection).replace(/\s+/g, ' ');
  const result = await server.ask('clinicalCoref/concepts', editor.document, {});
  const mentions = result?.concepts
    .filter(({ type }) => type !== 'person')
    .flatMap(({ name, instances }) =>
      instances.flatMap(({ mentions }) => mentions.map(({ range }) => ({ name, range: toRange(range) }))),
    );
  return mentionAt(mentions ?? [], editor.selection)?.name;
}
