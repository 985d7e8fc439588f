import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';

export const ROOT = join(__dirname, '..', '..');

const QUIET = {
  'chat.disableAIFeatures': true,
  'git.enabled': false,
  'workbench.startupEditor': 'none',
  'workbench.editor.languageDetection': false,
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'files.autoSave': 'off',
  'telemetry.telemetryLevel': 'off',
};

export function writeFiles(folder: string, files: Record<string, string>) {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
}

/** A new user of VS Code with an empty folder of notes, all of which is removed when the process ends. */
export function createProfile(settings = {}) {
  const profile = mkdtempSync(join(tmpdir(), 'clinical-coref-'));
  process.once('exit', () => rmSync(profile, { recursive: true, force: true, maxRetries: 3 }));
  const notes = join(profile, 'notes');
  mkdirSync(notes);
  writeFiles(profile, { 'data/User/settings.json': JSON.stringify({ ...QUIET, ...settings }) });
  return { profile, notes };
}
