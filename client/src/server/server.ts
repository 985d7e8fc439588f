import { randomUUID } from 'node:crypto';
import {
  type CancellationToken,
  commands,
  type Disposable,
  EventEmitter,
  type LogOutputChannel,
  type TextDocument,
  workspace,
} from 'vscode';
import {
  DidChangeConfigurationNotification,
  ExecuteCommandRequest,
  type LanguageClient,
  State,
  WorkDoneProgress,
  type WorkDoneProgressReport,
} from 'vscode-languageclient/node';
import {
  type Commands,
  type NoteParams,
  type NoteStatus,
  type Requests,
  RULE_LANGUAGE,
  type SearchParams,
  type SearchResult,
  type ServerStatus,
  SETTINGS_SECTION,
  type Versioned,
} from '../../../server/src/lsp/protocol';
import { NOTE_LANGUAGE } from '../names';
import { createLanguageClient } from './language-client';

type NoteMethod = { [M in keyof Requests]: Requests[M]['params'] extends NoteParams ? M : never }[keyof Requests];

const STOPPED: ServerStatus = { state: 'failed', message: 'The language server has stopped. Its log may say why.' };

/** The language server, which is started only once something needs it, and what it has said of each open note. */
export class Server implements Disposable {
  status: ServerStatus = { state: 'loading' };
  private readonly client: LanguageClient;
  private readonly noteStatuses = new Map<string, NoteStatus>();
  private readonly changed = new EventEmitter<TextDocument | undefined>();
  private readonly subscriptions: Disposable[];
  private started?: Promise<void>;

  /** A note has a new result. Without a note, the server's own status has changed. */
  readonly onDidChange = this.changed.event;

  constructor(script: string, log: LogOutputChannel) {
    this.client = createLanguageClient(script, log);
    this.subscriptions = [
      this.changed,
      this.client.onDidChangeState(({ newState }) => this.stateChanged(newState)),
      this.client.onNotification('clinicalCoref/serverStatus', (status: ServerStatus) => this.setStatus(status)),
      this.client.onNotification('clinicalCoref/noteStatus', (status: NoteStatus) => this.setNoteStatus(status)),
      workspace.onDidOpenTextDocument((document) => this.startFor(document)),
      workspace.onDidCloseTextDocument(({ uri }) => this.noteStatuses.delete(uri.toString())),
      workspace.onDidChangeConfiguration(
        (change) => change.affectsConfiguration(SETTINGS_SECTION) && this.rereadSettings(),
      ),
      workspace.onDidGrantWorkspaceTrust(() => this.rereadSettings()),
    ];
    workspace.textDocuments.forEach((document) => this.startFor(document));
  }

  get processId(): number | undefined {
    return this.client.serverProcess?.pid;
  }

  /** The latest word on a note, which may be of an older version. */
  statusOf({ uri }: TextDocument): NoteStatus | undefined {
    return this.noteStatuses.get(uri.toString());
  }

  async request<Method extends keyof Requests>(
    method: Method,
    params: Requests[Method]['params'],
  ): Promise<Requests[Method]['result']> {
    await this.start();
    return this.client.sendRequest(method, params);
  }

  /** Asks about a note. The answer is null if the note has no result, or if its text has moved on meanwhile. */
  async ask<Method extends NoteMethod>(
    method: Method,
    note: TextDocument,
    params: Omit<Requests[Method]['params'], keyof NoteParams>,
  ): Promise<Requests[Method]['result'] | null> {
    await this.start();
    const textDocument = { uri: note.uri.toString() };
    const result = await this.client.sendRequest<Versioned | null>(method, { ...params, textDocument });
    return result?.version === note.version ? (result as Requests[Method]['result']) : null;
  }

  async execute<Command extends keyof Commands>(command: Command, argument: Commands[Command]): Promise<void> {
    await this.start();
    await this.client.sendRequest(ExecuteCommandRequest.type, { command, arguments: [argument] });
  }

  async search(
    params: SearchParams,
    report: (progress: WorkDoneProgressReport) => void,
    cancellation: CancellationToken,
  ): Promise<SearchResult> {
    await this.start();
    const workDoneToken = randomUUID();
    const listener = this.client.onProgress(WorkDoneProgress.type, workDoneToken, (progress) => {
      if (progress.kind === 'report') report(progress);
    });
    try {
      return await this.client.sendRequest('clinicalCoref/search', { ...params, workDoneToken }, cancellation);
    } finally {
      listener.dispose();
    }
  }

  async restart(): Promise<void> {
    await this.stop();
    this.started = this.client.start();
    await this.started;
  }

  async stop(): Promise<void> {
    // A server that does not answer is killed by the library, which has logged that.
    if (this.client.isRunning()) await this.client.stop().catch(() => {});
  }

  dispose(): void {
    this.subscriptions.forEach((subscription) => subscription.dispose());
  }

  private start(): Promise<void> {
    return (this.started ??= this.client.start());
  }

  private startFor({ languageId }: TextDocument): void {
    if (languageId === NOTE_LANGUAGE || languageId === RULE_LANGUAGE) this.start().catch(() => this.setStatus(STOPPED));
  }

  private rereadSettings(): void {
    if (!this.client.isRunning()) return;
    void this.client.sendNotification(DidChangeConfigurationNotification.type, { settings: null });
  }

  private stateChanged(state: State): void {
    // Only then does the Explorer offer its commands, which would be clutter in a workspace without notes.
    if (state === State.Running) return void commands.executeCommand('setContext', 'clinicalCoref.inUse', true);
    this.noteStatuses.clear();
    this.setStatus(state === State.Starting ? { state: 'loading' } : STOPPED);
  }

  private setStatus(status: ServerStatus): void {
    this.status = status;
    this.changed.fire(undefined);
  }

  private setNoteStatus(status: NoteStatus): void {
    const note = workspace.textDocuments.find(({ uri }) => uri.toString() === status.uri);
    if (note?.languageId !== NOTE_LANGUAGE) return;
    this.noteStatuses.set(status.uri, status);
    this.changed.fire(note);
  }
}
