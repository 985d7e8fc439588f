import type { Page } from 'playwright-core';

/** Types into the quick input, and takes its first row once that matches. */
export async function pick(page: Page, typed: string, row = typed.replace(/^>/, '')) {
  const input = page.locator('.quick-input-box input');
  await input.fill(typed);
  await page.locator('.quick-input-list .monaco-list-row.focused', { hasText: row }).waitFor();
  await input.press('Enter');
}

export async function runCommand(page: Page, title: string) {
  await page.keyboard.press('F1');
  await pick(page, `>${title}`);
}

export async function openFile(page: Page, name: string) {
  await page.keyboard.press('F1');
  await pick(page, name);
  await page.locator(`.monaco-editor.focused[data-uri$="${name}"]`).waitFor();
}

/** Puts the cursor at the start of some words of `text`, which is the active file's. */
export async function goTo(page: Page, text: string, words: string) {
  const lines = text.slice(0, text.indexOf(words)).split('\n');
  await page.keyboard.press('F1');
  await pick(page, `:${lines.length}:${lines.at(-1)!.length + 1}`, `${lines.length}`);
}
