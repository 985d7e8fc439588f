import { Disposable, type Range, type TextDocument, type TextEditor, window, workspace } from 'vscode';
import { type Decoration, SETTINGS_SECTION } from '../../../server/src/lsp/protocol';
import { NOTE_LANGUAGE } from '../names';
import { mentionAt, toRange } from '../ranges';
import type { Server } from '../server/server';
import { type StyleName, STYLES } from './styles';

type Mention = Omit<Decoration, 'range'> & { readonly range: Range };

const STYLE_NAMES = Object.keys(STYLES) as StyleName[];
const FOLLOW_CURSOR: readonly StyleName[] = ['chain', 'person', 'pronoun'];

/**
 * Paints the visible notes. Only a result of a note's current version is ever drawn; between an edit and its result,
 * the editor moves the earlier paint with the text.
 */
export class Painter implements Disposable {
  private readonly types = new Map(
    STYLE_NAMES.map((name) => [name, window.createTextEditorDecorationType(STYLES[name])]),
  );
  private readonly results = new WeakMap<TextDocument, { version: number; mentions: Mention[] }>();
  private readonly drawn = new WeakMap<TextEditor, Partial<Record<StyleName, Range[]>>>();
  private readonly subscriptions: Disposable;

  constructor(private readonly server: Server) {
    this.subscriptions = Disposable.from(
      ...this.types.values(),
      server.onDidChange((note) => (note ? this.refresh(note) : this.refreshVisible())),
      window.onDidChangeVisibleTextEditors(() => this.refreshVisible()),
      window.onDidChangeTextEditorSelection(({ textEditor }) => this.paint(textEditor, FOLLOW_CURSOR)),
      // A change of language closes the document but keeps its editors.
      workspace.onDidCloseTextDocument((document) => this.clear(document)),
      workspace.onDidChangeConfiguration((change) => {
        if (change.affectsConfiguration(`${SETTINGS_SECTION}.paintPersons`)) this.refreshVisible();
      }),
    );
  }

  rangesOf(editor: TextEditor, style: StyleName): readonly Range[] {
    return this.drawn.get(editor)?.[style] ?? [];
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private refreshVisible(): void {
    new Set(window.visibleTextEditors.map(({ document }) => document)).forEach((note) => void this.refresh(note));
  }

  private async refresh(note: TextDocument): Promise<void> {
    if (!this.server.statusOf(note)?.counts) return this.clear(note);
    if (editorsOf(note).length === 0) return void this.results.delete(note);
    // A failure is followed by a new status, which clears the paint or brings a new result.
    const result = await this.server.ask('clinicalCoref/decorations', note, {}).catch(() => null);
    if (result === null || note.languageId !== NOTE_LANGUAGE) return;
    const mentions = result.mentions.map((mention) => ({ ...mention, range: toRange(mention.range) }));
    this.results.set(note, { version: result.version, mentions });
    editorsOf(note).forEach((editor) => this.paint(editor, STYLE_NAMES));
  }

  private paint(editor: TextEditor, styles: readonly StyleName[]): void {
    const result = this.results.get(editor.document);
    if (result?.version !== editor.document.version) return;
    const current = mentionAt(result.mentions, editor.selection);
    const isLit = (mention: Mention): boolean =>
      mention === current || (mention.chain !== null && mention.chain === current?.chain);
    const paintPersons = workspace.getConfiguration(SETTINGS_SECTION).get('paintPersons');
    const has = (mention: Mention, style: StyleName): boolean => {
      if (style === 'chain') return isLit(mention) && mention.chain !== null;
      if (style === 'person' || style === 'pronoun')
        return mention.type === style && (!!paintPersons || isLit(mention));
      return mention.type === style || mention.status === style;
    };
    for (const style of styles) {
      const ranges = result.mentions.filter((mention) => has(mention, style)).map(({ range }) => range);
      this.draw(editor, style, ranges);
    }
  }

  private clear(note: TextDocument): void {
    this.results.delete(note);
    for (const editor of editorsOf(note).filter((editor) => this.drawn.has(editor))) {
      STYLE_NAMES.forEach((style) => this.draw(editor, style, []));
    }
  }

  private draw(editor: TextEditor, style: StyleName, ranges: Range[]): void {
    editor.setDecorations(this.types.get(style)!, ranges);
    this.drawn.set(editor, { ...this.drawn.get(editor), [style]: ranges });
  }
}

function editorsOf(note: TextDocument): TextEditor[] {
  return window.visibleTextEditors.filter(({ document }) => document === note);
}
