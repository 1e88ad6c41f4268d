import { expect, onTestFinished, test, vi } from 'vitest';
import { openStore, type Store } from '../../lookup/index.ts';
import { scratchFolder } from '../support/command.ts';
import { startDynalite } from '../support/dynalite.ts';
import { article } from '../support/wiki-pages.ts';
import { message, titlesOf } from './messages.ts';
import { later, setUp } from './setup.ts';

const DAY = 86_400_000;

test('five names cost one request, an ambiguous one two more, and a cached one none in any letter case', async () => {
  const { wikipedia, linker } = await setUp();
  const { titles } = linker();
  await titles('[L delhi] [L bombay] [P Virat Kohli] [O BJP] [X Sholay]');
  expect(wikipedia.requests).toHaveLength(1);
  await titles('[O AAP]');
  expect(wikipedia.requests).toHaveLength(4);
  await titles('[O aap] [L DELHI] [P virat kohli]');
  expect(wikipedia.requests).toHaveLength(4);
});

test.each(['DynamoDB', 'a folder'])('a second linker finds pages and searches in %s', async (place) => {
  const { wikipedia, linker, events } = await setUp();
  const dynalite = place === 'DynamoDB' ? await startDynalite() : undefined;
  onTestFinished(() => dynalite?.close());
  const settings = dynalite?.settings ?? { cacheFolder: scratchFolder() };
  const text = '[O AAP] [L delhi] [L Nowhere]';
  const first = await linker({ store: openStore(settings) }).link(message(text));
  wikipedia.fault = 'down';
  events.length = 0;
  expect(await linker({ store: openStore(settings) }).link(message(text))).toEqual(first);
  expect(titlesOf(first)).toEqual(['Aam Aadmi Party', 'Delhi', 'no-article']);
  expect(new Set(events.map(({ type }) => type))).toEqual(new Set(['cache-hit']));
});

test('"no such page" is kept for a day, and a page for a month', async () => {
  const { wikipedia, linker } = await setUp();
  const { titles } = linker();
  await titles('[L Ratnagiri] [L Nowhereville]');
  wikipedia.fault = 'down';
  later(2 * DAY);
  expect(await titles('[L Ratnagiri] [L Nowhereville]')).toEqual(['Ratnagiri', 'unavailable']);
  later(30 * DAY);
  expect(await titles('[L Ratnagiri]')).toEqual(['unavailable']);
});

test('identical look-ups in flight are made once', async () => {
  const { wikipedia, linker } = await setUp();
  const { titles } = linker();
  const results = await Promise.all(Array.from({ length: 20 }, () => titles('[O AAP]')));
  expect(new Set(results.flat())).toEqual(new Set(['Aam Aadmi Party']));
  expect(wikipedia.requests).toHaveLength(3);
});

test('a call that joined a look-up goes on when the first caller runs out of time', async () => {
  const { wikipedia, linker } = await setUp();
  const { titles } = linker({ linkDeadlineMs: 2000 });
  wikipedia.fault = 'silent';
  const first = titles('[L Delhi]');
  await vi.waitFor(() => expect(wikipedia.requests).toHaveLength(1));
  wikipedia.fault = undefined;
  await new Promise((resolve) => setTimeout(resolve, 1000));
  expect(await Promise.all([first, titles('[L Delhi]')])).toEqual([['unavailable'], ['Delhi']]);
});

test('many names go 50 titles a request, three requests at once, with every lead fetched', async () => {
  const towns = Array.from({ length: 260 }, (_, at) =>
    article(`Townsville ${at}`, `Townsville ${at} is a town in India.`),
  );
  const { wikipedia, linker } = await setUp(towns);
  wikipedia.delayMs = 30;
  const linked = await linker({ patient: true }).linkAll(
    [...towns, ...towns].map(({ title }) => message(`[L ${title}]`)),
  );
  expect(linked.map(({ entities }) => `${entities[0].link?.description}.`)).toEqual(
    [...towns, ...towns].map(({ lead }) => lead),
  );
  expect([wikipedia.requests.length, wikipedia.mostAtOnce]).toEqual([16, 3]);
});

test('only names leave the process, and a common given name does not', async () => {
  const { wikipedia, linker } = await setUp();
  await linker({ serpapiKey: 'key' }).titles('secret plan [P rohan] [O AAP] [L delhi]');
  const sent = [...wikipedia.requests.map(({ query }) => query), ...wikipedia.bingRequests].join();
  expect(sent).not.toMatch(/secret|plan|rohan/i);
  expect(wikipedia.bingRequests.map((query) => query.get('q'))).toEqual(['aap wikipedia']);
});

const broken = (call: () => Promise<never>): Store => ({
  get: call,
  set: call,
  acquire: call,
  release: call,
  increment: call,
});

test.each([
  ['down', () => Promise.reject(new Error('down'))],
  ['silent', () => new Promise<never>(() => {})],
])('names are linked with a store that is %s', async (_, call) => {
  const { linker, events } = await setUp();
  expect(await linker({ store: broken(call), linkDeadlineMs: 3000 }).titles('[O AAP]')).toEqual(['Aam Aadmi Party']);
  expect(events.filter(({ type }) => type === 'failure')).toMatchObject([{ service: 'store' }]);
});

test('nonsense in the store is fetched anew', async () => {
  const { linker, store } = await setUp();
  const get: Store['get'] = async (keys) =>
    keys.map((key) => (key.startsWith('pause') ? undefined : { value: { title: 7 }, expiresAt: Date.now() + DAY }));
  expect(await linker({ store: { ...store, get } }).titles('[O AAP]')).toEqual(['Aam Aadmi Party']);
});
