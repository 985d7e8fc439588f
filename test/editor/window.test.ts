// What only the window can show: keys, screen reader alerts, computed styles, dialogs, trust and the log.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { startCodeServer } from './code-server';
import { goTo, openFile, pick, runCommand } from './keyboard';
import { createProfile, ROOT, writeFiles } from './profile';

const SAMPLE = readFileSync(join(ROOT, 'examples', 'discharge-summary.txt'), 'utf8');
const NOTE = 'Has gout. It flared. Denies fever.\nTakes atenolol 50 mg.\nAtenolol 100 mg was started. MRI is due.\n';
const TEXT = `${NOTE}Mr. Zzyxquill came on Tuesday.\n`;

const { profile, notes } = createProfile({
  'security.workspace.trust.startupPrompt': 'never',
  'clinicalCoref.termFiles': ['relative.csv'],
});
writeFiles(notes, {
  'visit.txt': TEXT,
  'relative.csv': 'name,type\nTuesday,test\n',
  '.vscode/settings.json': JSON.stringify({ 'clinicalCoref.ruleFiles': [join(notes, 'broken.rules')] }),
  'broken.rules': 'link',
});
const editor = await startCodeServer(profile, { trustEverything: false });
afterAll(() => editor.close());
const { page } = editor;
await editor.open(notes, { extensionDevelopmentPath: ROOT });
const statusBar = page.locator('[id="clinical-coref.clinical-coref.clinicalCoref.status"]');
const complaint = page.locator('.notification-list-item', { hasText: 'broken.rules' });
const alerts = async () => (await page.locator('.monaco-alert').allTextContents()).join(' ');
const words = (text: string) => page.locator('.view-line span span').getByText(text, { exact: true }).first();

test('the status bar makes a file a note, in an untrusted workspace whose rules and terms are ignored', async () => {
  await page.getByRole('tab', { name: 'Clinical Coref' }).waitFor();
  await openFile(page, 'visit.txt');
  await statusBar.getByText('Clinical note?').click();
  await pick(page, 'Treat this file');
  await expect.poll(() => statusBar.getAttribute('aria-label')).toContain('2 of problems, 1 of tests');
  expect(await complaint.count()).toBe(0);
});

test('types differ in underline, and an absent mention in more than colour', async () => {
  const underlines = () =>
    page
      .locator('.view-overlays .cdr')
      .evaluateAll((all) => all.map((each) => getComputedStyle(each).borderBottomStyle));
  await expect.poll(underlines).toEqual(expect.arrayContaining(['solid', 'dashed', 'double']));
  const slant = (text: string) => words(text).evaluate((element) => getComputedStyle(element).fontStyle);
  expect([await slant('gout'), await slant('fever')]).toEqual(['normal', 'italic']);
  const marks = await page
    .locator('.view-line span span')
    .evaluateAll((all) =>
      all.map((each) => getComputedStyle(each, '::before').content).filter((mark) => mark !== 'none'),
    );
  expect(marks).toEqual(['"∅"']);
});

test('one key moves from It to gout, and a screen reader is told', async () => {
  await runCommand(page, 'Developer: Set Log Level');
  await pick(page, 'Trace');
  await goTo(page, TEXT, 'It flared');
  await page.keyboard.press('Shift+F7');
  await expect.poll(alerts).toMatch(/^\s*gout, mention 1 of 2/);
  expect(await page.locator('[id="status.editor.selection"]').innerText()).toContain('Ln 1, Col 5');
});

test('Why Not Linked picks the other mention, gives the veto, and can link the two', async () => {
  await goTo(page, TEXT, 'Atenolol 100');
  await runCommand(page, 'Clinical Coref: Why Not Linked');
  await page.getByPlaceholder('Choose the other mention').waitFor();
  await pick(page, 'atenolol');
  const dialog = page.locator('.monaco-dialog-box');
  expect(await dialog.innerText()).toMatch(/100 mg.*50 mg|50 mg.*100 mg/s);
  expect(await page.locator('.squiggly-info').count()).toBe(1);
  await dialog.getByRole('button', { name: 'Link Them' }).press('Enter');
  await expect.poll(() => page.locator('.squiggly-info').count()).toBe(0);
});

test('the log, even at the level Trace, names requests and holds no note text', async () => {
  await goTo(page, TEXT, 'Zzyxquill');
  await page.keyboard.press('F7');
  await expect.poll(alerts).toContain('No other mention');
  const logs = join(profile, 'data', 'logs');
  const all = () =>
    readdirSync(logs, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.name === 'Clinical Coref.log')
      .map((entry) => readFileSync(join(entry.parentPath, entry.name), 'utf8'))
      .join('');
  await expect.poll(() => all().match(/clinicalCoref\/step: \d+ ms/g)?.length).toBe(2);
  expect(all()).not.toMatch(/Zzyxquill|gout|atenolol/i);
});

test('once the workspace is trusted, its files are used', async () => {
  await page.locator('.statusbar-item', { hasText: 'Restricted Mode' }).click();
  await page.locator('.workspace-trust-editor .monaco-button', { hasText: 'Trust' }).first().click();
  await complaint.waitFor();
  await page.keyboard.press('Escape');
  await openFile(page, 'visit.txt');
  await expect.poll(() => statusBar.getAttribute('aria-label')).toContain('2 of tests');
});

test('a search of a large folder shows its progress, and can be cancelled', async () => {
  const note = (i: number) => [`many/${i}.txt`, SAMPLE.replace(/\.\s/g, ` on day ${i}$&`)];
  writeFiles(notes, Object.fromEntries(Array.from({ length: 3000 }, (_, i) => note(i))));
  await goTo(page, TEXT, 'gout');
  await runCommand(page, 'Clinical Coref: Find Concept in Folder');
  const input = page.locator('.quick-input-box input');
  await expect.poll(() => input.inputValue()).toBe('gout');
  await input.press('Enter');
  const progress = page.locator('.notification-list-item', { hasText: /Reading notes: .*\d/ });
  await progress.getByRole('button', { name: 'Cancel' }).click();
  await progress.waitFor({ state: 'hidden' });
  await openFile(page, 'visit.txt');
  await page.keyboard.press('F7');
  await expect.poll(alerts).toMatch(/^\s*It, mention 2 of 2/);
  expect(await page.getByText(/hits? in \d+ notes?/).count()).toBe(0);
});

test('the walkthrough opens the sample note', async () => {
  await runCommand(page, 'Welcome: Open Walkthrough');
  await page.getByPlaceholder(/Select a walkthrough/).waitFor();
  await pick(page, 'Get Started with Clinical Coref');
  await page.locator('.getting-started-step .monaco-button', { hasText: 'Open Sample Note' }).click();
  await words('Shortness of breath').waitFor();
  await expect.poll(() => statusBar.innerText()).toMatch(/\d\d mentions/);
});

test('the breadcrumbs name the section', async () => {
  await goTo(page, SAMPLE, 'Arthrocentesis');
  await page.locator('.breadcrumbs-control', { hasText: 'HOSPITAL COURSE' }).waitFor();
});
