// npm run test:editor [-- source|installed|window...] [-- --grep PATTERN]
import { runTests, runVSCodeCommand } from '@vscode/test-electron';
import { buildSync } from 'esbuild';
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { THIS_TARGET } from '../../scripts/runtimes';
import { writeVsix } from '../../scripts/vsix';
import { CODE_SERVER, installInCodeServer } from './code-server';
import { createProfile, ROOT, writeFiles } from './profile';

/** An extension that does nothing, since VS Code runs tests only for an extension under development. */
const HOST = join(ROOT, '.vscode-test', 'host');
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { grep: { type: 'string', default: '' } },
});

async function runSuite(installed: boolean) {
  const { profile, notes } = createProfile();
  const folders = [`--user-data-dir=${join(profile, 'data')}`, `--extensions-dir=${join(profile, 'extensions')}`];
  if (installed) {
    const vsix = join(profile, 'extension.vsix');
    await writeVsix(THIS_TARGET, vsix);
    if (CODE_SERVER) installInCodeServer(profile, vsix);
    else await runVSCodeCommand([...folders, '--install-extension', vsix]);
  }
  const manifest = { name: 'host', publisher: 'tests', version: '0.0.0', engines: { vscode: '*' }, main: 'suite.js' };
  writeFiles(HOST, { 'package.json': JSON.stringify(manifest) });
  const suite = join(HOST, 'suite.js');
  const entryPoints = [join(__dirname, 'suite', 'index.ts')];
  buildSync({ entryPoints, outfile: suite, bundle: true, platform: 'node', external: ['vscode', 'mocha'] });

  const resultFile = join(profile, 'result.json');
  await runTests({
    vscodeExecutablePath: CODE_SERVER && join(__dirname, 'launcher.ts'),
    extensionDevelopmentPath: installed ? HOST : ROOT,
    extensionTestsPath: suite,
    extensionTestsEnv: { RESULT_FILE: resultFile, TEST_GREP: values.grep },
    launchArgs: [notes, ...folders],
  });
  // A killed extension host exits with 0, so only this file shows that the suite ran to its end.
  if (!existsSync(resultFile)) throw new Error('The suite did not finish.');
  const { passes, failures, report } = JSON.parse(readFileSync(resultFile, 'utf8'));
  console.log(`${report.join('\n')}\n${passes} passed, ${failures} failed`);
  if (failures > 0 || passes === 0) throw new Error('The suite failed.');
}

function runWindowTests() {
  const args = ['run', '--config', join(__dirname, 'vitest.config.mts'), '--testNamePattern', values.grep];
  if (spawnSync('vitest', args, { stdio: 'inherit' }).status !== 0) throw new Error('The window tests failed.');
}

const RUNS: Record<string, () => unknown> = {
  source: () => runSuite(false),
  installed: () => runSuite(true),
  window: runWindowTests,
};

async function main() {
  const available = CODE_SERVER ? Object.keys(RUNS) : ['source', 'installed'];
  if (!CODE_SERVER) console.log('Without code-server, the tests of keys, pixels and trust are NOT run.');
  for (const name of positionals.length > 0 ? positionals : available) {
    if (!available.includes(name)) throw new Error(`Choose from ${available.join(', ')}.`);
    console.log(`\nEditor tests: ${name}`);
    await RUNS[name]();
  }
}

main().catch((error) => {
  console.error(error.message);
  process.exitCode = 1;
});
