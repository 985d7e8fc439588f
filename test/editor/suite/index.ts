import { Mocha } from 'mocha';
import { writeFileSync } from 'node:fs';
import { commands } from 'vscode';

/** VS Code calls this in its extension host. The runner judges by the result file. */
export async function run() {
  const mocha = new Mocha({ timeout: 120_000, grep: process.env.TEST_GREP || undefined, reporter: class {} });
  mocha.suite.emit('pre-require', globalThis, '', mocha);
  afterEach(() => commands.executeCommand('workbench.action.closeAllEditors'));
  // First, while the server has not been started.
  await import('./recognition');
  await import('./painting');
  await import('./reading');
  await import('./views');
  await import('./corrections');
  await import('./folders');
  await import('./rules-and-terms');
  await import('./faults');

  const report: string[] = [];
  await new Promise((resolve) => {
    const runner = mocha.run(() => {
      const { passes, failures } = runner.stats;
      resolve(writeFileSync(process.env.RESULT_FILE!, JSON.stringify({ passes, failures, report })));
    });
    runner.on('pass', (test) => report.push(`  ok    ${test.fullTitle()}`));
    runner.on('fail', (test, error) => report.push(`  FAIL  ${test.fullTitle()}\n${error.stack}`));
  });
}
