import {
  type Disposable,
  EventEmitter,
  type ThemeIcon,
  type TreeDataProvider,
  TreeItem,
  TreeItemCollapsibleState,
  type TreeView,
  window,
} from 'vscode';
import type { Range } from '../../../server/src/lsp/protocol';
import { REVEAL_COMMAND } from '../names';

export interface Row {
  readonly label: string;
  /** Unique in the view. It keeps a row open or closed while the note is edited. */
  readonly id?: string;
  readonly description?: string;
  /** Always plain text, since it may quote a note. */
  readonly tooltip?: string;
  readonly icon?: ThemeIcon;
  /** Where choosing the row jumps to. */
  readonly target?: { readonly uri: string; readonly range: Range };
  readonly children?: readonly Row[];
  readonly expanded?: boolean;
}

/** One of the side bar's views, shown from plain rows. */
export class Tree implements TreeDataProvider<Row>, Disposable {
  rows: readonly Row[] = [];
  readonly view: TreeView<Row>;
  private readonly parents = new WeakMap<Row, Row>();
  private readonly changed = new EventEmitter<void>();
  readonly onDidChangeTreeData = this.changed.event;

  constructor(id: string) {
    this.view = window.createTreeView(id, { treeDataProvider: this, showCollapseAll: true });
  }

  show(rows: readonly Row[], message?: string): void {
    const adopt = (parent: Row): void =>
      parent.children?.forEach((child) => {
        this.parents.set(child, parent);
        adopt(child);
      });
    rows.forEach(adopt);
    this.rows = rows;
    this.view.message = message;
    this.changed.fire();
  }

  getChildren(row?: Row): Row[] {
    return [...(row ? (row.children ?? []) : this.rows)];
  }

  getParent(row: Row): Row | undefined {
    return this.parents.get(row);
  }

  getTreeItem({ label, id, description, tooltip, icon, target, children, expanded }: Row): TreeItem {
    const { None, Expanded, Collapsed } = TreeItemCollapsibleState;
    const item = new TreeItem(label, !children?.length ? None : expanded ? Expanded : Collapsed);
    const inWords = [label, description].filter(Boolean).join(', ');
    item.id = id;
    item.description = description;
    item.tooltip = tooltip ?? inWords;
    item.iconPath = icon;
    item.accessibilityInformation = { label: inWords };
    item.command = target && { command: REVEAL_COMMAND, title: 'Go to', arguments: [target.uri, target.range] };
    return item;
  }

  dispose(): void {
    this.view.dispose();
    this.changed.dispose();
  }
}
