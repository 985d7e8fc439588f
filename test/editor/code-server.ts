import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, realpathSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { chromium } from 'playwright-core';

function findProgram(variable: string, names: string[]) {
  const onPath = process.env.PATH!.split(delimiter).flatMap((folder) => names.map((name) => join(folder, name)));
  return process.env[variable] ?? onPath.find(existsSync);
}

/** code-server is VS Code with its window in a browser. It stands in where the desktop build cannot be had. */
export const CODE_SERVER = findProgram('CODE_SERVER', ['code-server']);

function invocation(profile: string, args: string[]) {
  if (CODE_SERVER === undefined) throw new Error('Install code-server, or set CODE_SERVER to its path.');
  // It needs the Node that was installed beside it.
  const PATH = dirname(realpathSync(CODE_SERVER)) + delimiter + process.env.PATH;
  const folders = ['--user-data-dir', join(profile, 'data'), '--extensions-dir', join(profile, 'extensions')];
  const env = { ...process.env, PATH, EXTENSIONS_GALLERY: '{}', XDG_DATA_HOME: profile, XDG_CONFIG_HOME: profile };
  return [CODE_SERVER, [...folders, ...args], { env }] as const;
}

export function installInCodeServer(profile: string, vsix: string) {
  const [program, args, options] = invocation(profile, ['--install-extension', vsix]);
  if (spawnSync(program, args, { ...options, stdio: 'inherit' }).status !== 0)
    throw new Error('The VSIX did not install.');
}

/** Starts VS Code and a browser page for it. Nothing shows until `open`. */
export async function startCodeServer(profile: string, { trustEverything = true } = {}) {
  const executablePath = findProgram('CHROMIUM', ['chromium', 'chromium-browser', 'google-chrome']);
  if (executablePath === undefined) throw new Error('Install Chromium, or set CHROMIUM to its path.');
  const browser = await chromium.launch({ executablePath });
  const flags = '--bind-addr 127.0.0.1:0 --auth none --disable-telemetry --disable-update-check'.split(' ');
  const [program, args, options] = invocation(
    profile,
    trustEverything ? [...flags, '--disable-workspace-trust'] : flags,
  );
  const server = spawn(program, args, { ...options, detached: true, stdio: ['ignore', 'pipe', 'ignore'] });
  const stop = () => server.exitCode === null && server.signalCode === null && process.kill(-server.pid!, 'SIGKILL');
  process.once('exit', stop);

  let host: string | undefined;
  for await (const line of createInterface(server.stdout)) {
    host = line.match(/listening on http:\/\/([\d.:]+)/)?.[1];
    if (host) break;
  }
  if (host === undefined) throw new Error('code-server did not start.');
  server.stdout.resume();
  const page = await browser.newPage({ viewport: { width: 1360, height: 860 } });
  page.setDefaultTimeout(60_000);

  return {
    page,
    /** `paths` are the window's options that name a file or folder, such as extensionDevelopmentPath. */
    async open(folder: string, paths: Record<string, string>) {
      const payload = Object.entries(paths).map(([name, path]) => [name, `vscode-remote://${host}${path}`]);
      await page.goto(`http://${host}/?${new URLSearchParams({ folder, payload: JSON.stringify(payload) })}`);
    },
    async close() {
      await browser.close();
      if (stop()) await once(server, 'exit');
    },
  };
}
