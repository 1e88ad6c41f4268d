import { execFile } from 'node:child_process';
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { promisify } from 'node:util';
import { type BrowserContextOptions, chromium, type Page } from 'playwright-core';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { EXAMPLES } from '../../functions/page/examples.ts';
import { languageName } from '../../models/languages.ts';
import { startServe } from '../http/support.ts';
import { startFakeTranslation } from '../support/fake-translation.ts';
import { startFakeWikipedia } from '../support/fake-wikipedia.ts';

const onPath = (process.env.PATH ?? '').split(delimiter).map((folder) => join(folder, 'chromium'));
const executablePath = process.env.CHROMIUM ?? onPath.find((path) => existsSync(path));
if (executablePath === undefined) throw new Error('Install chromium, or set CHROMIUM to its path.');

const browser = await chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-quic'] });
const wikipedia = await startFakeWikipedia();
const translation = await startFakeTranslation();
const cache = mkdtempSync(join(tmpdir(), 'khichdi-'));
const server = await startServe([], { ...wikipedia.env, ...translation.env, KHICHDI_CACHE_FOLDER: cache });
afterAll(async () => {
  await Promise.all([browser.close(), server.stop(), wikipedia.close(), translation.close()]);
  rmSync(cache, { recursive: true, force: true });
});

/** Opens the page. The test fails if it throws, breaks its own policy, or asks another host for anything. */
async function open(url = server.url, options: BrowserContextOptions = {}) {
  const context = await browser.newContext({ permissions: ['clipboard-read', 'clipboard-write'], ...options });
  const page = await context.newPage();
  const faults: string[] = [];
  page.on('pageerror', (error) => faults.push(error.message));
  page.on('console', (line) => line.text().includes('Content Security Policy') && faults.push(line.text()));
  page.on('request', (request) => request.url().startsWith(url) || faults.push(request.url()));
  onTestFinished(async () => {
    await context.close();
    expect(faults).toEqual([]);
  });
  await page.goto(url);
  return page;
}

const shown = (page: Page, selector: string) =>
  expect.poll(async () => (await page.locator(`${selector}:visible`).allTextContents()).join('|'), { timeout: 20_000 });

const type = (page: Page, text: string) => page.getByLabel('Your message').fill(text);
const press = (page: Page, name: string) => page.getByRole('button', { name }).click();
const clipboard = (page: Page) => page.evaluate(() => navigator.clipboard.readText());

test('shows all four results as you type', async () => {
  const page = await open();
  await type(page, '');
  await shown(page, '#results').toBe('');
  await page.keyboard.type('Mumbai ki flight kab aayegi?', { delay: 20 });
  await shown(page, '.tokens li').toBe('Mumbai place|ki hi|flight en|kab hi|aayegi hi|? ');
  await shown(page, '#summary').toBe('Hindi mixed with English');
  await shown(page, '.legend').toMatch(/Hindi 75%.*English 25%/);
  await shown(page, '#script .large').toMatch(/की flight कब/);
  await shown(page, '#english .large').toContain('when');
  await shown(page, '#question .answer').toBe('a date or time');

  const [hindi, english] = await page.locator('.shares span').evaluateAll((bars) => bars.map((bar) => bar.clientWidth));
  expect(hindi / english).toBeCloseTo(3, 1);
  await type(page, 'main ghar ja raha hoon');
  await shown(page, '#question').toContain('does not read as a question');
});

test('each example is read as its language, in a colour of its own', async () => {
  const page = await open();
  const colours = new Set();
  for (const { language } of EXAMPLES) {
    await press(page, languageName(language));
    await shown(page, '#summary').toMatch(new RegExp(`^${languageName(language)}`));
    const word = page.locator(`.tokens .tint-${language} bdi`).first();
    colours.add(await word.evaluate((element) => getComputedStyle(element).backgroundColor));
  }
  expect(colours.size).toBe(9);
});

