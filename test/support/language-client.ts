import { type ChildProcess, spawn, type StdioOptions } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import {
  type CancellationToken,
  type ClientCapabilities,
  type Command,
  createMessageConnection,
  type Diagnostic,
  type InitializeResult,
  type MessageConnection,
  type Position,
  type Range,
} from 'vscode-languageserver-protocol/node';
import { TextDocument } from 'vscode-languageserver-textdocument';

export const CLI = join(__dirname, '..', '..', 'dist', 'cli.js');

export interface ServerOptions {
  readonly capabilities?: ClientCapabilities;
  readonly settings?: object;
  readonly revealCommand?: string;
  /** The workspace folder, and the server's working folder. */
  readonly folder?: string;
  readonly nodeArguments?: readonly string[];
  readonly env?: NodeJS.ProcessEnv;
}

// eslint-disable-next-line @typescript-eslint/no-explicit-any -- tests read whatever JSON the server sends
type Json = any;

/** An editor that speaks to the built server over standard input and output, and records all that it is sent. */
export class LanguageClient {
  readonly received: { method: string; params: Json }[] = [];
  stderr = '';
  capabilities: InitializeResult['capabilities'] = {};
  /** The answer to `workspace/configuration`. */
  configuration: object | null = null;
  private readonly connection: MessageConnection;
  private waiters: (() => void)[] = [];

  static async start(options: ServerOptions = {}): Promise<LanguageClient> {
    const { capabilities = {}, settings, revealCommand, folder, nodeArguments = [], env } = options;
    const stdio: StdioOptions = ['pipe', 'pipe', 'pipe', 'ipc'];
    const command = [...nodeArguments, CLI, 'lsp', '--stdio'];
    const client = new LanguageClient(
      spawn(process.execPath, command, { stdio, cwd: folder, env: { ...process.env, ...env } }),
    );
    const result = await client.request('initialize', {
      processId: process.pid,
      rootUri: folder === undefined ? null : pathToFileURL(folder).href,
      capabilities,
      initializationOptions: (settings ?? revealCommand) && { settings, revealCommand },
      trace: 'verbose',
    });
    client.capabilities = result.capabilities;
    client.notify('initialized', {});
    return client;
  }

  private constructor(readonly server: ChildProcess) {
    server.stderr!.on('data', (chunk) => (this.stderr += chunk));
    this.connection = createMessageConnection(server.stdout!, server.stdin!);
    this.connection.onNotification((method, params) => this.record(method, params));
    this.connection.onUnhandledProgress((params) => this.record('$/progress', params));
    this.connection.onRequest((method, params) => {
      this.record(method, params);
      return method === 'workspace/configuration' ? [this.configuration] : null;
    });
    this.connection.onClose(() => this.connection.dispose());
    this.connection.listen();
  }

  request(method: string, params: object, token?: CancellationToken): Promise<Json> {
    return token ? this.connection.sendRequest(method, params, token) : this.connection.sendRequest(method, params);
  }

  notify(method: string, params: object): void {
    void this.connection.sendNotification(method, params);
  }

  configure(settings: object): void {
    this.notify('workspace/didChangeConfiguration', { settings: { clinicalCoref: settings } });
  }

  open(text: string, uri = `untitled:Untitled-${++opened}`, languageId = 'clinical-note'): OpenDocument {
    this.notify('textDocument/didOpen', { textDocument: { uri, languageId, version: 1, text } });
    return new OpenDocument(this, uri, text);
  }

  /** The parameters of every message of one kind so far. */
  all(method: string): Json[] {
    return this.received.filter((message) => message.method === method).map(({ params }) => params);
  }

  messages(): string[] {
    return this.all('window/showMessage').map(({ message }) => message);
  }

