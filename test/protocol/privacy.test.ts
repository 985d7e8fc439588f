import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { createServer } from 'node:net';
import { once } from 'node:events';
import { expect, onTestFinished, test } from 'vitest';
import { CLI } from '../support/language-client';
import { CLOZAPINE, preload, startServer, workspaceWith } from '../support/server-fixtures';

const MARKER = /zzyxquill/i;
const NOTE = `Mr. Zzyxquill has gout.\n${CLOZAPINE}`;
const WATCHED = [...preload('no-network'), ...preload('planted-bug')];

/** A folder that is also the home and temporary folder, so that any cache or log would land in it. */
function sealedWorkspace(files) {
  const workspace = workspaceWith(files);
  const places = ['HOME', 'USERPROFILE', 'APPDATA', 'LOCALAPPDATA', 'XDG_CACHE_HOME', 'TMPDIR', 'TEMP', 'TMP'];
  const written = () =>
    readdirSync(workspace.folder, { recursive: true, encoding: 'utf8' })
      .filter((name) => !(name in files) && statSync(workspace.path(name)).isFile())
      .map((name) => `${name}\n${readFileSync(workspace.path(name), 'utf8')}`);
  return { ...workspace, written, env: Object.fromEntries(places.map((name) => [name, workspace.folder])) };
}

test('control: the watch sees each kind of attempt', async () => {
  const listener = createServer().listen(0, '127.0.0.1');
  onTestFinished(() => void listener.close());
  await once(listener, 'listening');
  const { port } = listener.address();
  const attempts = {
    'net.connect': `fetch('http://127.0.0.1:${port}')`,
    'dns.lookup': `require('dns').lookup('localhost', () => {})`,
    'dgram.send': `require('dgram').createSocket('udp4').send('x', ${port}, '127.0.0.1')`,
    'child_process.spawn': `require('child_process').spawn(process.execPath, ['--version'])`,
  };
  for (const [name, code] of Object.entries(attempts)) {
    const { stderr } = spawnSync(process.execPath, [...WATCHED, '-e', code], { encoding: 'utf8' });
    expect(stderr).toContain(`ATTEMPT ${name}\n`);
  }
});

test.each([
  ['native', []],
  ['WebAssembly', preload('no-native-runtime')],
])('the server on the %s runtime tries no connection, and leaks no word even when it fails', async (_, runtime) => {
  const { folder, env, uri, written } = sealedWorkspace({ 'a.txt': NOTE });
  const client = await startServer({ folder, env, nodeArguments: [...WATCHED, ...runtime] });
  client.notify('$/setTrace', { value: 'verbose' });
  const note = client.open(NOTE, uri('a.txt'));
  expect(await note.hover('Zzyxquill')).toMatch(MARKER);
  expect(await note.diagnostics()).toHaveLength(1);
  expect((await client.request('clinicalCoref/search', { query: 'Zzyxquill', workDoneToken: 1 })).hits).toHaveLength(1);
  expect(written()).toEqual([]);
  await note.choose('Remove', 'Zzyxquill');
  expect(written()).toEqual([expect.stringMatching(/^a\.txt\.corrections\.json/)]);

  await client.open(`${NOTE}\0`).diagnostics();
  await client.open('Mr. ZzyxquillTripwire has gout.').diagnostics();
  const notRpc = JSON.stringify({ text: NOTE });
  for (const body of [notRpc, NOTE]) client.server.stdin.write(`Content-Length: ${body.length}\r\n\r\n${body}`);
  const errors = await Promise.all([
    note.ask('clinicalCoref/export', { format: 'Zzyxquill' }).catch(String),
    note.ask('textDocument/hover', { text: NOTE }).catch(String),
  ]);
  expect(await client.stop()).toBe(0);

  expect(client.all('window/logMessage')[0].message).toMatch(/^Unexpected TypeError\n {4}at /);
  const unasked = client.received.filter(({ method }) => method !== 'textDocument/publishDiagnostics');
  expect(JSON.stringify([unasked, errors, written()])).not.toMatch(MARKER);
  expect(client.stderr).not.toMatch(/ATTEMPT|zzyxquill/i);
});

test('the command tries no connection, writes no file, and leaks no word even when it fails', () => {
  const { folder, env, written } = sealedWorkspace({
    'good.txt': NOTE,
    'binary.txt': `${NOTE}\0`,
    'bug.txt': 'Mr. ZzyxquillTripwire has gout.',
  });
  const analyse = (file) =>
    spawnSync(process.execPath, [...WATCHED, CLI, 'analyze', file, '--format', 'json'], {
      cwd: folder,
      env: { ...process.env, ...env },
      encoding: 'utf8',
    });
  expect(analyse('good.txt')).toMatchObject({ status: 0, stdout: expect.stringMatching(MARKER), stderr: '' });
  for (const file of ['binary.txt', 'bug.txt']) {
    const { status, stderr } = analyse(file);
    expect([status, stderr]).toEqual([1, expect.stringContaining(file)]);
    expect(stderr).not.toMatch(/ATTEMPT|zzyxquill/i);
  }
  expect(written()).toEqual([]);
});
