import { DocumentHighlightKind, type Location, type TextDocumentPositionParams } from 'vscode-languageserver/node';
import { cursorOn } from '../ide/lookup';
import { chainAt, stepThroughChain, stepThroughInstances } from '../ide/navigation';
import type { Client } from './client';
import type { Workspace } from './workspace';

export function serveNavigation(client: Client, workspace: Workspace): void {
  const { connection } = client;
  const chain = (params: TextDocumentPositionParams): Promise<Location[] | null> =>
    workspace.ask(params, (snapshot) => {
      const mentions = chainAt(snapshot.analysis, snapshot.offsetAt(params.position));
      if (mentions.length === 0) return null;
      return mentions.map((mention) => ({ uri: snapshot.uri, range: snapshot.rangeOf(mention) }));
    });

  connection.onDefinition(client.guard(async (params) => (await chain(params))?.[0]));
  connection.onReferences(
    client.guard(async (params) => (await chain(params))?.slice(params.context?.includeDeclaration === false ? 1 : 0)),
  );
  connection.onDocumentHighlight(
    client.guard(async (params) =>
      (await chain(params))?.map(({ range }) => ({ range, kind: DocumentHighlightKind.Text })),
    ),
  );
  client.onRequest('clinicalCoref/step', (params) =>
    workspace.ask(params, (snapshot) => {
      const { analysis, version } = snapshot;
      const step = params.unit === 'instance' ? stepThroughInstances : stepThroughChain;
      const { target, announcement } = step(analysis, snapshot.offsetAt(params.position), params.direction);
      const cursor = target && snapshot.positionAt(cursorOn(analysis, target));
      return { version, range: target && snapshot.rangeOf(target), cursor, announcement };
    }),
  );
}
