import {
  type CompletionItem,
  CompletionItemKind,
  type Diagnostic,
  DiagnosticSeverity,
  type Hover,
  InsertTextFormat,
  MarkupKind,
} from 'vscode-languageserver/node';
import type { TextDocument } from 'vscode-languageserver-textdocument';
import { displayName } from '../../../package.json';
import { PREDICATE_DOCS } from '../coref/predicates';
import { checkRuleFile } from '../coref/rule-file';
import type { Client } from './client';
import type { Position } from './protocol';
import type { Workspace } from './workspace';

type Predicate = (typeof PREDICATE_DOCS)[number];

export function ruleDiagnostics(document: TextDocument): Diagnostic[] {
  return checkRuleFile(document.getText()).map(({ line, column, length, message }) => {
    const start = document.offsetAt({ line: line - 1, character: column - 1 });
    const range = { start: document.positionAt(start), end: document.positionAt(start + length) };
    return { range, severity: DiagnosticSeverity.Error, source: displayName, message };
  });
}

export function ruleHover(document: TextDocument, { line, character }: Position, kind: MarkupKind): Hover | null {
  const text = document.getText({ start: { line, character: 0 }, end: { line: line + 1, character: 0 } });
  const word = [...text.matchAll(/\w+/g)].find(({ index, 0: name }) => index + name.length >= character);
  const predicate = word && word.index <= character && PREDICATE_DOCS.find(({ name }) => name === word[0]);
  if (!predicate) return null;
  const heading = kind === MarkupKind.Markdown ? `\`${signatureOf(predicate)}\`` : signatureOf(predicate);
  return {
    contents: { kind, value: `${heading}\n\n${predicate.description}` },
    range: { start: { line, character: word.index }, end: { line, character: word.index + word[0].length } },
  };
}

export function serveRuleCompletion(client: Client, workspace: Workspace): void {
  const snippets = client.capabilities.textDocument?.completion?.completionItem?.snippetSupport;
  const itemOf = (predicate: Predicate): CompletionItem => ({
    label: predicate.name,
    kind: CompletionItemKind.Function,
    detail: signatureOf(predicate),
    documentation: predicate.description,
    ...(snippets && {
      insertTextFormat: InsertTextFormat.Snippet,
      insertText: `${predicate.name}(${predicate.parameters.map((name, i) => `\${${i + 1}:${name}}`).join(', ')})`,
    }),
  });
  client.connection.onCompletion(
    client.guard(({ textDocument }) => (workspace.ruleFile(textDocument.uri) ? PREDICATE_DOCS.map(itemOf) : null)),
  );
}

function signatureOf({ name, parameters }: Predicate): string {
  return `${name}(${parameters.join(', ')})`;
}
