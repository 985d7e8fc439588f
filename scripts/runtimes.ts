import { cpSync, existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename, join } from 'node:path';

export const TARGETS = ['linux-x64', 'linux-arm64', 'darwin-x64', 'darwin-arm64', 'win32-x64', 'win32-arm64'];
export const THIS_TARGET = `${process.platform}-${process.arch}`;

const WASM_FILES = ['ort.node.min.js', 'ort-wasm-simd-threaded.mjs', 'ort-wasm-simd-threaded.wasm'];
/** Windows loads these only to run a network on a GPU. */
const GPU_LIBRARY = /^(DirectML|dxcompiler|dxil)\.dll$/;

/** Where npm put a dependency of the server. Not `require.resolve`, since a package may hide its package.json. */
export function serverPackage(name: string): string {
  const candidates = createRequire(join(__dirname, '..', 'server', 'package.json')).resolve.paths(name) ?? [];
  const found = candidates.map((folder) => join(folder, name)).find((folder) => existsSync(folder));
  if (found === undefined) throw new Error(`${name} is not installed. Run npm install.`);
  return found;
}

/**
 * Copies ONNX Runtime beside the bundles, so that an installed product needs no dependency and runs no install script.
 * A platform that has no native runtime gets the WASM one alone.
 */
export function stageRuntimes(dist: string, target: string): void {
  stage(dist, 'onnxruntime-common', ['dist/cjs']);
  stage(
    dist,
    'onnxruntime-web',
    WASM_FILES.map((file) => `dist/${file}`),
  );
  if (TARGETS.includes(target)) stage(dist, 'onnxruntime-node', ['dist', `bin/napi-v6/${target.replace('-', '/')}`]);
}

function stage(dist: string, name: string, parts: readonly string[]): void {
  const [source, copy] = [serverPackage(name), join(dist, 'node_modules', name)];
  const all = [...parts, 'package.json'];
  const manifest = (folder: string): string => readFileSync(join(folder, 'package.json'), 'utf8');
  // A running server has the native library mapped, so an up-to-date copy is left alone.
  if (all.every((part) => existsSync(join(copy, part))) && manifest(copy) === manifest(source)) return;
  const filter = (path: string): boolean => !GPU_LIBRARY.test(basename(path)) && !/\.(map|d\.ts)$/.test(path);
  for (const part of all) cpSync(join(source, part), join(copy, part), { recursive: true, filter });
}
