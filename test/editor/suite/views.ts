import assert from 'node:assert/strict';
import { becomes, choose, eventually, openNote, parts, putCursors, rangeOf, rowNamed, run, SAMPLE } from './editor';

const NOTE = 'Takes atenolol 50 mg.\nContinue atenolol 50 mg.\nAtenolol 100 mg was started.\nHas gout. Denies fever.';

describe('the side bar', () => {
  const concepts = () => parts().concepts.tree;
  const group = (label: RegExp) => rowNamed(concepts().rows, label).children!;
  before(() => run('workbench.view.extension.clinicalCoref'));

  it('lists by type, concept, chain and mention, with status', async () => {
    await openNote(NOTE);
    const [low, high] = await eventually(() => rowNamed(group(/Treatments/), /atenolol/i).children!);
    assert.match(low.description!, /50 mg.*2 mentions/);
    assert.match(high.description!, /100 mg/);
    assert.match(rowNamed(group(/Problems/), /fever/i).description!, /absent/);
    assert.deepEqual(await choose(low.children![1]), { line: 1, text: 'atenolol' });
  });

  it('follows the cursor', async () => {
    const editor = await openNote(NOTE);
    await putCursors(editor, rangeOf(editor, 'atenolol', 1));
    await becomes(() => concepts().view.selection[0]?.target?.range.start.line, 1);
    await putCursors(editor, rangeOf(editor, 'gout'));
    await becomes(() => concepts().view.selection[0]?.label.toLowerCase(), 'gout');
  });

  it('filters, and empties when the note closes', async () => {
    await openNote(NOTE);
    const shown = () => concepts().rows.flatMap(({ children }) => children!.map(({ label }) => label.toLowerCase()));
    await run('clinicalCoref.filterConcepts', 'absent');
    await becomes(shown, ['fever']);
    await run('clinicalCoref.clearConceptFilter');
    assert.deepEqual(shown(), ['gout', 'fever', 'atenolol']);
    await run('workbench.action.closeAllEditors');
    await becomes(shown, []);
  });

  it('marks each drug, never shows a held one as taken, and jumps from each cell', async () => {
    const editor = await openNote(SAMPLE);
    const drug = (name: RegExp) => rowNamed(parts().medications.tree.rows, name);
    await eventually(() => assert.match(drug(/atenolol/i).description!, /^changed · 50 mg.* → 100 mg/));
    assert.match(drug(/apixaban/i).description!, /^unchanged/);
    assert.match(drug(/prednisone/i).description!, /^new/);
    assert.equal(drug(/metformin/i).description, 'held');
    assert.equal(drug(/ibuprofen/i).description, 'stopped');
    for (const [cell, words] of [
      [/Admission/, '2. Atenolol 50'],
      [/Discharge/, '2. Atenolol 100'],
    ] as const) {
      const { line } = await choose(rowNamed(drug(/atenolol/i).children, cell));
      assert.equal(line, rangeOf(editor, words).start.line);
    }
  });
});
