import { createVSIX, listFiles, PackageManager } from '@vscode/vsce';
import { cpSync, mkdtempSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import manifest from '../package.json';
import { stageRuntimes } from './runtimes';

const ROOT = join(__dirname, '..');
const MAX_BYTES = 50_000_000;

/** Packs the built extension from a copy, so that another platform's runtime never lands in dist/. */
export async function writeVsix(target: string, path: string): Promise<void> {
  const copy = mkdtempSync(join(tmpdir(), 'clinical-coref-vsix-'));
  try {
    const files = await listFiles({ cwd: ROOT, packageManager: PackageManager.None });
    for (const file of [...files.filter((file) => !file.startsWith('dist/node_modules/')), '.vscodeignore']) {
      cpSync(join(ROOT, file), join(copy, file));
    }
    stageRuntimes(join(copy, 'dist'), target);
    await createVSIX({
      cwd: copy,
      packagePath: path,
      target,
      dependencies: false,
      allowMissingRepository: true,
      // The Marketplace shows the README's images from the repository, once the manifest names one.
      rewriteRelativeLinks: 'repository' in manifest,
    });
  } finally {
    rmSync(copy, { recursive: true });
  }
  const { size } = statSync(path);
  if (size > MAX_BYTES) throw new Error(`${path} has ${size} bytes, over the limit of ${MAX_BYTES}.`);
}