test('asks outside services only when their buttons are pressed', async () => {
  const page = await open();
  await type(page, 'kal main Mumbai ja raha hoon');
  await shown(page, '.names').toBe('Mumbai place');
  expect([...wikipedia.requests, ...translation.requests]).toEqual([]);

  await press(page, 'Look up on Wikipedia');
  expect(await page.getByRole('link', { name: 'Mumbai' }).getAttribute('href')).toMatch(/\/wiki\/Mumbai$/);
  await shown(page, '#curl').toContain('"link":true');
  await press(page, 'Google Translate');
  await shown(page, '#english').toContain('Translated by Google Translate');

  const calls = wikipedia.requests.length + translation.requests.length;
  await type(page, 'kal main Jaipur ja raha hoon');
  await shown(page, '#english .large').toContain('Jaipur');
  await shown(page, '.names').toBe('Jaipur place');
  expect(wikipedia.requests.length + translation.requests.length).toBe(calls);
});

test('markup and shell syntax stay text, and the copied command works', async () => {
  const page = await open();
  const text = `<b id="made">kya</b> it's $HOME "haal" \\ है!`;
  await type(page, text);
  await shown(page, '#script .large').toContain('$');
  expect(await page.locator('#made').count()).toBe(0);
  await press(page, 'Copy command');
  const { stdout } = await promisify(execFile)('sh', ['-c', await clipboard(page)], {
    env: { PATH: process.env.PATH },
  });
  expect(JSON.parse(stdout).text).toBe(text);
});

test('works by keyboard alone', async () => {
  const page = await open();
  await shown(page, '#summary').toMatch(/^Hindi/);
  const tabTo = async (selector: string) => {
    for (let presses = 0; presses < 50 && (await page.locator(`${selector}:focus`).count()) === 0; presses++) {
      await page.keyboard.press('Tab');
    }
  };
  await tabTo('#examples .tint-bn');
  await page.keyboard.press('Enter');
  await shown(page, '#script .large').toContain('থেকে');
  const before = await page.locator('#script .large').textContent();
  await tabTo('.spelling');
  await page.keyboard.press('Space');
  await shown(page, '#script .large').not.toBe(before);
  await tabTo('#script .foot button');
  await page.keyboard.press('Enter');
  await shown(page, '#script .large').toBe(await clipboard(page));
  await tabTo('#jobs input');
  await page.keyboard.press('ArrowRight');
  await shown(page, '#curl').toContain('/v1/transliterate');
});

test('a slow reply never covers that of a later text', async () => {
  const page = await open();
  await shown(page, '#summary').toMatch(/^Hindi/);
  const held = new Promise<() => Promise<void>>((resolve) => {
    void page.route('**/v1/annotate', (route) => resolve(() => route.continue()), { times: 1 });
  });
  await press(page, 'Tamil');
  const release = await held;
  await press(page, 'Telugu');
  await shown(page, '#summary').toMatch(/^Telugu/);
  await release();
  await page.waitForTimeout(300);
  await shown(page, '#summary').toMatch(/^Telugu/);
});

test('fits a small phone, in light and in dark', async () => {
  const inks = new Set();
  for (const colorScheme of ['light', 'dark'] as const) {
    const page = await open(server.url, { colorScheme, viewport: { width: 320, height: 640 }, hasTouch: true });
    await type(page, `kya haal hai ${'bahut'.repeat(30)}`);
    await shown(page, '#english .large').toContain('bahutbahut');
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(320);
    inks.add(await page.evaluate(() => getComputedStyle(document.body).color));
  }
  expect(inks.size).toBe(2);
});

test('asks for the key, keeps it out of the command, and says when the server is gone', async () => {
  const guarded = await startServe([], { KHICHDI_API_KEY: 'right-key' });
  onTestFinished(async () => {
    await guarded.stop();
  });
  const page = await open(guarded.url);
  const enter = async (key: string) => {
    await page.locator('#key').fill(key);
    await page.keyboard.press('Enter');
  };
  await enter('wrong-key');
  await shown(page, '#key-note').toContain('did not accept');
  await enter('right-key');
  await shown(page, '#summary').toMatch(/^Hindi/);
  await shown(page, '#curl').toContain('Bearer $KHICHDI_API_KEY');
  expect(await page.content()).not.toContain('right-key');

  await type(page, 'a'.repeat(50_001));
  await shown(page, '#problem').toContain('the limit is 50000');
  await guarded.stop();
  await type(page, 'kya hua');
  await shown(page, '#problem').toContain('cannot be reached');
});
