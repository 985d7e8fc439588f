import { homedir } from 'node:os';
import { isAbsolute } from 'node:path';
import { EventEmitter, LogLevel, type LogOutputChannel, workspace } from 'vscode';
import { LanguageClient, type Middleware, RevealOutputChannelOn } from 'vscode-languageclient/node';
import {
  type InitializationOptions,
  RULE_LANGUAGE,
  type Settings,
  SETTINGS_SECTION,
} from '../../../server/src/lsp/protocol';
import { NOTE_LANGUAGE, PRODUCT, REVEAL_COMMAND } from '../names';

/** Runs the server with the editor's own Node, so that users need none. */
export function createLanguageClient(serverScript: string, log: LogOutputChannel): LanguageClient {
  const server = {
    command: process.execPath,
    args: [serverScript, 'lsp', '--stdio'],
    // Windows looks for libraries in the working folder, which is therefore never the workspace.
    options: { cwd: homedir(), env: { ...process.env, ELECTRON_RUN_AS_NODE: '1' } },
  };
  return new LanguageClient(SETTINGS_SECTION, PRODUCT, server, {
    documentSelector: [{ language: NOTE_LANGUAGE }, { language: RULE_LANGUAGE }],
    initializationOptions: { revealCommand: REVEAL_COMMAND } satisfies InitializationOptions,
    markdown: { isTrusted: { enabledCommands: [REVEAL_COMMAND] } },
    outputChannel: log,
    traceOutputChannel: withoutTrace(log),
    revealOutputChannelOn: RevealOutputChannelOn.Never,
    middleware: {
      sendRequest: timeRequests(log),
      provideDocumentSemanticTokens: onlyIfAsked,
      // The library would report a change of any setting, even the theme, and every note would be analysed again.
      workspace: { configuration: honourTrust, didChangeConfiguration: async () => {} },
    },
  });
}

/** The library traces whole messages, notes included, whenever its channel's level is Trace. This one's never is. */
function withoutTrace(log: LogOutputChannel): LogOutputChannel {
  return { ...log, logLevel: LogLevel.Off, onDidChangeLogLevel: new EventEmitter<LogLevel>().event, trace: () => {} };
}

function timeRequests(log: LogOutputChannel): Middleware['sendRequest'] {
  return async (type, params, token, next) => {
    const started = Date.now();
    try {
      return await next(type, params, token);
    } finally {
      log.trace(`${typeof type === 'string' ? type : type.method}: ${Date.now() - started} ms`);
    }
  };
}

/** Decorations do the painting. The editor reads this setting only for the language that a file had on opening. */
const onlyIfAsked: Middleware['provideDocumentSemanticTokens'] = (document, token, next) =>
  workspace.getConfiguration('editor', document).get('semanticHighlighting.enabled') ? next(document, token) : null;

/**
 * The editor already ignores the files that an untrusted workspace's settings name. A relative path in the user's own
 * settings would still be read from that workspace, so it is left out too.
 */
const honourTrust: NonNullable<Middleware['workspace']>['configuration'] = async (params, token, next) => {
  const sections = await next(params, token);
  return workspace.isTrusted || !Array.isArray(sections) ? sections : sections.map(withoutRelativePaths);
};

function withoutRelativePaths(settings: Settings): Settings {
  const isOwn = (path: unknown): boolean => typeof path === 'string' && (isAbsolute(path) || /^~[\\/]/.test(path));
  return {
    ...settings,
    model: isOwn(settings.model) ? settings.model : '',
    ruleFiles: [settings.ruleFiles].flat().filter(isOwn),
    termFiles: [settings.termFiles].flat().filter(isOwn),
  };
}
