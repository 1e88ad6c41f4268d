import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { createLinker, openServices } from '../../lookup/index.ts';
import { scratchFolder } from '../support/command.ts';
import { setUp } from './setup.ts';

test('the variables set up the linker and its store, and overrides win', async () => {
  const { wikipedia } = await setUp();
  const folder = scratchFolder();
  const environment = {
    ...wikipedia.env,
    KHICHDI_CACHE_FOLDER: folder,
    KHICHDI_TABLE: '',
    KHICHDI_LINK_DEADLINE_MS: ' 1 ',
  };
  const { linker } = openServices(environment, { linkDeadlineMs: 30_000, wikipediaUrl: undefined });
  expect((await linker.lookUp('delhi')).link?.title).toBe('Delhi');
  expect(readdirSync(folder)).not.toEqual([]);
});

test('only translation services that are set up are offered', () => {
  expect(openServices({ AWS_REGION: 'ap-south-1' }).vias).toEqual([]);
  expect(openServices({ KHICHDI_AMAZON_REGION: 'ap-south-1' }, { googleKey: async () => 'key' }).vias).toEqual([
    'google',
    'amazon',
  ]);
});

test.each([
  ['KHICHDI_WIKIPEDIA_URL', 'http://wiki.example.org/api.php'],
  ['KHICHDI_WIKIPEDIA_URL', 'http://localhost.example.org/api.php'],
  ['KHICHDI_GOOGLE_URL', 'https://example.org/?key=hush'],
  ['KHICHDI_WIKIPEDIA_CONTACT', 'just me'],
  ['KHICHDI_WIKIPEDIA_CONTACT', 'me@example.org\r\nCookie: 1'],
  ['KHICHDI_LINK_DEADLINE_MS', '3s'],
  ['KHICHDI_SERPAPI_KEY', 'hush hush'],
  ['KHICHDI_TABLE', 'my table'],
])('%s=%j is refused by name, without its value', (name, value) => {
  const refusal = { code: 'BAD_SETTING', field: name, message: expect.not.stringContaining(value) };
  expect(() => openServices({ [name]: value })).toThrow(expect.objectContaining(refusal));
});

test('a bad option is refused under its own name', () => {
  expect(() => createLinker({ linkDeadlineMs: 0 })).toThrow('linkDeadlineMs must be a whole number');
});
