import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import {
  becomes,
  diagnosticsOf,
  eventually,
  hoverAt,
  openFile,
  openNote,
  painted,
  rangeOf,
  run,
  withSetting,
} from './editor';

async function appendAndSave({ document }: vscode.TextEditor, text: string) {
  const edit = new vscode.WorkspaceEdit();
  edit.insert(document.uri, document.positionAt(document.getText().length), text);
  await vscode.workspace.applyEdit(edit);
  await document.save();
}

describe('a term table', () => {
  it('adds mentions and codes, and reloads on save', async () => {
    const table = await openFile('terms.csv', 'name,synonyms,type,code,system\ngout,,problem,M10.9,ICD-10-CM\n');
    const note = await openNote('Has gout. Seen on Tuesday.');
    await withSetting('termFiles', ['terms.csv'], async () => {
      await eventually(async () => assert.match((await hoverAt(note, rangeOf(note, 'gout'))).value, /M10\.9/));
      await appendAndSave(table, 'Tuesday,,test,,\n');
      await becomes(() => painted(note, 'test'), ['Tuesday']);
    });
  });
});

describe('a rule file', () => {
  it('gets errors as it is typed, and completion and hover for predicates', async () => {
    const editor = await openFile('draft.rules', 'link mine "same": drug(i, d) & drug(j, d) => coreference(i, j).\n');
    assert.equal(editor.document.languageId, 'clinical-coref-rules');
    const predicate = rangeOf(editor, 'drug');
    await eventually(async () => assert.match((await hoverAt(editor, predicate)).value, /drug\(/));
    const { items } = await run<vscode.CompletionList>(
      'vscode.executeCompletionItemProvider',
      editor.document.uri,
      predicate.start,
    );
    assert.ok(items.some(({ label }) => JSON.stringify(label).includes('jaroWinklerDistance')));
    assert.deepEqual(diagnosticsOf(editor), []);
    await editor.edit((edit) => edit.replace(predicate, 'drag'));
    await becomes(() => diagnosticsOf(editor).map(({ range }) => editor.document.getText(range)), ['drag']);
    await run('workbench.action.revertAndCloseActiveEditor');
  });

  it('analyses the open notes again when it is saved', async () => {
    const rules = await openFile('ward.rules', '# The rules of this ward.\n');
    const note = await openNote('Takes aspirin 81 mg.\nContinue aspirin 81 mg.');
    const chain = () =>
      run<vscode.Location[]>('vscode.executeReferenceProvider', note.document.uri, rangeOf(note, 'aspirin').start);
    await withSetting('ruleFiles', ['ward.rules'], async () => {
      await becomes(async () => (await chain()).length, 2);
      await appendAndSave(rules, 'veto never because ward "Never": drug(i, d) & drug(j, d) => !coreference(i, j).\n');
      await becomes(async () => (await chain()).length, 1);
    });
  });
});
