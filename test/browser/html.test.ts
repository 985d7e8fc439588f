import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { chromium, type Page } from 'playwright-core';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { writeHtml } from '../../server/src/formats/html';
import { readMarkup } from '../../server/src/formats/markup';
import { analysisOf, folderOf, SOURCE } from '../support/labelled';

const NOTE = '{Ms. Vale|H:pt} has {gout|P:g}. {{Her|H:pt} gout|P:g} flared, and {it|N:g} hurts.\nNo {fever|P-}.';

function findChromium() {
  const onPath = (process.env.PATH ?? '')
    .split(delimiter)
    .flatMap((folder) => ['chromium', 'chromium-browser', 'google-chrome'].map((name) => join(folder, name)));
  const found = process.env.CHROMIUM ?? onPath.find(existsSync);
  if (found === undefined)
    throw new Error('Install Chromium, or set CHROMIUM to the path of Chromium, Chrome or Edge.');
  return found;
}

const browser = await chromium.launch({ executablePath: findChromium() });
afterAll(() => browser.close());

async function open(html: string) {
  const page = await browser.newPage();
  onTestFinished(() => page.close());
  const [requests, complaints]: string[][] = [[], []];
  page.on('request', (request) => requests.push(request.url()));
  page.on('console', (message) => complaints.push(message.text()));
  page.on('pageerror', (error) => complaints.push(error.message));
  const url = pathToFileURL(join(folderOf({ 'a.html': html }), 'a.html')).href;
  await page.goto(url);
  return { page, url, requests, complaints };
}

const pageOf = async (markup: string, source = SOURCE) => writeHtml(await analysisOf(markup), source);

/** By what is painted, so that the style is tested with the script. */
const litOn = (page: Page) =>
  page.$$eval('main span', (spans) =>
    spans
      .filter((span) => getComputedStyle(span).backgroundColor !== 'rgba(0, 0, 0, 0)')
      .map((span) => span.textContent),
  );

test('pointing at a mention lights its chain, and only while it lasts', async () => {
  const { page } = await open(await pageOf(NOTE));
  expect(await litOn(page)).toEqual([]);
  await page.hover('#m4');
  expect(await litOn(page)).toEqual(['gout', 'Her gout', 'it']);
  expect(await page.innerText('#details')).toBe('it\npronoun, mention 3 of 3\nLinked: as labelled');
  await page.hover('#m3');
  expect(await litOn(page)).toEqual(['Ms. Vale', 'Her']);
  await page.hover('#m5');
  expect(await litOn(page)).toEqual(['fever']);
  expect(await page.innerText('#details')).toContain('absent\nCue: No');
  await page.hover('h1');
  expect(await litOn(page)).toEqual([]);
});

test('the keyboard reaches a mention, lights its chain and moves along it', async () => {
  const { page } = await open(await pageOf(NOTE));
  const press = async (...keys: string[]) => {
    for (const key of keys) await page.keyboard.press(key);
    return page.evaluate(() => document.activeElement!.textContent);
  };
  expect(await press('Tab', 'Tab', 'Tab')).toBe('gout');
  expect(await litOn(page)).toEqual(['gout', 'Her gout', 'it']);
  expect(await press('ArrowRight')).toBe('Her gout');
  expect(await press('ArrowLeft', 'ArrowLeft')).toBe('it');
  await press('Escape');
  expect(await litOn(page)).toEqual([]);
});

test('the list of chains leads to the first mention', async () => {
  const { page } = await open(await pageOf(NOTE));
  await page.getByRole('link', { name: 'gout' }).click();
  expect(await page.evaluate(() => document.activeElement!.id)).toBe('m1');
});

test('markup in a note or its name stays text, and the page loads nothing', async () => {
  const markup = '"><img src=x.png onerror=alert(1)></main></script><script>alert(1)</script>&lt;';
  const note = `\n${markup} {${markup}|P:a} {${markup}|P:a}`;
  const { page, url, requests, complaints } = await open(await pageOf(note, { ...SOURCE, file: `</title>${markup}` }));
  await page.hover('#m1');
  expect(await page.textContent('main')).toBe(readMarkup('a', note).text);
  expect(await page.textContent('#details')).toContain(markup);
  expect(await page.title()).toBe(`</title>${markup}`);
  expect(await page.locator('img, script').count()).toBe(1);
  expect({ requests, complaints }).toEqual({ requests: [url], complaints: [] });
});

test('the policy would stop a script that got in', async () => {
  const { page, complaints } = await open(
    (await pageOf(NOTE)).replace('<main>', '<main><script>document.title = "ran"</script>'),
  );
  expect(await page.title()).toBe(SOURCE.file);
  expect(complaints).toEqual([expect.stringContaining('Content Security Policy')]);
});
