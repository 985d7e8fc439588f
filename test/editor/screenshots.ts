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
  'editor.lightbulb.enabled': 'off',
  'window.commandCenter': false,
  'editor.stickyScroll.enabled': false,
  'editor.minimap.enabled': false,
  'editor.fontFamily': 'DejaVu Sans Mono, monospace',
  'editor.fontSize': 13,
  'editor.lineHeight': 21,
  'editor.cursorBlinking': 'solid',
};
const TITLE_BAR = 30;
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
    const { width, height } = page.viewportSize()!;
    const clip = { x: 0, y: TITLE_BAR, width, height: height - TITLE_BAR };
    await page.screenshot({ path: join(OUT, `${name}.png`), clip });
  };
  /** Moves the edge of a part of the window. */
  const resize = async (part: string, edge: 'right' | 'top', by: number) => {
    const { x, y, width } = (await page.locator(`.part.${part}`).boundingBox())!;
    const [fromX, fromY] = edge === 'right' ? [x + width, y + 100] : [x + 100, y];
    await page.mouse.move(fromX, fromY);
    await page.mouse.down();
    await page.mouse.move(edge === 'right' ? fromX + by : fromX, edge === 'top' ? fromY + by : fromY, { steps: 4 });
    await page.mouse.up();
    await page.mouse.move(0, 600);
  };
  const show = async (name: string, text: string, words: string) => {
    await openFile(page, name);
    await page.locator('.statusbar-item', { hasText: 'chains' }).waitFor();
    await goTo(page, text, words);
  };
  try {
    await editor.open(notes, { extensionDevelopmentPath: ROOT });
    await page.getByRole('tab', { name: 'Clinical Coref' }).click();
    await show('discharge-summary.txt', SAMPLE, 'atenolol was increased');
    await runCommand(page, 'View: Focus Problems');
    await resize('sidebar', 'right', 90);
    await resize('panel', 'top', 100);
    await runCommand(page, 'View: Focus Active Editor Group');
    await goTo(page, SAMPLE, 'atenolol was increased');
    for (let line = 0; line < 5; line++) await page.keyboard.press('Control+ArrowUp');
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
