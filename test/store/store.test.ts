import {
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { ScanCommand } from '@aws-sdk/client-dynamodb';
import { afterAll, afterEach, describe, expect, test, vi } from 'vitest';
import { createMemoryStore, openStore, type Store } from '../../store/index.ts';
import { hashKey } from '../../store/store.ts';
import { scratchFolder } from '../support/command.ts';
import { startDynalite } from '../support/dynalite.ts';

const HOUR = 3_600_000;
const dynalite = await startDynalite();
const cacheFolder = mkdtempSync(join(tmpdir(), 'khichdi-'));
const memory = createMemoryStore();

afterEach(() => vi.useRealTimers());
afterAll(async () => {
  await dynalite.close();
  rmSync(cacheFolder, { recursive: true });
});

const later = (ms: number) => vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + ms });
const valuesOf = async (store: Store, keys: string[]) => (await store.get(keys)).map((stored) => stored?.value);

describe.each([
  ['memory', () => memory],
  ['a folder', () => openStore({ cacheFolder })],
  ['DynamoDB', () => openStore(dynalite.settings)],
])('a store in %s', (_, open) => {
  test('keeps any JSON under any key, until it expires', async () => {
    const entries = [
      { key: '', value: null },
      { key: '../../etc', value: 7 },
      { key: 'क'.repeat(3000), value: { नाम: ['दिल्ली'] } },
      { key: 'text', value: '12' },
    ];
    const keys = entries.map(({ key }) => key);
    await open().set(entries.map((entry) => ({ ...entry, ttlMs: HOUR })));
    expect(await valuesOf(open(), [...keys, 'absent'])).toEqual([...entries.map(({ value }) => value), undefined]);
    later(HOUR + 1);
    expect(await open().get(keys)).toEqual(keys.map(() => undefined));
  });

  test('takes more keys than one batch, and repeated ones', async () => {
    const keys = Array.from({ length: 130 }, (_, at) => `many ${at % 120}`);
    await open().set(keys.map((key, at) => ({ key, value: at, ttlMs: HOUR })));
    expect(await valuesOf(open(), keys)).toEqual(keys.map((key) => keys.lastIndexOf(key)));
  });

  test('gives a lease to one caller, until it is released or expires', async () => {
    const attempts = await Promise.all(Array.from({ length: 6 }, () => open().acquire('lease', HOUR)));
    expect(attempts.filter(Boolean)).toHaveLength(1);
    await open().release('lease');
    expect(await open().acquire('lease', HOUR)).toBe(true);
    later(HOUR + 1);
    expect(await open().acquire('lease', HOUR)).toBe(true);
  });

  test('gives no lease on a key that holds a value', async () => {
    await open().set([{ key: 'done', value: 'done', ttlMs: HOUR }]);
    expect(await open().acquire('done', HOUR)).toBe(false);
  });

  test('counts every addition once, and starts again after the window', async () => {
    const counts = await Promise.all(Array.from({ length: 6 }, () => open().increment('count', HOUR, 2)));
    expect(counts.map(({ value }) => value).sort((a, b) => a - b)).toEqual([2, 4, 6, 8, 10, 12]);
    expect(new Set(counts.map(({ expiresAt }) => expiresAt)).size).toBe(1);
    later(HOUR + 1);
    expect((await open().increment('count', HOUR)).value).toBe(1);
  });
});

test('memory is bounded', async () => {
  const store = createMemoryStore({ maxSize: 1000 });
  await store.set(['a', 'b', 'c'].map((key) => ({ key, value: 'x'.repeat(300), ttlMs: HOUR })));
  expect((await store.get(['a', 'b', 'c'])).map(Boolean)).toEqual([false, true, true]);
});

describe('a folder', () => {
  const fileOf = (folder: string, key: string) => join(folder, hashKey(key).slice(0, 2), `${hashKey(key)}.json`);

  test('is private, and gets over a damaged file and a dead process’s lock', async () => {
    const folder = scratchFolder();
    const store = openStore({ cacheFolder: folder });
    const file = fileOf(folder, 'key');
    await store.increment('key', HOUR);
    expect(statSync(file).mode & 0o077).toBe(0);
    writeFileSync(file, readFileSync(file).subarray(0, 5));
    mkdirSync(`${file}.lock`);
    utimesSync(`${file}.lock`, 0, 0);
    expect((await store.increment('key', HOUR)).value).toBe(1);
  });

  test('loses its expired files, and nobody else’s', async () => {
    const folder = scratchFolder();
    const subfolder = join(fileOf(folder, 'old'), '..');
    const neighbour = Array.from({ length: 5000 }, (_, at) => `${at}`).find((key) =>
      fileOf(folder, key).startsWith(subfolder),
    )!;
    await openStore({ cacheFolder: folder }).set([{ key: 'old', value: 1, ttlMs: HOUR }]);
    writeFileSync(join(subfolder, 'notes.txt'), '');
    later(48 * HOUR);
    await openStore({ cacheFolder: folder }).set([{ key: neighbour, value: 1, ttlMs: HOUR }]);
    expect(readdirSync(subfolder)).toEqual([`${hashKey(neighbour)}.json`, 'notes.txt']);
  });
});

describe('DynamoDB', () => {
  test('is asked again for the keys that it left unprocessed', async () => {
    const store = openStore(dynalite.settings);
    const keys = Array.from({ length: 8 }, (_, at) => `large ${at}`);
    await store.set(keys.map((key) => ({ key, value: 'x'.repeat(300_000), ttlMs: HOUR })));
    expect((await store.get(keys)).filter(Boolean)).toHaveLength(8);
  });

  test('holds hashed keys, and a time to live in seconds', async () => {
    const own = await startDynalite();
    await openStore(own.settings).set([{ key: 'user 42', value: 1, ttlMs: HOUR }]);
    const { Items } = await own.client
      .send(new ScanCommand({ TableName: own.settings.table }))
      .finally(() => own.close());
    expect(JSON.stringify(Items)).not.toContain('user');
    expect(Number(Items![0].expires.N)).toBeCloseTo((Date.now() + HOUR) / 1000, -2);
  });

  test('refuses a value that is too large in bytes, though not in characters', async () => {
    const entry = { key: 'key', value: 'क'.repeat(200_000), ttlMs: HOUR };
    await expect(openStore(dynalite.settings).set([entry])).rejects.toMatchObject({ code: 'VALUE_TOO_LARGE' });
  });
});
