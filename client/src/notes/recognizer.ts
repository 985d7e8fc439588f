import { posix } from 'node:path';
import { Disposable, languages, type Memento, Range, type TextDocument, type Uri, workspace } from 'vscode';
import { SETTINGS_SECTION } from '../../../server/src/lsp/protocol';
import { NOTE_LANGUAGE } from '../names';
import { Choices } from './choices';
import { isKnownOtherFile, isPlainlyClinicalNote, SAMPLE_LENGTH } from './detection';

const PLAIN_TEXT = 'plaintext';
const TYPING_PAUSE_MS = 300;
/** The editor opens these itself, for diffs and logs. */
const BACKGROUND_SCHEMES = ['git', 'output', 'vscode-scm'];

/** Whether a document could be made a note: plain text that is not known to be something else. */
export function couldBeNote({ languageId, uri }: TextDocument): boolean {
  const name = posix.basename(uri.path);
  const hasTextName = /\.te?xt$|^[^.]*$/i.test(name) && !isKnownOtherFile(name);
  return languageId === PLAIN_TEXT && hasTextName && !BACKGROUND_SCHEMES.includes(uri.scheme);
}

/** Gives the language of notes to the documents that plainly are notes, or that the user has said are. */
export class Recognizer implements Disposable {
  private readonly choices: Choices;
  /** A change of language closes and reopens the same document, which is how the user's own changes are seen. */
  private readonly knownLanguages = new WeakMap<TextDocument, string>();
  private readonly declined = new WeakSet<TextDocument>();
  private readonly timers = new Map<TextDocument, NodeJS.Timeout>();
  private readonly subscriptions: Disposable;

  constructor(storage: Memento) {
    this.choices = new Choices(storage);
    this.subscriptions = Disposable.from(
      workspace.onDidOpenTextDocument((document) => this.opened(document)),
      workspace.onDidChangeTextDocument(({ document }) => this.edited(document)),
      workspace.onDidChangeConfiguration((change) => {
        if (!change.affectsConfiguration(`${SETTINGS_SECTION}.detectNotes`)) return;
        workspace.textDocuments.forEach((document) => void this.consider(document));
      }),
    );
    workspace.textDocuments.forEach((document) => void this.opened(document));
  }

  async chooseFile(document: TextDocument, isNote: boolean): Promise<void> {
    await this.remember(document, isNote);
    await this.setLanguage(document, isNote ? NOTE_LANGUAGE : PLAIN_TEXT);
  }

  async chooseFolder(folder: Uri, isNote: boolean): Promise<void> {
    await this.choices.set(folder, isNote);
    const prefix = folder.toString().replace(/\/?$/, '/');
    for (const document of workspace.textDocuments.filter(({ uri }) => uri.toString().startsWith(prefix))) {
      if (isNote) await this.consider(document);
      else if (document.languageId === NOTE_LANGUAGE) await this.setLanguage(document, PLAIN_TEXT);
    }
  }

  dispose(): void {
    this.subscriptions.dispose();
    this.timers.forEach(clearTimeout);
  }

  private async opened(document: TextDocument): Promise<void> {
    const [before, now] = [this.knownLanguages.get(document), document.languageId];
    this.knownLanguages.set(document, now);
    const userSwitched = before !== undefined && (before === NOTE_LANGUAGE) !== (now === NOTE_LANGUAGE);
    if (userSwitched) await this.remember(document, now === NOTE_LANGUAGE);
    else await this.consider(document);
  }

  /** A note is often pasted into an empty buffer or file. */
  private edited(document: TextDocument): void {
    if (!couldBeNote(document)) return;
    clearTimeout(this.timers.get(document));
    const consider = (): void => {
      this.timers.delete(document);
      void this.consider(document);
    };
    this.timers.set(document, setTimeout(consider, TYPING_PAUSE_MS));
  }

  private async consider(document: TextDocument): Promise<void> {
    if (document.isClosed || document.languageId !== PLAIN_TEXT || this.declined.has(document)) return;
    const choice = this.choices.nearest(document.uri);
    const isNote =
      choice?.inherited === false ? choice.isNote : couldBeNote(document) && (choice?.isNote ?? detect(document));
    if (isNote) await this.setLanguage(document, NOTE_LANGUAGE);
  }

  /** An untitled buffer's name is used again for the next one, so its choice ends with it. */
  private async remember(document: TextDocument, isNote: boolean): Promise<void> {
    if (document.isUntitled) this.declined.add(document);
    else await this.choices.set(document.uri, isNote);
  }

  private async setLanguage(document: TextDocument, language: string): Promise<void> {
    this.knownLanguages.set(document, language);
    await languages.setTextDocumentLanguage(document, language);
  }
}

function detect(document: TextDocument): boolean {
  if (!workspace.getConfiguration(SETTINGS_SECTION, document).get('detectNotes')) return false;
  return isPlainlyClinicalNote(document.getText(new Range(document.positionAt(0), document.positionAt(SAMPLE_LENGTH))));
}
