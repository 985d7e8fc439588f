import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import {
  analysed,
  becomes,
  diagnosticsOf,
  eventually,
  extension,
  openFile,
  parts,
  run,
  SAMPLE,
  withSetting,
} from './editor';

const EARS = 'Left ear pain. Right ear pain.';
const languageOf = ({ document }: vscode.TextEditor) => document.languageId;

/** Notes are recognised in the order of their opening, so once this one is, those before it have been judged. */
async function afterDetection(name: string) {
  const editor = await openFile(name, SAMPLE);
  await becomes(() => languageOf(editor), 'clinical-note');
}

describe('recognising notes', () => {
  it('leaves other text files alone, and does not start the server', async () => {
    const requirements = await openFile('requirements.txt', 'numpy==2.1\npydicom\n');
    await becomes(() => extension.isActive, true);
    assert.equal(parts().statusBar.label, undefined);
    const list = await openFile('shopping.txt', 'Milk, bread and aspirin.\n');
    await becomes(() => parts().statusBar.label?.text, 'Clinical note?');
    assert.deepEqual([languageOf(requirements), languageOf(list)], ['plaintext', 'plaintext']);
    assert.equal(parts().server.processId, undefined);
  });

  it('analyses a file that plainly is a note, wraps it, and counts its mentions', async () => {
    const editor = await openFile('summary.txt', SAMPLE);
    await analysed(editor);
    assert.match(parts().statusBar.label!.text, /^\d\d+ mentions, \d+ chains$/);
    assert.equal(vscode.workspace.getConfiguration('editor', editor.document).get('wordWrap'), 'on');
  });

  it('does not when the setting is off', async () => {
    let editor!: vscode.TextEditor;
    await withSetting('detectNotes', false, async () => {
      editor = await openFile('undetected.txt', SAMPLE);
      await becomes(() => parts().statusBar.label?.text, 'Clinical note?');
      assert.equal(languageOf(editor), 'plaintext');
    });
    await becomes(() => languageOf(editor), 'clinical-note');
  });

  it('respects a switch back to plain text', async () => {
    const editor = await openFile('declined.txt', SAMPLE);
    await analysed(editor);
    await vscode.languages.setTextDocumentLanguage(editor.document, 'plaintext');
    await becomes(() => parts().painter.rangesOf(editor, 'problem'), []);
    await becomes(() => diagnosticsOf(editor), []);
    await withSetting('detectNotes', false, async () => {});
    await afterDetection('accepted.txt');
    assert.equal(languageOf(editor), 'plaintext');
  });

  it('treats a folder as notes, and remembers it', async () => {
    const first = await openFile('ward/a.txt', EARS);
    await run('clinicalCoref.treatFolderAsNotes');
    assert.equal(languageOf(first), 'clinical-note');
    const readme = await openFile('ward/README.txt', 'The notes of ward 4.');
    const later = await openFile('ward/night/b.txt', EARS);
    await analysed(later);
    assert.equal(languageOf(readme), 'plaintext');
    await run('clinicalCoref.treatFolderAsText');
    assert.deepEqual([languageOf(first), languageOf(later)], ['clinical-note', 'plaintext']);
  });

  // Before the next test, since VS Code may fill a new buffer from the backup of one that has only just closed.
  it('diagnoses an untitled note once, and clears that on closing', async () => {
    const document = await vscode.workspace.openTextDocument({ language: 'clinical-note', content: EARS });
    const editor = await vscode.window.showTextDocument(document);
    await becomes(() => diagnosticsOf(editor).length, 1);
    await run('workbench.action.revertAndCloseActiveEditor');
    await becomes(() => diagnosticsOf(editor), []);
  });

  it('recognises a note that is pasted into an untitled buffer', async () => {
    const editor = await vscode.window.showTextDocument(await vscode.workspace.openTextDocument());
    await editor.edit((edit) => edit.insert(new vscode.Position(0, 0), SAMPLE));
    await analysed(editor);
    await run('workbench.action.revertAndCloseActiveEditor');
  });

  it('opens the sample note from the walkthrough', async () => {
    const [{ steps }] = extension.packageJSON.contributes.walkthroughs;
    await run(steps[0].description.match(/command:([\w.]+)/)[1]);
    const editor = await eventually(() => vscode.window.activeTextEditor ?? assert.fail('No editor.'));
    assert.equal(editor.document.getText(), SAMPLE);
    await analysed(editor);
  });

  it('has every command that its manifest offers', async () => {
    const known = await vscode.commands.getCommands();
    const offered = JSON.stringify(extension.packageJSON.contributes).matchAll(
      /command(?:":"|:)(clinicalCoref[\w.]+)/g,
    );
    const names = [...offered].map(([, name]) => name);
    assert.ok(names.length > 20);
    assert.deepEqual(
      names.filter((name) => !known.includes(name)),
      [],
    );
  });
});
