import { build, type BuildOptions } from 'esbuild';
import { cpSync, existsSync, mkdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';

const ROOT = join(__dirname, '..');
const DIST = join(ROOT, 'dist');
const fromServer = createRequire(join(ROOT, 'server', 'package.json'));

const BUNDLES: Readonly<Record<string, BuildOptions>> = {
  cli: { entryPoints: ['server/src/cli/main.ts'], banner: { js: '#!/usr/bin/env node' } },
};

async function bundle(name: string, options: BuildOptions): Promise<void> {
  const outfile = join(DIST, `${name}.js`);
  const { outputFiles } = await build({
    absWorkingDir: ROOT,
    outfile,
    bundle: true,
    platform: 'node',
    target: 'node20',
    loader: { '.tsv': 'text' },
    external: ['vscode', 'onnxruntime-node', 'onnxruntime-web'],
    ...options,
    write: false,
  });
  await writeFileAtomic(outfile, outputFiles[0].text, { mode: options.banner ? 0o755 : 0o644 });
}

/** Copies a runtime beside the bundles, so that an installed product needs no dependency and runs no install script. */
function stage(name: string, parts: readonly string[]): void {
  const source = dirname(dirname(fromServer.resolve(name).replace(/[\\/]cjs(?=[\\/])/, '')));
  const target = join(DIST, 'node_modules', name);
  const manifest = (folder: string): string => readFileSync(join(folder, 'package.json'), 'utf8');
  if (existsSync(join(target, 'package.json')) && manifest(target) === manifest(source)) return;
  for (const part of [...parts, 'package.json']) cpSync(join(source, part), join(target, part), { recursive: true });
}

async function main(): Promise<void> {
  mkdirSync(DIST, { recursive: true });
  stage('onnxruntime-common', ['dist/cjs']);
  stage('onnxruntime-node', ['dist', `bin/napi-v6/${process.platform}/${process.arch}`]);
  await Promise.all(Object.entries(BUNDLES).map(([name, options]) => bundle(name, options)));
}

void main();
