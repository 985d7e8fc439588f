import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';

test("the command reads its arguments rightly under Electron, which is desktop VS Code's Node", () => {
  const poseAsElectron = ['--import', 'data:text/javascript,process.versions.electron="30.0.0"'];
  const { stdout } = spawnSync(process.execPath, [...poseAsElectron, 'dist/cli.js', 'lsp', '--help'], {
    encoding: 'utf8',
  });
  expect(stdout).toContain('Usage: clinical-coref lsp');
});
