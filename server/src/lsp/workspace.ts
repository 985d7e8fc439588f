import { EventEmitter } from 'node:events';
import { TextDocumentContentChangeEvent, TextDocuments } from 'vscode-languageserver/node';
import { TextDocument } from 'vscode-languageserver-textdocument';
import type { Client } from './client';
import type { Configuration } from './configuration';
import { OpenNote, type Outcome } from './open-note';
import { type NoteParams, RULE_LANGUAGE } from './protocol';
import { Resources } from './resources';
import type { Snapshot } from './snapshot';
import { nameOf } from './uris';

interface Events {
  /** A result that was still current when it was ready. */
  analysed: [note: OpenNote, outcome: Outcome];
  /** There is no note for a rule file. */
  closed: [uri: string, note: OpenNote | undefined];
}

/** The open documents, and what they are analysed with. */
export class Workspace extends EventEmitter<Events> {
  readonly documents = new TextDocuments({ create: TextDocument.create, update: applyChanges });
  readonly notes = new Map<string, OpenNote>();
  readonly resources: Resources;

  constructor(
    private readonly client: Client,
    readonly configuration: Configuration,
  ) {
    super();
    const initialized = new Promise((resolve) => {
      client.connection.onInitialized(resolve);
      // A scripted client may go straight to its documents.
      this.documents.onDidOpen(resolve);
    });
    const settings = initialized.then(() => {
      configuration.follow((changed) => this.resources.reload(changed));
      return configuration.read();
    });
    this.resources = new Resources(client, settings, () => this.notes.forEach((note) => note.refresh()));
    this.documents.onDidOpen(({ document }) => this.open(document));
    this.documents.onDidChangeContent(({ document }) => this.notes.get(document.uri)?.refresh());
    this.documents.onDidSave(() => this.checkFiles());
    this.documents.onDidClose(({ document }) => {
      const note = this.notes.get(document.uri);
      this.forget(document.uri);
      this.emit('closed', document.uri, note);
    });
    this.documents.listen(client.connection);
    client.connection.onDidChangeWatchedFiles(() => this.checkFiles());
  }

  /** Answers from the analysis of the note's newest text, or with null if there is none. */
  async ask<Result>(
    { textDocument }: NoteParams,
    answer: (snapshot: Snapshot) => Result | Promise<Result>,
  ): Promise<Result | null> {
    const snapshot = await this.notes.get(textDocument.uri)?.snapshot();
    return snapshot ? answer(snapshot) : null;
  }

  ruleFile(uri: string): TextDocument | undefined {
    return this.notes.has(uri) ? undefined : this.documents.get(uri);
  }

  private open(document: TextDocument): void {
    this.forget(document.uri);
    if (document.languageId === RULE_LANGUAGE || nameOf(document.uri).endsWith('.rules')) return;
    const announce = (note: OpenNote, outcome: Outcome): void => void this.emit('analysed', note, outcome);
    this.notes.set(document.uri, new OpenNote(document, this.client, this.resources, announce));
  }

  private forget(uri: string): void {
    this.notes.get(uri)?.close();
    this.notes.delete(uri);
  }

  private checkFiles(): void {
    this.resources.checkFiles();
    for (const note of this.notes.values()) note.corrections.checkSidecar();
  }
}

/** Brings each range within the text first: one that lies past the end would spoil the document's table of lines. */
function applyChanges(
  document: TextDocument,
  changes: TextDocumentContentChangeEvent[],
  version: number,
): TextDocument {
  for (const change of changes) {
    if (TextDocumentContentChangeEvent.isIncremental(change)) {
      const [start, end] = [change.range.start, change.range.end].map((at) =>
        document.positionAt(document.offsetAt(at)),
      );
      TextDocument.update(document, [{ range: { start, end }, text: change.text }], version);
    } else {
      TextDocument.update(document, [{ text: change.text }], version);
    }
  }
  return document;
}
