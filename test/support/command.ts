import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join, resolve, sep } from 'node:path';
import { onTestFinished } from 'vitest';
import type { Result } from '../../server/src/formats/json';

const COMMAND = resolve('dist/cli.js');

interface RunOptions {
  readonly input?: string | Uint8Array;
  /** A script of test/support/preloads, without its extension. Workers load it too. */
  readonly preload?: string;
}

function nodeArguments(line: string, preload?: string) {
  const preloads = preload ? ['--require', resolve(`test/support/preloads/${preload}.cjs`)] : [];
  return [...preloads, COMMAND, 'analyze', ...line.split(' ')];
}

/** Runs the built `analyze` in a folder. */
export function analyzeIn(cwd: string, line: string, { input, preload }: RunOptions = {}) {
  const options = { cwd, input, encoding: 'utf8', maxBuffer: 2 ** 28 } as const;
  const { stdout, stderr, status } = spawnSync(process.execPath, nodeArguments(line, preload), options);
  return { stdout, stderr, status };
}

export function analyzeToJson(cwd: string, line: string, options?: RunOptions) {
  const { stdout, ...run } = analyzeIn(cwd, `${line} --format json`, options);
  const lines = stdout.split('\n').slice(0, -1);
  return { ...run, results: lines.map((result) => JSON.parse(result) as Result) };
}

export function startAnalyze(cwd: string, line: string) {
  const child = spawn(process.execPath, nodeArguments(line), { cwd });
  onTestFinished(() => void child.kill('SIGKILL'));
  let stderr = '';
  child.stderr.on('data', (bytes) => (stderr += bytes));
  return { child, ended: once(child, 'close').then(([status, signal]) => ({ status, signal, stderr })) };
}

export function jsonLines(rows: readonly unknown[]) {
  return rows.map((row) => `${JSON.stringify(row)}\n`).join('');
}

/** Rows whose texts all differ. */
export function numberedRows(count: number) {
  return Array.from({ length: count }, (_, i) => ({ id: `n${i}`, text: `Has gout. Takes aspirin ${i + 1} mg.` }));
}

/** Every file under a folder, hidden ones too, with its content. */
export function contentsOf(folder: string) {
  const paths = readdirSync(folder, { recursive: true, encoding: 'utf8' }).sort();
  const files = paths.filter((path) => statSync(join(folder, path)).isFile());
  return Object.fromEntries(files.map((path) => [path.replaceAll(sep, '/'), readFileSync(join(folder, path), 'utf8')]));
}
