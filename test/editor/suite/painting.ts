import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import { becomes, openNote, painted, putCursors, rangeOf, run, withSetting } from './editor';

describe('painting', () => {
  it('gives each type and each status its own style', async () => {
    const editor = await openNote(
      'Has asthma. Takes metformin. MRI was normal. Denies fever.\nHer mother had diabetes.',
    );
    await becomes(() => painted(editor, 'problem'), ['asthma', 'fever', 'diabetes']);
    assert.deepEqual(painted(editor, 'treatment'), ['metformin']);
    assert.deepEqual(painted(editor, 'test'), ['MRI']);
    assert.deepEqual(painted(editor, 'absent'), ['fever']);
    assert.deepEqual(painted(editor, 'other_person'), ['diabetes']);
  });

  it('lights the chain under the cursor, and paints persons only there', async () => {
    const editor = await openNote('Today Mr. Oda has gout. He says the gout is worse.');
    await putCursors(editor, rangeOf(editor, 'gout'));
    await becomes(() => painted(editor, 'chain'), ['gout', 'the gout']);
    assert.deepEqual(painted(editor, 'person'), []);
    await putCursors(editor, rangeOf(editor, 'He'));
    await becomes(() => painted(editor, 'person'), ['Mr. Oda', 'He']);
    await putCursors(editor, rangeOf(editor, 'worse'));
    await becomes(() => [painted(editor, 'chain'), painted(editor, 'person')], [[], []]);
    await withSetting('paintPersons', true, () => becomes(() => painted(editor, 'person'), ['Mr. Oda', 'He']));
  });

  it('follows typing', async () => {
    const editor = await openNote('Has gout.');
    for (const letter of [...'Denies fever. '].reverse()) {
      await editor.edit((edit) => edit.insert(new vscode.Position(0, 0), letter));
    }
    await becomes(() => painted(editor, 'problem'), ['fever', 'gout']);
    await editor.document.save();
  });

  it('paints a note again when it comes back into view, in each of its editors', async () => {
    const { document } = await openNote('Has gout.');
    await openNote('Has asthma.');
    await vscode.window.showTextDocument(document);
    await run('workbench.action.splitEditor');
    await becomes(
      () => vscode.window.visibleTextEditors.map((editor) => painted(editor, 'problem')),
      [['gout'], ['gout']],
    );
  });
});
