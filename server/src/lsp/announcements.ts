import { counts } from '../ide/counts';
import { diagnosedPairs } from '../ide/diagnostics';
import type { Client } from './client';
import { pullsDiagnostics } from './diagnostics';
import type { OpenNote } from './open-note';
import { Snapshot } from './snapshot';
import type { Workspace } from './workspace';

/** Tells the client of each new result, and to ask again when a result has changed though the text has not. */
export function announceResults(client: Client, workspace: Workspace): void {
  const lastVersion = new WeakMap<OpenNote, number>();
  workspace.on('analysed', (note, outcome) => {
    const { version } = outcome;
    const result =
      outcome instanceof Snapshot
        ? {
            counts: {
              ...counts(outcome.analysis),
              diagnostics: diagnosedPairs(outcome.analysis, outcome.settings.diagnoseAllReasons).length,
            },
          }
        : { failure: outcome.failure };
    client.notify('clinicalCoref/noteStatus', { uri: note.document.uri, version, ...result });
    if (lastVersion.get(note) === version) askForRefresh(client);
    lastVersion.set(note, version);
  });
}

function askForRefresh(client: Client): void {
  const { languages } = client.connection;
  const { semanticTokens, inlayHint } = client.capabilities.workspace ?? {};
  if (pullsDiagnostics(client.capabilities)) client.detach(languages.diagnostics.refresh());
  if (semanticTokens?.refreshSupport) client.detach(languages.semanticTokens.refresh());
  if (inlayHint?.refreshSupport) client.detach(languages.inlayHint.refresh());
}
