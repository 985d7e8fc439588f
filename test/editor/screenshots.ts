// npm run screenshots [-- FOLDER]: the pictures of docs/images, taken in a real VS Code.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { startCodeServer } from './code-server';
import { goTo, openFile, pick, runCommand } from './keyboard';
import { createProfile, ROOT, writeFiles } from './profile';

const OUT = process.argv[2] ?? join(ROOT, 'docs', 'images');
const THEMES = [
  ['light', 'Light Modern', 'vs'],
  ['dark', 'Dark Modern', 'vs-dark'],
  ['high-contrast', 'Dark High Contrast', 'hc-black'],
  ['high-contrast-light', 'Light High Contrast', 'hc-light'],
];
const SETTINGS = {
  'workbench.colorTheme': 'Light Modern',
  'window.title': 'Clinical Coref',
  'window.commandCenter': false,
  'editor.minimap.enabled': false,
  'editor.fontFamily': 'DejaVu Sans Mono, monospace',
  'editor.fontSize': 13,
  'editor.lineHeight': 21,
  'editor.cursorBlinking': 'solid',
};
const SAMPLE = readFileSync(join(ROOT, 'examples', 'discharge-summary.txt'), 'utf8');
const MARKED_UP = readFileSync(join(ROOT, 'training', 'corpus', 'invented', 'invented-summary-01.txt'), 'utf8');
const LONG = MARKED_UP.replace(/\{|\|[^{}|]*\}/g, '');

async function main() {
  const { profile, notes } = createProfile(SETTINGS);
  writeFiles(notes, { 'discharge-summary.txt': SAMPLE, 'long-summary.txt': LONG });
  const editor = await startCodeServer(profile);
  const { page } = editor;
  const shoot = async (name: string) => {
    await page.waitForTimeout(2500);
    await page.screenshot({ path: join(OUT, `${name}.png`) });
  };
  const show = async (name: string, text: string, words: string) => {
    await openFile(page, name);
    await page.locator('.statusbar-item', { hasText: 'chains' }).waitFor();
    await goTo(page, text, words);
  };
  try {
    await editor.open(notes, { extensionDevelopmentPath: ROOT });
    await page.getByRole('tab', { name: 'Clinical Coref' }).click();
    await page.mouse.move(0, 600);
    await show('discharge-summary.txt', SAMPLE, 'atenolol was increased');
    await runCommand(page, 'View: Focus Problems');
    await runCommand(page, 'View: Focus Active Editor Group');
    await goTo(page, SAMPLE, 'atenolol was increased');
    await runCommand(page, 'Show or Focus Hover');
    await shoot('editor');

    await runCommand(page, 'View: Toggle Panel Visibility');
    await show('long-summary.txt', LONG, 'breathlessness');
    for (const [name, theme, className] of THEMES) {
      await page.keyboard.press('Control+K');
      await page.keyboard.press('Control+T');
      await page.getByPlaceholder(/Color Theme/).waitFor();
      await pick(page, theme);
      await page.locator(`.monaco-workbench.${className}`).waitFor();
      await shoot(name);
    }
  } finally {
    await editor.close();
  }
}

void main();
