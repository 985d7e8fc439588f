import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import { becomes, diagnosticsOf, eventually, openNote, painted, parts, run, uriOf, withSetting } from './editor';

describe('faults', () => {
  it('a killed server restarts and repaints', async () => {
    const editor = await openNote('Left ear pain. Right ear pain.');
    const killed = parts().server.processId!;
    process.kill(killed, 'SIGKILL');
    await editor.edit((edit) => edit.insert(new vscode.Position(0, 0), 'Denies fever. '));
    await becomes(() => painted(editor, 'absent'), ['fever']);
    await becomes(() => diagnosticsOf(editor).length, 1);
    assert.notEqual(parts().server.processId, killed);
    await editor.document.save();
  });

  it('the restart command starts a new server', async () => {
    const editor = await openNote('Has gout.');
    const old = parts().server.processId;
    await run('clinicalCoref.restartServer');
    assert.notEqual(parts().server.processId, old);
    await becomes(() => painted(editor, 'problem'), ['gout']);
  });

  it('a missing model clears the paint and shows in the status bar until it is mended', async () => {
    const editor = await openNote('Has gout.');
    await withSetting('model', uriOf('no-model').fsPath, async () => {
      await eventually(() => assert.match(parts().statusBar.label!.detail, /no-model/));
      assert.equal(parts().statusBar.label!.failed, true);
      await becomes(() => painted(editor, 'problem'), []);
    });
    await becomes(() => painted(editor, 'problem'), ['gout']);
    assert.equal(parts().statusBar.label!.failed, undefined);
  });

  it('a note that can no longer be analysed loses its paint', async () => {
    const editor = await openNote('Has gout.');
    await becomes(() => painted(editor, 'problem'), ['gout']);
    await editor.edit((edit) => edit.insert(new vscode.Position(0, 9), '\0'));
    await becomes(() => [painted(editor, 'problem'), parts().statusBar.label?.failed], [[], true]);
    await run('workbench.action.revertAndCloseActiveEditor');
  });
});
