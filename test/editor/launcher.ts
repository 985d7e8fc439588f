#!/usr/bin/env tsx
// Takes the arguments that @vscode/test-electron gives to VS Code, and runs the suite in code-server.
import { dirname } from 'node:path';
import { format, parseArgs } from 'node:util';
import { startCodeServer } from './code-server';

async function main() {
  const { values, positionals } = parseArgs({ strict: false });
  const { extensionDevelopmentPath, extensionTestsPath, 'user-data-dir': data } = values as Record<string, string>;
  const editor = await startCodeServer(dirname(data));
  const exitCode = await new Promise<number>((resolve, reject) => {
    const { page } = editor;
    page.on('crash', () => reject(new Error('The browser crashed.')));
    Promise.all([
      page.exposeFunction('codeAutomationExit', resolve),
      page.exposeFunction('codeAutomationLog', (_: string, args: unknown[]) => console.log(format(...args))),
    ])
      .then(() => editor.open(positionals[0], { extensionDevelopmentPath, extensionTestsPath }))
      .catch(reject);
  }).finally(() => editor.close());
  process.exitCode = exitCode;
}

void main();
