import { type Diagnostic, DiagnosticSeverity, type ClientCapabilities } from 'vscode-languageserver/node';
import { displayName } from '../../../package.json';
import { describeLost } from '../ide/corrections';
import { diagnostics } from '../ide/diagnostics';
import type { LostCorrection } from '../types';
import type { Client } from './client';
import type { Range } from './protocol';
import { ruleDiagnostics } from './rule-features';
import { Snapshot } from './snapshot';
import { identityOf } from './uris';
import type { Workspace } from './workspace';

/** A client that cannot be told to pull again would miss corrections and new rules, so it is pushed to. */
export function pullsDiagnostics({ textDocument, workspace }: ClientCapabilities): boolean {
  return Boolean(textDocument?.diagnostic && workspace?.diagnostics?.refreshSupport);
}

export function serveDiagnostics(client: Client, workspace: Workspace): void {
  const { connection } = client;
  const pulls = pullsDiagnostics(client.capabilities);

  /** A note and its copies, such as the other side of a diff. The first speaks for them all. */
  const copiesOf = (uri: string): string[] => {
    const copies = [...workspace.notes.keys()].filter((other) => identityOf(other) === identityOf(uri));
    return copies.sort((a, b) => Number(b.startsWith('file:')) - Number(a.startsWith('file:')));
  };
  const itemsOf = (uri: string): Diagnostic[] => {
    const rules = workspace.ruleFile(uri);
    if (rules !== undefined) return ruleDiagnostics(rules);
    const outcome = workspace.notes.get(uri)?.outcome;
    return outcome instanceof Snapshot && copiesOf(uri)[0] === uri ? noteDiagnostics(outcome) : [];
  };
  const push = (uri: string): void => {
    if (pulls || workspace.notes.get(uri)?.outcome === null) return;
    const version = workspace.documents.get(uri)?.version;
    client.detach((async () => connection.sendDiagnostics({ uri, version, diagnostics: itemsOf(uri) }))());
  };
  const updateCopies = (uri: string): void => {
    const others = copiesOf(uri).filter((other) => other !== uri);
    if (pulls && others.length > 0) client.detach(connection.languages.diagnostics.refresh());
    others.forEach(push);
  };

  connection.languages.diagnostics.on(
    client.guard(async ({ textDocument: { uri } }) => {
      await workspace.notes.get(uri)?.snapshot();
      return { kind: 'full' as const, items: itemsOf(uri) };
    }),
  );
  workspace.on('analysed', (note) => push(note.document.uri));
  workspace.documents.onDidChangeContent(({ document }) => push(document.uri));
  workspace.documents.onDidOpen(({ document }) => updateCopies(document.uri));
  workspace.on('closed', (uri) => {
    push(uri);
    updateCopies(uri);
  });
}

export function noteDiagnostics(snapshot: Snapshot): Diagnostic[] {
  const { uri, analysis, settings } = snapshot;
  const pairs = diagnostics(analysis, settings.diagnoseAllReasons).map((found): Diagnostic => ({
    range: snapshot.rangeOf(found.mention),
    severity: DiagnosticSeverity.Information,
    source: displayName,
    code: found.reason,
    message: found.message,
    relatedInformation: [{ location: { uri, range: snapshot.rangeOf(found.other) }, message: found.otherMessage }],
  }));
  const lost = analysis.lostCorrections.map((correction): Diagnostic => ({
    range: lostRange(snapshot, correction),
    severity: DiagnosticSeverity.Warning,
    source: displayName,
    code: 'lost-correction',
    message: describeLost(correction),
  }));
  return [...pairs, ...lost];
}

/** The start of the line at which it was made, which is the best guess left. */
export function lostRange(snapshot: Snapshot, { line }: LostCorrection): Range {
  const start = snapshot.offsetAt({ line: line - 1, character: 0 });
  return snapshot.rangeOf({ start, end: start });
}
