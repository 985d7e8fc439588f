import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, expect, test } from 'vitest';

const scratch = mkdtempSync(join(tmpdir(), 'clinical-coref-install-'));
afterAll(() => rmSync(scratch, { recursive: true }));

/** A user's shell does not have this project's npm settings. */
const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^npm_config_(onnx|local)/i.test(name)));

function run(cwd: string, program: string, ...args: string[]) {
  const { status, stdout, stderr } = spawnSync(program, args, {
    cwd,
    env,
    encoding: 'utf8',
    shell: process.platform === 'win32',
  });
  expect(status, `${program} ${args.join(' ')}\n${stderr}`).toBe(0);
  return { stdout, stderr };
}

function install(name: string, source: string) {
  const project = join(scratch, name);
  mkdirSync(project);
  writeFileSync(join(project, 'package.json'), '{}');
  writeFileSync(join(project, 'note.txt'), 'Has gout. Takes allopurinol.');
  run(project, 'npm', 'install', '--no-audit', '--no-fund', source);
  return project;
}

function expectWorkingProduct(project: string) {
  const { stdout, stderr } = run(project, 'npx', '--no', 'clinical-coref', 'analyze', 'note.txt', '--format', 'json');
  expect(JSON.parse(stdout).mentions.map(({ text }) => text)).toEqual(['gout', 'allopurinol']);
  // The WASM runtime would have announced itself here.
  expect(stderr).toBe('');
  // With no dependency, there is no install script that could download anything.
  expect(readdirSync(join(project, 'node_modules')).filter((name) => !name.startsWith('.'))).toEqual([
    'clinical-coref',
  ]);
  expect(run(project, 'node', '-p', "typeof(require('clinical-coref').load)").stdout.trim()).toBe('function');
}

test('a tarball from npm pack gives a working command', () => {
  run('.', 'npm', 'pack', '--pack-destination', scratch);
  const tarball = readdirSync(scratch).find((name) => name.endsWith('.tgz'))!;
  const project = install('from-tarball', join(scratch, tarball));
  expectWorkingProduct(project);
  const shipped = (path: string) => existsSync(join(project, 'node_modules', 'clinical-coref', path));
  expect(['dist/LICENSES.txt', 'THIRD-PARTY-NOTICES.md', 'training', 'test', 'server/src'].filter(shipped)).toEqual([
    'dist/LICENSES.txt',
    'THIRD-PARTY-NOTICES.md',
  ]);
});

test('a git URL gives a working command', () => {
  // A repository of the working tree, so that uncommitted changes are tested too.
  const repository = join(scratch, 'repository');
  const files = run('.', 'git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard').stdout.split('\0');
  for (const file of files.filter(existsSync)) cpSync(resolve(file), join(repository, file));
  run(repository, 'git', 'init', '--quiet');
  run(repository, 'git', 'add', '.');
  run(
    repository,
    'git',
    '-c',
    'user.name=test',
    '-c',
    'user.email=test@example.com',
    'commit',
    '--quiet',
    '-m',
    'Test',
  );
  expectWorkingProduct(install('from-git', `git+${pathToFileURL(repository)}`));
});
