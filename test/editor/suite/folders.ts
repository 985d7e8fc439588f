import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import * as vscode from 'vscode';
import { choose, eventually, openNote, parts, rowNamed, run, uriOf, write } from './editor';

const read = (name: string) => readFileSync(uriOf(name).fsPath, 'utf8');

describe('a folder of notes', () => {
  before(() =>
    write({
      'chart/a.txt': 'Date: 2024-05-01\nMEDICATIONS:\nTakes Bumex 1 mg daily.\n',
      'chart/b.txt': 'She is not taking bumetanide.\n',
      'chart/c.txt': 'Has gout.\n',
      'chart/scan.txt': 'Not\0text',
    }),
  );

  it('is searched for a concept by any name, and the hits export as CSV', async () => {
    await run('clinicalCoref.findConcept', uriOf('chart'), 'bumetanide');
    const { rows, view } = parts().search.tree;
    assert.equal(view.message, '2 hits in 2 notes. Read 3 files, skipped 1.');
    assert.match(rowNamed(rows, /a\.txt/).description!, /2024-05-01/);
    assert.match(rowNamed(rows, /b\.txt/).children![0].label, /absent/);
    assert.match(rowNamed(rows, /Skipped/).children![0].label, /scan\.txt/);
    assert.deepEqual(await choose(rowNamed(rows, /a\.txt/).children![0]), { line: 2, text: 'Bumex' });
    await run('clinicalCoref.exportSearch', uriOf('hits.csv'));
    assert.match(read('hits.csv'), /a\.txt.*Bumex.*\r?\n.*b\.txt.*bumetanide/);
  });

  it('gives its concepts as workspace symbols', async () => {
    await eventually(async () => {
      const symbols = await run<vscode.SymbolInformation[]>('vscode.executeWorkspaceSymbolProvider', 'bumetanide');
      const files = symbols.map(({ location }) => vscode.workspace.asRelativePath(location.uri));
      assert.deepEqual(files.sort(), ['chart/a.txt', 'chart/b.txt']);
    });
  });
});

describe('exporting a note', () => {
  it('writes one file, or a folder of them', async () => {
    await openNote('Has gout.', 'exported/gout.txt');
    await run('clinicalCoref.exportNote', 'json', uriOf('exported/gout.json'));
    assert.equal(JSON.parse(read('exported/gout.json')).mentions[0].text, 'gout');
    await run('clinicalCoref.exportNote', 'brat', uriOf('exported/brat'));
    assert.match(read('exported/brat/gout.ann'), /problem 4 8\tgout/i);
    assert.equal(read('exported/brat/gout.txt'), 'Has gout.');
  });

  it('never replaces the note', async () => {
    const editor = await openNote('Has gout.', 'kept/gout.txt');
    await assert.rejects(async () => run('clinicalCoref.exportNote', 'json', editor.document.uri), /replace the note/);
    await editor.edit((edit) => edit.insert(new vscode.Position(0, 0), 'Unsaved. '));
    await assert.rejects(async () => run('clinicalCoref.exportNote', 'brat', uriOf('kept')), /replace the note/);
    assert.deepEqual([read('kept/gout.txt'), existsSync(uriOf('kept/gout.ann').fsPath)], ['Has gout.', false]);
    await editor.document.save();
  });
});
