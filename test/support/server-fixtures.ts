import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { onTestFinished } from 'vitest';
import { LanguageClient, type ServerOptions } from './language-client';

export const CLOZAPINE = 'Clozapine 300 mg was held.\nClozapine 25 mg was started.\n';
export const CLOZAPINE_DIAGNOSTIC = 'Not the same treatment as line 1: 25 mg here, 300 mg there';

/** A server that is stopped when the test ends. */
export async function startServer(options?: ServerOptions) {
  const client = await LanguageClient.start(options);
  onTestFinished(async () => void (await client.stop()));
  return client;
}

/** A folder of files that is removed when the test ends. */
export function workspaceWith(files: Record<string, string | Uint8Array> = {}) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'clinical-coref ')));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  const path = (name: string) => join(folder, name);
  const write = (name: string, content: string | Uint8Array) => {
    mkdirSync(dirname(path(name)), { recursive: true });
    writeFileSync(path(name), content);
  };
  for (const [name, content] of Object.entries(files)) write(name, content);
  return { folder, path, write, uri: (name: string) => pathToFileURL(path(name)).href };
}

export const preload = (name: string) => ['--require', join(__dirname, 'preloads', `${name}.cjs`)];
