import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import { becomes, diagnosticsOf, eventually, hoverAt, openNote, putCursors, rangeOf, run, withSetting } from './editor';

const DOSES = 'Takes atenolol 50 mg daily.\nContinue atenolol 50 mg daily.\nAtenolol 100 mg was started later.';

describe('reading a note', () => {
  it('hovers with the type, the chain and the other dose, and trusts one command only', async () => {
    const editor = await openNote(DOSES);
    const { value, isTrusted } = await hoverAt(editor, rangeOf(editor, 'atenolol', 1));
    for (const expected of [/treatment/i, /mention 2 of 2/i, /50 mg/, /100 mg/]) assert.match(value, expected);
    assert.deepEqual(isTrusted, { enabledCommands: ['clinicalCoref.reveal'] });
    const [, command, query] = value.match(/\(command:([\w.]+)\?([^)]+)\)/)!;
    await run(command, ...JSON.parse(decodeURIComponent(query)));
    await becomes(() => editor.selection.isEqual(rangeOf(editor, 'atenolol')), true);
  });

  it('goes to the first mention, and lists the chain', async () => {
    const editor = await openNote(DOSES);
    const lines = async (provider: string) => {
      const found = await run<vscode.Location[]>(provider, editor.document.uri, rangeOf(editor, 'atenolol', 1).start);
      return found.map(({ range }) => range.start.line);
    };
    assert.deepEqual(await lines('vscode.executeDefinitionProvider'), [0]);
    assert.deepEqual(await lines('vscode.executeReferenceProvider'), [0, 1]);
    assert.deepEqual(await lines('vscode.executeDocumentHighlights'), [0, 1]);
  });

  it('steps through mentions and through instances', async () => {
    const editor = await openNote(DOSES);
    await putCursors(editor, rangeOf(editor, 'atenolol'));
    const steps = { nextMention: 1, previousMention: 0, nextInstance: 2, previousInstance: 0 };
    for (const [command, line] of Object.entries(steps)) {
      await run(`clinicalCoref.${command}`);
      assert.equal(editor.selection.active.line, line, command);
    }
  });

  it('says what differs on the later mention', async () => {
    const editor = await openNote(DOSES);
    await becomes(() => diagnosticsOf(editor).length, 1);
    const [{ range, message, code, severity, relatedInformation }] = diagnosticsOf(editor);
    assert.match(message, /100 mg here, 50 mg there/);
    assert.deepEqual([range.start.line, code, severity], [2, 'dose', vscode.DiagnosticSeverity.Information]);
    assert.ok(relatedInformation![0].location.range.start.line < 2);
  });

  it('does not double a diagnostic in a git diff', async () => {
    const editor = await openNote(DOSES, 'compared.txt');
    const provider = vscode.workspace.registerTextDocumentContentProvider('git', {
      provideTextDocumentContent: () => DOSES,
    });
    const { uri } = editor.document;
    const old = await vscode.workspace.openTextDocument(uri.with({ scheme: 'git', query: '{"ref":"HEAD"}' }));
    await vscode.languages.setTextDocumentLanguage(old, 'clinical-note');
    await run('vscode.diff', old.uri, uri);
    const [hover] = await run<vscode.Hover[]>(
      'vscode.executeHoverProvider',
      old.uri,
      rangeOf(editor, 'atenolol').start,
    );
    assert.ok(hover, 'The old side is analysed too.');
    await becomes(() => [old.uri, uri].map((side) => vscode.languages.getDiagnostics(side).length), [0, 1]);
    provider.dispose();
  });

  it('outlines and folds by section', async () => {
    const { document } = await openNote('PHYSICAL EXAM:\nLungs: wheezing\nHeart: regular\n\nPLAN:\nStart albuterol.\n');
    const symbols = await run<vscode.DocumentSymbol[]>('vscode.executeDocumentSymbolProvider', document.uri);
    assert.deepEqual(
      symbols.map(({ name, children }) => [name, ...children.map((child) => child.name)]),
      [['PHYSICAL EXAM', 'Lungs', 'Heart'], ['PLAN']],
    );
    const folds = await run<vscode.FoldingRange[]>('vscode.executeFoldingRangeProvider', document.uri);
    assert.deepEqual(
      folds.map(({ start }) => start),
      [0, 4],
    );
  });

  it('hints at what a pronoun stands for, when asked to', async () => {
    const editor = await openNote('Has gout. It flared.');
    const hints = () =>
      run<vscode.InlayHint[]>('vscode.executeInlayHintProvider', editor.document.uri, editor.document.lineAt(0).range);
    assert.deepEqual(await hints(), []);
    await withSetting('pronounHints', true, () =>
      eventually(async () => assert.match(`${(await hints())[0].label}`, /gout/)),
    );
  });

  it('says why two mentions are not linked', async () => {
    const editor = await openNote(DOSES);
    await putCursors(editor, rangeOf(editor, 'atenolol'), rangeOf(editor, 'Atenolol'));
    const reasons = (await run<string[]>('clinicalCoref.whyNotLinked')).join(' ');
    for (const dose of [/50 mg/, /100 mg/]) assert.match(reasons, dose);
  });
});
