import {
  type InlayHint,
  LSPErrorCodes,
  ResponseError,
  type SemanticTokens,
  SemanticTokensBuilder,
  SemanticTokensRequest,
} from 'vscode-languageserver/node';
import { pronounHints } from '../ide/pronoun-hints';
import { mentionPieces } from '../ide/semantic-tokens';
import { MENTION_TYPES } from '../types';
import type { Client } from './client';
import type { Range } from './protocol';
import type { Snapshot } from './snapshot';
import type { Workspace } from './workspace';

export const TOKEN_LEGEND = { tokenTypes: [...MENTION_TYPES], tokenModifiers: ['absent'] };

/** What an editor draws on the text: decorations, semantic tokens and inlay hints. */
export function servePainting(client: Client, workspace: Workspace): void {
  const { languages } = client.connection;
  const retried = client.capabilities.general?.staleRequestSupport?.retryOnContentModified;

  client.onRequest('clinicalCoref/decorations', (params) =>
    workspace.ask(params, (snapshot) => ({
      version: snapshot.version,
      mentions: snapshot.analysis.mentions.map((mention) => ({
        range: snapshot.rangeOf(mention),
        type: mention.type,
        status: mention.status,
        chain: snapshot.analysis.chainOf[mention.index],
      })),
    })),
  );
  languages.semanticTokens.on(
    client.guard(async (params) => {
      const asked = workspace.documents.get(params.textDocument.uri)?.version;
      const tokens = await workspace.ask(params, (snapshot) => {
        // Tokens carry no version, and such a client would shift them by the edits since it asked.
        if (snapshot.version !== asked && retried?.includes(SemanticTokensRequest.method)) {
          throw new ResponseError(LSPErrorCodes.ContentModified, 'The note has changed.');
        }
        return semanticTokens(snapshot);
      });
      return tokens ?? { data: [] };
    }),
  );
  languages.inlayHint.on(
    client.guard((params) => workspace.ask(params, (snapshot) => inlayHints(snapshot, params.range))),
  );
}

function semanticTokens(snapshot: Snapshot): SemanticTokens {
  const builder = new SemanticTokensBuilder();
  for (const { start, end, mention } of mentionPieces(snapshot.analysis)) {
    const { line, character } = snapshot.positionAt(start);
    builder.push(
      line,
      character,
      end - start,
      MENTION_TYPES.indexOf(mention.type),
      Number(mention.status === 'absent'),
    );
  }
  return { data: builder.build().data };
}

function inlayHints(snapshot: Snapshot, range: Range): InlayHint[] {
  if (!snapshot.settings.pronounHints) return [];
  const { start, end } = snapshot.spanOf(range);
  return pronounHints(snapshot.analysis)
    .filter(({ pronoun }) => pronoun.end >= start && pronoun.end <= end)
    .map(({ pronoun, label }) => ({
      position: snapshot.positionAt(pronoun.end),
      label: `= ${label}`,
      paddingLeft: true,
    }));
}
