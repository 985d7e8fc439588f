import { pathToFileURL } from 'node:url';
import { type SymbolInformation, SymbolKind } from 'vscode-languageserver/node';
import { InputError } from '../errors';
import { searchNotes, type SearchOptions } from '../files/search';
import { searchCsv } from '../files/search-output';
import { oneLine, STATUS_WORDS } from '../ide/wording';
import type { Client } from './client';
import type { SearchHit, SearchResult } from './protocol';
import { pathOf } from './uris';
import type { Workspace } from './workspace';

/** A concept across the notes of a folder, as a request of our own and as workspace symbols. */
export function serveSearch(client: Client, workspace: Workspace): void {
  const { connection } = client;

  client.onRequest('clinicalCoref/search', async ({ query, folder, workDoneToken }, signal) => {
    const folders =
      folder === undefined ? workspace.configuration.folders : [pathOf(folder)].filter((path) => path !== null);
    if (folders.length === 0) throw new InputError('Open a folder of notes on this machine to search it.');
    if (workDoneToken === undefined) return search(workspace, query, folders, { signal });

    const progress = connection.window.attachWorkDoneProgress(workDoneToken);
    let reported: number | undefined;
    const onProgress = (done: number, total: number | null): void => {
      const percentage = Math.floor((100 * done) / (total ?? Infinity));
      if (percentage !== reported) progress.report(percentage, `${done} of ${total} notes`);
      reported = percentage;
    };
    progress.begin('Searching notes', 0);
    return search(workspace, query, folders, { signal, onProgress }).finally(() => progress.done());
  });

  connection.onWorkspaceSymbol(
    client.guard(async ({ query }, signal) => {
      try {
        const { hits } = await search(workspace, query, workspace.configuration.folders, { signal });
        return hits.map((hit) => symbolOf(hit, query.trim()));
      } catch (error) {
        // A picker asks at each keystroke, starting with nothing.
        if (error instanceof InputError) return [];
        throw error;
      }
    }),
  );
}

async function search(
  workspace: Workspace,
  query: string,
  folders: string[],
  options: SearchOptions,
): Promise<SearchResult> {
  const setup = await workspace.resources.current();
  if (setup.engine === null) throw new InputError(setup.failure);
  const open = new Map(
    [...workspace.notes.values()].flatMap(({ document }) => {
      const path = pathOf(document.uri);
      return path === null ? [] : [[path, document] as const];
    }),
  );
  const outcome = await searchNotes(query, folders, setup.engine, {
    ...options,
    resolver: setup.settings.resolver,
    openTexts: new Map([...open].map(([path, document]) => [path, document.getText()])),
    remember: true,
  });
  return {
    hits: outcome.hits.map(({ file, range, text, quotation, literal, status, section, date }) => {
      const uri = open.get(file)?.uri ?? pathToFileURL(file).href;
      return { uri, range, text, quotation, literal, status, section, date };
    }),
    read: outcome.read,
    skipped: outcome.skipped.map(({ message }) => message),
    csv: searchCsv(outcome),
  };
}

function symbolOf({ uri, range, text, literal, status, section, date }: SearchHit, query: string): SymbolInformation {
  const words = oneLine(text);
  // Pickers drop a symbol whose name does not hold what was typed.
  const name = words.toLowerCase().includes(query.toLowerCase()) ? words : `${words} (${query})`;
  const finding = literal ? 'literal match' : status && STATUS_WORDS[status];
  return {
    name,
    kind: literal ? SymbolKind.String : SymbolKind.Object,
    location: { uri, range },
    containerName: [finding, section, date].filter(Boolean).join(' · '),
  };
}
