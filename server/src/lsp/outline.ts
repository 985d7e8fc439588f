import { type DocumentSymbol, type FoldingRange, type SymbolInformation, SymbolKind } from 'vscode-languageserver/node';
import { type Heading, outline } from '../ide/outline';
import type { Client } from './client';
import type { Snapshot } from './snapshot';
import type { Workspace } from './workspace';

/** Markdown's headings have this kind too. */
const SECTION = SymbolKind.String;

export function serveOutline(client: Client, workspace: Workspace): void {
  const nests = client.capabilities.textDocument?.documentSymbol?.hierarchicalDocumentSymbolSupport;
  client.connection.onDocumentSymbol(
    client.guard((params) =>
      workspace.ask(params, (snapshot) =>
        nests ? nestedSymbols(snapshot, outline(snapshot.analysis.note)) : flatSymbols(snapshot),
      ),
    ),
  );
  client.connection.onFoldingRanges(client.guard((params) => workspace.ask(params, foldingRanges)));
}

function nestedSymbols(snapshot: Snapshot, headings: readonly Heading[]): DocumentSymbol[] {
  return headings.map((heading) => ({
    name: heading.title,
    kind: SECTION,
    range: snapshot.rangeOf(heading),
    selectionRange: snapshot.rangeOf(heading.header),
    children: nestedSymbols(snapshot, heading.children),
  }));
}

function flatSymbols(snapshot: Snapshot): SymbolInformation[] {
  return outline(snapshot.analysis.note).flatMap((top) =>
    [top, ...top.children].map((heading) => ({
      name: heading.title,
      kind: SECTION,
      location: { uri: snapshot.uri, range: snapshot.rangeOf(heading) },
      containerName: heading === top ? undefined : top.title,
    })),
  );
}

function foldingRanges(snapshot: Snapshot): FoldingRange[] {
  return flatSymbols(snapshot)
    .map(({ location: { range } }) => ({ startLine: range.start.line, endLine: range.end.line }))
    .filter(({ startLine, endLine }) => endLine > startLine);
}
