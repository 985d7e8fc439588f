import { once } from 'node:events';
import { LanguageClient } from '../../test/support/language-client';

/** In bytes, after a full garbage collection. */
export interface MemoryUse {
  readonly heap: number;
  readonly resident: number;
}

export interface Growth {
  readonly count: number;
  readonly before: MemoryUse;
  readonly after: MemoryUse;
}

const PROBE = `process.on('message', () => { gc(); gc(); process.send(process.memoryUsage()); });`;
const TYPED = ' She denies chest pain and takes aspirin 81 mg daily.';

/**
 * Drives the built server through edits to the first note, then through notes opened and closed, and waits for each
 * analysis. "Before" follows a warm-up, so that compiled code and the runtime's arena do not count as growth.
 */
export async function measureServerMemory(
  notes: string[],
  counts = { edits: 10_000, notes: 500 },
): Promise<{ edits: Growth; notes: Growth }> {
  const client = await LanguageClient.start({
    nodeArguments: ['--expose-gc', '--import', `data:text/javascript,${encodeURIComponent(PROBE)}`],
  });
  const measure = async (): Promise<MemoryUse> => {
    await client.request('textDocument/hover', { textDocument: { uri: 'untitled:none' } });
    client.server.send('measure');
    const [{ heapUsed, rss }] = (await once(client.server, 'message')) as [NodeJS.MemoryUsage];
    return { heap: heapUsed, resident: rss };
  };
  const growth = async (count: number, warmUp: number, step: (i: number) => Promise<void>): Promise<Growth> => {
    for (let i = 0; i < warmUp; i++) await step(i);
    const before = await measure();
    for (let i = 0; i < count; i++) await step(warmUp + i);
    return { count, before, after: await measure() };
  };

  try {
    const note = client.open(notes[0]);
    const sentenceEnds = [...notes[0].matchAll(/\.(?=\s)|$/g)].map((end) => end.index + end[0].length);
    // Types a sentence a key at a time and deletes it, in one place after another, so the note does not grow.
    const edits = await growth(counts.edits, Math.ceil(counts.edits / 10), async (i) => {
      const [round, typed] = [Math.floor(i / (TYPED.length + 1)), i % (TYPED.length + 1)];
      const start = sentenceEnds[round % sentenceEnds.length];
      const end = note.positionAt(start + typed);
      note.edit({ start: typed < TYPED.length ? end : note.positionAt(start), end }, TYPED[typed] ?? '');
      await note.diagnostics();
    });
    note.close();
    const opened = await growth(counts.notes, Math.ceil(counts.notes / 10), async (i) => {
      const other = client.open(notes[i % notes.length]);
      await other.diagnostics();
      other.close();
    });
    return { edits, notes: opened };
  } finally {
    await client.stop();
  }
}
