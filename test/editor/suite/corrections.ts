import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import * as vscode from 'vscode';
import { becomes, diagnosticsOf, openNote, painted, putCursors, rangeOf, run, uriOf } from './editor';

async function correct(editor: vscode.TextEditor, range: vscode.Range, title: RegExp) {
  const actions = await run<vscode.CodeAction[]>('vscode.executeCodeActionProvider', editor.document.uri, range);
  const command = actions.find((action) => title.test(action.title))?.command;
  assert.ok(command, `No ${title} among ${actions.map((action) => action.title)}.`);
  await run(command.command, ...command.arguments!);
}

describe('corrections', () => {
  const cases = [
    ['retype', 'gout', /^Change .* test/, 'test', ['gout']],
    ['set the status of', 'gout', /status.*absent/, 'absent', ['gout']],
    ['remove', 'gout', /^Remove/, 'problem', ['asthma']],
    ['add', 'Tuesday', /^(Add|Mark).*test/, 'test', ['Tuesday']],
  ] as const;
  for (const [name, words, title, style, expected] of cases) {
    it(`${name} a mention, and are undone`, async () => {
      const editor = await openNote('Has gout and asthma. Seen on Tuesday.');
      await becomes(() => painted(editor, 'problem'), ['gout', 'asthma']);
      const before = painted(editor, style);
      await correct(editor, rangeOf(editor, words), title);
      await becomes(() => painted(editor, style), expected);
      await run('clinicalCoref.undoCorrection');
      await becomes(() => painted(editor, style), before);
    });
  }

  it('link any two mentions, and unlink them', async () => {
    const editor = await openNote('Has gout and asthma.');
    await putCursors(editor, rangeOf(editor, 'gout'), rangeOf(editor, 'asthma'));
    await run('clinicalCoref.linkMentions');
    await becomes(() => painted(editor, 'chain'), ['gout', 'asthma']);
    await correct(editor, rangeOf(editor, 'asthma'), /^Unlink/);
    await becomes(() => painted(editor, 'chain'), []);
  });

  it('dismiss a diagnostic, in a sidecar that holds no note text', async () => {
    const text = 'Left ear pain. Right ear pain.';
    const editor = await openNote(text, 'dismissed/ears.txt');
    await becomes(() => diagnosticsOf(editor).length, 1);
    await correct(editor, diagnosticsOf(editor)[0].range, /^Dismiss/);
    await becomes(() => diagnosticsOf(editor), []);
    const read = (name: string) => readFileSync(uriOf(`dismissed/${name}`).fsPath, 'utf8');
    const [sidecar] = readdirSync(uriOf('dismissed').fsPath).filter((name) => name !== 'ears.txt');
    assert.doesNotMatch(read(sidecar), /pain/);
    assert.deepEqual([read('ears.txt'), editor.document.isDirty], [text, false]);
    await run('clinicalCoref.undoCorrection');
    await becomes(() => diagnosticsOf(editor).length, 1);
  });
});
