import { Console } from 'node:console';
import {
  type ClientCapabilities,
  createConnection,
  type InitializeParams,
  Message,
  type MessageStrategy,
  type ServerCapabilities,
  TextDocumentSyncKind,
  type Connection,
} from 'vscode-languageserver/node';
import { displayName, version } from '../../../package.json';
import { announceResults } from './announcements';
import { Client } from './client';
import { Configuration } from './configuration';
import { COMMANDS, serveCorrections } from './corrections';
import { pullsDiagnostics, serveDiagnostics } from './diagnostics';
import { serveExport } from './export';
import { describeFault } from './faults';
import { carryCorrectionsToFirstSave } from './first-save';
import { serveHover } from './hover';
import { serveNavigation } from './navigation';
import { serveOutline } from './outline';
import { servePainting, TOKEN_LEGEND } from './painting';
import { serveRuleCompletion } from './rule-features';
import { serveSearch } from './search';
import { serveViews } from './views';
import { serveWhyNotLinked } from './why-not-linked';
import { Workspace } from './workspace';

const FEATURES = [
  announceResults,
  carryCorrectionsToFirstSave,
  serveCorrections,
  serveDiagnostics,
  serveExport,
  serveHover,
  serveNavigation,
  serveOutline,
  servePainting,
  serveRuleCompletion,
  serveSearch,
  serveViews,
  serveWhyNotLinked,
];

/** The library would log a message that is not JSON-RPC whole, with any note text in it. */
const DROP_MALFORMED: MessageStrategy = {
  handleMessage: (message, next) =>
    Message.isRequest(message) || Message.isNotification(message) || Message.isResponse(message)
      ? next(message)
      : undefined,
};

/** Speaks LSP on standard input and output until the client ends the process. */
export function startServer(): void {
  globalThis.console = new Console(process.stderr);
  // Node's own report of a crash prints the error's message.
  process.on('uncaughtException', (error) => {
    process.stderr.write(`${describeFault(error)}\n`);
    process.exit(1);
  });
  const connection = createConnection(process.stdin, process.stdout, { messageStrategy: DROP_MALFORMED });
  connection.onInitialize((params) => {
    serve(connection, params);
    return { capabilities: capabilitiesFor(params.capabilities), serverInfo: { name: displayName, version } };
  });
  connection.listen();
}

function serve(connection: Connection, params: InitializeParams): void {
  const client = new Client(connection, params.capabilities, params.initializationOptions ?? {});
  const workspace = new Workspace(client, new Configuration(client, params));
  for (const feature of FEATURES) feature(client, workspace);
}

function capabilitiesFor(client: ClientCapabilities): ServerCapabilities {
  return {
    textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental, save: true },
    hoverProvider: true,
    definitionProvider: true,
    referencesProvider: true,
    documentHighlightProvider: true,
    documentSymbolProvider: true,
    workspaceSymbolProvider: true,
    foldingRangeProvider: true,
    inlayHintProvider: true,
    completionProvider: {},
    codeActionProvider: true,
    executeCommandProvider: { commands: COMMANDS },
    semanticTokensProvider: { legend: TOKEN_LEGEND, full: true },
    diagnosticProvider: pullsDiagnostics(client)
      ? { interFileDependencies: false, workspaceDiagnostics: false }
      : undefined,
    workspace: { workspaceFolders: { supported: true, changeNotifications: true } },
  };
}
