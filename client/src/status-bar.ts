import { Disposable, StatusBarAlignment, type TextDocument, ThemeColor, window, workspace } from 'vscode';
import { count, NOTE_LANGUAGE, PRODUCT } from './names';
import { couldBeNote } from './notes/recognizer';
import type { Server } from './server/server';

interface Label {
  readonly icon: string;
  readonly text: string;
  readonly detail: string;
  readonly failed?: boolean;
}

/** Shows how the active note stands, or offers to treat a plain text file as one. */
export class StatusBar implements Disposable {
  label?: Label;
  private readonly item = window.createStatusBarItem('clinicalCoref.status', StatusBarAlignment.Right, 101);
  private readonly subscriptions: Disposable;

  constructor(private readonly server: Server) {
    this.item.name = PRODUCT;
    this.item.command = 'clinicalCoref.showMenu';
    this.subscriptions = Disposable.from(
      this.item,
      server.onDidChange(() => this.update()),
      window.onDidChangeActiveTextEditor(() => this.update()),
      workspace.onDidOpenTextDocument(() => this.update()),
    );
    this.update();
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private update(): void {
    const document = window.activeTextEditor?.document;
    this.label = document && this.labelFor(document);
    if (this.label === undefined) return this.item.hide();
    const { icon, text, detail, failed } = this.label;
    this.item.text = `$(${icon}) ${text}`;
    this.item.tooltip = detail;
    this.item.accessibilityInformation = { label: `${PRODUCT}: ${detail}`, role: 'button' };
    this.item.backgroundColor = failed ? new ThemeColor('statusBarItem.errorBackground') : undefined;
    this.item.show();
  }

  private labelFor(document: TextDocument): Label | undefined {
    if (couldBeNote(document)) {
      return { icon: 'pulse', text: 'Clinical note?', detail: 'Treat this file, or this folder, as clinical notes' };
    }
    if (document.languageId !== NOTE_LANGUAGE) return undefined;
    const { state, message } = this.server.status;
    const { counts, failure = message } = this.server.statusOf(document) ?? {};
    if (failure !== undefined) return { icon: 'error', text: 'Not analysed', detail: failure, failed: true };
    if (state === 'loading') return { icon: 'loading~spin', text: PRODUCT, detail: 'Loading the model' };
    if (counts === undefined) return { icon: 'loading~spin', text: PRODUCT, detail: 'Analysing the note' };
    const { problem, test, treatment, chains, diagnostics } = counts;
    const mentions = count(problem + test + treatment, 'mention');
    const byType = `${problem} of problems, ${test} of tests and ${treatment} of treatments`;
    const detail = `${mentions}: ${byType}. ${count(chains, 'chain')}, ${count(diagnostics, 'pair')} kept apart`;
    return { icon: 'pulse', text: `${mentions}, ${count(chains, 'chain')}`, detail };
  }
}
