import { type Hover, MarkupKind } from 'vscode-languageserver/node';
import { hover } from '../ide/hover';
import { mentionAt } from '../ide/lookup';
import { markdown, PLAIN_TEXT } from '../ide/markup';
import type { Client } from './client';
import type { Position, Range } from './protocol';
import { ruleHover } from './rule-features';
import type { Snapshot } from './snapshot';
import type { Workspace } from './workspace';

export function serveHover(client: Client, workspace: Workspace): void {
  const formats = client.capabilities.textDocument?.hover?.contentFormat;
  const kind = formats?.includes(MarkupKind.Markdown) ? MarkupKind.Markdown : MarkupKind.PlainText;

  const addressOf = (uri: string, range: Range): string => {
    const { revealCommand } = client.options;
    // VS Code decodes a command link twice, which would undo the URI's own escapes.
    const query = JSON.stringify([uri, range]).replaceAll('%', '\\u0025');
    if (revealCommand) return `command:${revealCommand}?${encodeURIComponent(query)}`;
    return `${uri.replace(/#.*/s, '')}#L${range.start.line + 1},${range.start.character + 1}`;
  };
  const noteHover = (snapshot: Snapshot, position: Position): Hover | null => {
    const mention = mentionAt(snapshot.analysis, snapshot.offsetAt(position));
    if (mention === undefined) return null;
    const markup =
      kind === MarkupKind.Markdown ? markdown((span) => addressOf(snapshot.uri, snapshot.rangeOf(span))) : PLAIN_TEXT;
    return { contents: { kind, value: hover(snapshot.analysis, mention, markup) }, range: snapshot.rangeOf(mention) };
  };

  client.connection.onHover(
    client.guard((params) => {
      const rules = workspace.ruleFile(params.textDocument.uri);
      if (rules !== undefined) return ruleHover(rules, params.position, kind);
      return workspace.ask(params, (snapshot) => noteHover(snapshot, params.position));
    }),
  );
}
