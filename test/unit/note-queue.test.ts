import { expect, test, vi } from 'vitest';
import { readNotes } from '../../scripts/benchmark/notes';
import { analyze } from '../../server/src/analyze';
import { NoteQueue } from '../../server/src/cli/batch/note-queue';
import { engine } from '../support/engine';

function spiedQueue(tagAll = engine.tagger.tagAll.bind(engine.tagger)) {
  const tagger = { tag: engine.tagger.tag.bind(engine.tagger), tagAll: vi.fn(tagAll) };
  const groupSizes = () => tagger.tagAll.mock.calls.map(([notes]) => notes.length);
  return { queue: new NoteQueue({ ...engine, tagger }), groupSizes };
}

test('notes that are tagged together get what each gets alone', async () => {
  const texts = ['', ...readNotes('test/fixtures/notes').slice(0, 8), 'No fever.', 'No fever.'];
  const { queue, groupSizes } = spiedQueue();
  const together = await Promise.all(texts.map((text) => queue.add({ text }, (analysis) => analysis)));
  expect(groupSizes().length).toBeGreaterThan(1);
  for (const [k, text] of texts.entries()) expect(together[k]).toEqual(await analyze(text, engine));
});

test('a note marked alone is in no group, and the order holds', async () => {
  const { queue, groupSizes } = spiedQueue();
  const done: number[] = [];
  await Promise.all([0, 1, 2, 3, 4, 5].map((k) => queue.add({ text: 'Gout.', alone: k === 2 }, () => done.push(k))));
  expect([done, groupSizes()]).toEqual([
    [0, 1, 2, 3, 4, 5],
    [2, 3],
  ]);
});

test('neither a bad note nor a failed group spoils the other notes', async () => {
  const { queue } = spiedQueue(() => Promise.reject(new Error('out of memory')));
  const results = ['She has gout.', '\0', 'He has asthma.'].map((text) =>
    queue.add({ text }, ({ mentions }) => mentions.at(-1)?.text).catch((error) => error.name),
  );
  expect(await Promise.all(results)).toEqual(['gout', 'InputError', 'asthma']);
});
