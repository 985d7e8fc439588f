import { DidChangeConfigurationNotification, type InitializeParams } from 'vscode-languageserver/node';
import type { Client } from './client';
import { type Settings, SETTINGS_SECTION } from './protocol';
import { readSettings } from './settings';
import { pathOf } from './uris';

/** The workspace's folders, and the settings by whichever of LSP's three ways the client gives them. */
export class Configuration {
  private folderUris: string[];
  private section: unknown;
  private problems: string[] = [];

  constructor(
    private readonly client: Client,
    { workspaceFolders, rootUri }: InitializeParams,
  ) {
    this.folderUris = workspaceFolders?.map(({ uri }) => uri) ?? (rootUri ? [rootUri] : []);
  }

  get folders(): string[] {
    return this.folderUris.flatMap((uri) => pathOf(uri) ?? []);
  }

  /** `pushed` is what came with a notification of change, if anything did. */
  async read(pushed?: unknown): Promise<Settings> {
    const { connection, capabilities, options } = this.client;
    const canAsk = !pushed && capabilities.workspace?.configuration;
    const asked: unknown = canAsk
      ? await connection.workspace.getConfiguration(SETTINGS_SECTION).catch(() => null)
      : null;
    this.section = pushed ?? asked ?? this.section;
    const given = Object.assign({}, options.settings, this.section);
    const { settings, problems } = readSettings(given, this.folders[0] ?? process.cwd());
    for (const problem of problems) if (!this.problems.includes(problem)) this.client.show('Warning', problem);
    this.problems = problems;
    return settings;
  }

  /** May be called only once the client has said that it is initialized. */
  follow(onChange: (settings: Promise<Settings>) => void): void {
    const { connection, capabilities } = this.client;
    connection.onDidChangeConfiguration((params) => onChange(this.read(params?.settings?.[SETTINGS_SECTION])));
    if (capabilities.workspace?.didChangeConfiguration?.dynamicRegistration) {
      this.client.detach(connection.client.register(DidChangeConfigurationNotification.type));
    }
    if (capabilities.workspace?.workspaceFolders) {
      connection.workspace.onDidChangeWorkspaceFolders(({ added, removed }) => {
        const kept = this.folderUris.filter((uri) => !removed.some((folder) => folder.uri === uri));
        this.folderUris = [...kept, ...added.map(({ uri }) => uri)];
        onChange(this.read());
      });
    }
  }
}