  /** The first such message from now on. */
  async next(method: string, accepts: (params: Json) => boolean = () => true): Promise<Json> {
    for (let seen = this.received.length; ; seen++) {
      if (seen === this.received.length) await new Promise<void>((resolve) => this.waiters.push(resolve));
      const message = this.received[seen];
      if (message.method === method && accepts(message.params)) return message.params;
    }
  }

  /** Returns the exit code. */
  async stop(): Promise<number | null> {
    if (this.server.exitCode !== null) return this.server.exitCode;
    const closed = once(this.server, 'close');
    await this.connection.sendRequest('shutdown');
    await this.connection.sendNotification('exit');
    return (await closed)[0];
  }

  private record(method: string, params: Json): void {
    this.received.push({ method, params });
    for (const wake of this.waiters.splice(0)) wake();
  }
}

let opened = 0;

export class OpenDocument {
  version = 1;

  constructor(
    private readonly client: LanguageClient,
    readonly uri: string,
    public text: string,
  ) {}

  private get lines(): TextDocument {
    return TextDocument.create(this.uri, '', this.version, this.text);
  }

  positionAt(offset: number): Position {
    return this.lines.positionAt(offset);
  }

  /** Where some words occur for the `nth` time, counted from 0. */
  rangeOf(words: string, nth = 0): Range {
    let start = -1;
    for (let i = 0; i <= nth; i++) start = this.text.indexOf(words, start + 1);
    if (start < 0) throw new Error(`The document lacks "${words}".`);
    return { start: this.positionAt(start), end: this.positionAt(start + words.length) };
  }

  textOf(range: Range): string {
    return this.lines.getText(range);
  }

  edit(range: Range, text: string): void {
    this.text = TextDocument.applyEdits(this.lines, [{ range, newText: text }]);
    const textDocument = { uri: this.uri, version: ++this.version };
    this.client.notify('textDocument/didChange', { textDocument, contentChanges: [{ range, text }] });
  }

  replace(words: string, text: string, nth = 0): void {
    this.edit(this.rangeOf(words, nth), text);
  }

  ask(method: string, params: object = {}, token?: CancellationToken): Promise<Json> {
    return this.client.request(method, { textDocument: { uri: this.uri }, ...params }, token);
  }

  askAt(method: string, words: string, nth = 0, params: object = {}): Promise<Json> {
    return this.ask(method, { position: this.rangeOf(words, nth).start, ...params });
  }

  async hover(words: string, nth = 0): Promise<string | undefined> {
    return (await this.askAt('textDocument/hover', words, nth))?.contents.value;
  }

  /** The words of each mention in the chain at some words. */
  async chain(words: string, nth = 0): Promise<string[]> {
    const found = await this.askAt('textDocument/references', words, nth, { context: { includeDeclaration: true } });
    return (found ?? []).map(({ range }: { range: Range }) => this.textOf(range));
  }

  async diagnostics(): Promise<Diagnostic[]> {
    return (await this.ask('textDocument/diagnostic')).items;
  }

  /** What was last pushed, once the server has dealt with all that it was sent. */
  async pushed(): Promise<Diagnostic[] | undefined> {
    await this.diagnostics();
    return this.client.all('textDocument/publishDiagnostics').findLast(({ uri }) => uri === this.uri)?.diagnostics;
  }

  /** The commands on offer at some words. */
  offers(words: string, nth = 0): Promise<Command[]> {
    return this.ask('textDocument/codeAction', { range: this.rangeOf(words, nth), context: { diagnostics: [] } });
  }

  async choose(title: string, words: string, nth = 0): Promise<void> {
    const command = (await this.offers(words, nth)).find((offer) => offer.title.includes(title));
    if (command === undefined) throw new Error(`"${title}" is not on offer.`);
    await this.client.request('workspace/executeCommand', command);
  }

  save(): void {
    this.client.notify('textDocument/didSave', { textDocument: { uri: this.uri } });
  }

  close(): void {
    this.client.notify('textDocument/didClose', { textDocument: { uri: this.uri } });
  }
}
