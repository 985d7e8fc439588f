import { commands, type Disposable, ThemeIcon, Uri, workspace } from 'vscode';
import type { SearchHit, SearchResult } from '../../../server/src/lsp/protocol';
import { count, STATUS_NAMES } from '../names';
import { type Row, Tree } from './tree';

const VIEW = 'clinicalCoref.search';

/** The hits of the last search of a folder, by note. */
export class SearchView implements Disposable {
  readonly tree = new Tree(VIEW);
  result?: SearchResult;

  async show(query: string, result: SearchResult): Promise<void> {
    const { hits, read, skipped } = result;
    const byNote = new Map<string, SearchHit[]>();
    for (const hit of hits) {
      if (!byNote.has(hit.uri)) byNote.set(hit.uri, []);
      byNote.get(hit.uri)?.push(hit);
    }
    const rows = [...byNote.values()].map(noteRow);
    if (skipped.length > 0) {
      const children = skipped.map((label) => ({ label }));
      rows.push({
        label: 'Skipped',
        description: count(skipped.length, 'file'),
        icon: new ThemeIcon('warning'),
        children,
      });
    }
    const found = `${count(hits.length, 'hit')} in ${count(byNote.size, 'note')}`;
    this.result = result;
    this.tree.view.description = query;
    this.tree.show(rows, `${found}. Read ${count(read, 'file')}, skipped ${skipped.length}.`);
    await commands.executeCommand('setContext', 'clinicalCoref.hasSearchResult', true);
    await commands.executeCommand(`${VIEW}.focus`);
  }

  dispose(): void {
    this.tree.dispose();
  }
}

function noteRow(hits: readonly SearchHit[]): Row {
  const [{ uri, date }] = hits;
  return {
    label: workspace.asRelativePath(Uri.parse(uri)),
    description: [date, count(hits.length, 'hit')].filter(Boolean).join(' · '),
    icon: new ThemeIcon('file'),
    children: hits.map(hitRow),
    expanded: true,
  };
}

/** The status comes first, since a narrow side bar cuts a row short. */
function hitRow({ uri, range, text, quotation, literal, status, section }: SearchHit): Row {
  const standing = literal ? 'literal match' : status && STATUS_NAMES[status];
  const place = [`line ${range.start.line + 1}`, section].filter(Boolean).join(', ');
  return {
    label: standing ? `${text} (${standing})` : text,
    description: `${quotation} · ${place}`,
    tooltip: `${quotation}\n${place}`,
    target: { uri, range },
  };
}
