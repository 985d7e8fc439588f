import { commands, Disposable, type Range, type TextDocument, window } from 'vscode';
import type { ConceptNode } from '../../../server/src/lsp/protocol';
import { activeNote } from '../notes/active-note';
import { mentionAt, toRange } from '../ranges';
import type { Server } from '../server/server';
import { conceptRows } from './concept-rows';
import { followActiveNote } from './note-view';
import { type Row, Tree } from './tree';

const VIEW = 'clinicalCoref.concepts';

/** The note's problems, tests, treatments and persons. */
export class ConceptView implements Disposable {
  readonly tree = new Tree(VIEW);
  private result?: { note: TextDocument; version: number; concepts: readonly ConceptNode[] };
  private mentions: { range: Range; row: Row }[] = [];
  private filter = '';
  private readonly subscriptions: Disposable;

  constructor(private readonly server: Server) {
    this.subscriptions = Disposable.from(
      this.tree,
      followActiveNote(
        server,
        this.tree,
        (note) => this.load(note),
        (message) => this.clear(message),
      ),
      window.onDidChangeTextEditorSelection(() => this.followCursor()),
    );
  }

  /** Filters as the user types. Escape brings back the filter that was there before. */
  async askForFilter(): Promise<void> {
    const before = this.filter;
    await commands.executeCommand(`${VIEW}.focus`);
    const filter = await window.showInputBox({
      title: 'Filter Concepts',
      prompt: 'Words of a name, a type, a dose, a side or a status, such as "absent".',
      value: before,
      validateInput: (typed) => void this.setFilter(typed),
    });
    this.setFilter(filter ?? before);
  }

  setFilter(filter: string): void {
    this.filter = filter.trim();
    this.tree.view.description = this.filter && `Filter: ${this.filter}`;
    void commands.executeCommand('setContext', 'clinicalCoref.conceptsFiltered', this.filter !== '');
    this.show();
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private async load(note: TextDocument): Promise<void> {
    const result = await this.server.ask('clinicalCoref/concepts', note, {});
    if (result === null || note !== activeNote()?.document) return;
    this.result = { note, ...result };
    this.show();
  }

  private clear(message?: string): void {
    this.result = undefined;
    this.tree.show([], message);
  }

  private show(): void {
    if (this.result === undefined) return;
    const rows = conceptRows(this.result.note.uri.toString(), this.result.concepts, this.filter);
    const empty = this.filter ? 'Nothing matches the filter.' : 'Nothing was found in this note.';
    this.tree.show(rows, rows.length === 0 ? empty : undefined);
    this.mentions = rows.flatMap(mentionsUnder);
    this.mentions.sort((a, b) => a.range.start.compareTo(b.range.start) || b.range.end.compareTo(a.range.end));
    this.followCursor();
  }

  private followCursor(): void {
    const editor = activeNote();
    const { view } = this.tree;
    if (!view.visible || !editor || editor.document !== this.result?.note) return;
    const row = editor.document.version === this.result.version && mentionAt(this.mentions, editor.selection)?.row;
    // Revealing fails if newer rows have replaced this one, and those are then followed in their turn.
    if (row && view.selection[0] !== row) view.reveal(row).then(undefined, () => {});
  }
}

function mentionsUnder(row: Row): { range: Range; row: Row }[] {
  return row.target ? [{ range: toRange(row.target.range), row }] : (row.children ?? []).flatMap(mentionsUnder);
}
