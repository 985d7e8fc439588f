import { execFileSync } from 'node:child_process';
import { cpSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import ts from 'typescript';
import { expect, test } from 'vitest';
import { analyzeToJson } from '../support/command';
import { folderOf } from '../support/labelled';

const { load, InputError } = createRequire(import.meta.url)('clinical-coref') as typeof import('../../server/src');
const analyzer = await load();

test('the example runs, as an ES module', () => {
  const printed = execFileSync(process.execPath, ['examples/library.mjs'], { encoding: 'utf8' });
  expect(printed).toContain('fever: problem, absent');
  expect(printed).toContain('Same: gout = The gout\n');
  expect(printed).toContain('Kept apart: Prednisone, by dose');
});

test('overlapping calls give what the command gives', async () => {
  const notes = { 'a.txt': 'She has gout. It flared.\n'.repeat(50), 'b.txt': 'No rash. Takes Lasix 40 mg.' };
  const results = await Promise.all(
    Object.entries(notes).map(async ([file, text]) => ({ file, ...(await analyzer.analyze(text)) })),
  );
  expect(results).toEqual(analyzeToJson(folderOf(notes), 'a.txt b.txt').results);
});

test('takes given mentions, a resolver and a signal', async () => {
  const mentions = [{ start: 0, end: 3, type: 'test' as const }];
  expect(await analyzer.analyze('Has gout.', { mentions, resolver: 'exact' })).toMatchObject({
    mentions,
    resolver: 'exact',
  });
  await expect(analyzer.analyze('Has gout.', { signal: AbortSignal.abort() })).rejects.toThrow(/aborted/);
});

test.each([
  ['a Buffer', () => analyzer.analyze(Buffer.from('x') as never)],
  ['binary text', () => analyzer.analyze('\0')],
  ['an unknown resolver', () => analyzer.analyze('x', { resolver: 'best' as never })],
  ['a span outside the text', () => analyzer.analyze('x', { mentions: [{ start: 0, end: 2, type: 'test' }] })],
  ['an unknown type', () => analyzer.analyze('x', { mentions: [{ start: 0, end: 1, type: 'drug' as never }] })],
  ['a missing model', () => load({ model: 'missing' })],
])('rejects %s with an InputError', async (_, call) => {
  await expect(call()).rejects.toBeInstanceOf(InputError);
});

test('the declarations stand alone, for both kinds of module', () => {
  const use = `import { load, type Result } from 'clinical-coref';
    export async function use(): Promise<number> {
      const result: Result = await (await load()).analyze('', { resolver: 'mln' });
      // @ts-expect-error -- the types must be real ones, not any.
      result.mentions[0].type === 'drug';
      return result.chains[0].mentions[0];
    }`;
  const folder = folderOf({ 'a.mts': use, 'b.cts': use });
  for (const part of ['package.json', 'dist/types']) {
    cpSync(part, join(folder, 'node_modules', 'clinical-coref', part), { recursive: true });
  }
  const files = ['a.mts', 'b.cts'].map((name) => join(folder, name));
  const program = ts.createProgram(files, {
    module: ts.ModuleKind.NodeNext,
    strict: true,
    types: [],
    skipDefaultLibCheck: true,
  });
  expect(ts.getPreEmitDiagnostics(program).map(({ messageText }) => messageText)).toEqual([]);
});
