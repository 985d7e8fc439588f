import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import * as vscode from 'vscode';
import type { Parts } from '../../../client/src/extension';
import type { StyleName } from '../../../client/src/paint/styles';
import type { Row } from '../../../client/src/views/tree';
import { writeFiles } from '../profile';

export const run = vscode.commands.executeCommand;
export const extension = vscode.extensions.getExtension<Parts>('clinical-coref.clinical-coref')!;
export const parts = () => extension.exports;
export const SAMPLE = readFileSync(join(extension.extensionPath, 'examples', 'discharge-summary.txt'), 'utf8');

/** Repeats a check until it passes, and fails with its last error. */
export async function eventually<T>(check: () => T | Thenable<T>): Promise<T> {
  for (const deadline = Date.now() + 30_000; ; await setTimeout(50)) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

export function becomes(actual: () => unknown, expected: unknown) {
  return eventually(async () => assert.deepEqual(await actual(), expected));
}

export function uriOf(name: string) {
  return vscode.Uri.joinPath(vscode.workspace.workspaceFolders![0].uri, name);
}

export function write(files: Record<string, string>) {
  writeFiles(uriOf('.').fsPath, files);
}

export async function openFile(name: string, text: string) {
  write({ [name]: text });
  return vscode.window.showTextDocument(uriOf(name), { preview: false });
}

let notes = 0;

/** Opens a new file as a note, and waits for its analysis. */
export async function openNote(text: string, name = `note-${++notes}.txt`) {
  const editor = await openFile(name, text);
  await run('clinicalCoref.treatFileAsNote');
  await analysed(editor);
  return editor;
}

export function analysed({ document }: vscode.TextEditor) {
  return eventually(() => {
    const status = parts().server.statusOf(document);
    assert.ok(status?.counts && status.version === document.version, status?.failure ?? 'The note is not analysed.');
  });
}

/** Where some words stand; `skip` passes over earlier occurrences. */
export function rangeOf({ document }: vscode.TextEditor, words: string, skip = 0) {
  let start = -1;
  for (let i = 0; i <= skip; i++) start = document.getText().indexOf(words, start + 1);
  assert.ok(start >= 0, `The note has no "${words}".`);
  return new vscode.Range(document.positionAt(start), document.positionAt(start + words.length));
}

/** Puts a cursor at the start of each range, and waits until the window has them too. */
export async function putCursors(editor: vscode.TextEditor, ...ranges: vscode.Range[]) {
  editor.selections = ranges.map(({ start }) => new vscode.Selection(start, start));
  await run('noop');
}

export function painted(editor: vscode.TextEditor, style: StyleName) {
  const ranges = parts().painter.rangesOf(editor, style);
  return ranges.map((range) => editor.document.getText(range));
}

export async function hoverAt(editor: vscode.TextEditor, { start }: vscode.Range) {
  const [hover] = await run<vscode.Hover[]>('vscode.executeHoverProvider', editor.document.uri, start);
  return hover.contents[0] as vscode.MarkdownString;
}

export function diagnosticsOf({ document }: vscode.TextEditor) {
  return vscode.languages.getDiagnostics(document.uri);
}

export async function withSetting(name: string, value: unknown, action: () => Promise<unknown>) {
  const set = (value: unknown) => vscode.workspace.getConfiguration('clinicalCoref').update(name, value, true);
  await set(value);
  await action().finally(() => set(undefined));
}

export function rowNamed(rows: readonly Row[] | undefined, label: RegExp) {
  const row = rows?.find((row) => label.test(row.label));
  assert.ok(row, `No ${label} among ${rows?.map((row) => row.label)}.`);
  return row;
}

/** Does what a click on the row does, and gives the words that are then selected. */
export async function choose(row: Row) {
  const { command } = parts().concepts.tree.getTreeItem(row);
  await run(command!.command, ...command!.arguments!);
  const editor = vscode.window.activeTextEditor!;
  return { line: editor.selection.start.line, text: editor.document.getText(editor.selection) };
}
