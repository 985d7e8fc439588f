import { execFileSync } from 'node:child_process';
import { readFileSync, symlinkSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { expect, test } from 'vitest';
import { CLI } from '../support/language-client';
import { CLOZAPINE, CLOZAPINE_DIAGNOSTIC, workspaceWith } from '../support/server-fixtures';

test('the set-up in the docs gives diagnostics, jumps and hovers', () => {
  const page = readFileSync(join(__dirname, '../../docs/language-server.md'), 'utf8');
  const { folder, path } = workspaceWith({
    'init.lua': /```lua\n(.*?)```/s.exec(page)[1],
    'session.lua': readFileSync(join(__dirname, 'session.lua')),
    'summary.note': `${CLOZAPINE}🙂 Has gout.\nThe gout flared.\n`,
  });
  symlinkSync(CLI, path('clinical-coref'));
  const homes = ['CACHE', 'CONFIG', 'DATA', 'STATE'].map((kind) => [`XDG_${kind}_HOME`, folder]);
  const output = execFileSync(
    'nvim',
    ['--headless', '-n', '-i', 'NONE', '-u', 'init.lua', '-c', 'luafile session.lua'],
    {
      cwd: folder,
      env: { ...process.env, ...Object.fromEntries(homes), PATH: folder + delimiter + process.env.PATH },
      encoding: 'utf8',
      stdio: 'pipe',
      timeout: 100_000,
    },
  );
  expect(JSON.parse(output)).toEqual({
    diagnostics: [[2, CLOZAPINE_DIAGNOSTIC]],
    next_mention: [4, 0],
    definition: [3, Buffer.byteLength('🙂 Has ')],
    next_instance: [2, 0],
    hover: expect.stringMatching(/treatment.*25 mg here, 300 mg there/s),
  });
});
