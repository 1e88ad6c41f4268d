import { mkdir, readdir, readFile, rm, stat, utimes } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import pLimit from 'p-limit';
import pRetry from 'p-retry';
import writeFileAtomic from 'write-file-atomic';
import { expiring, hashKey, incremented, type Store, type Stored, unlessExpired } from './store.ts';

const OPEN_FILES = 16;
// A lock is held for one read and one write, so one this old belongs to a process that died.
const STALE_LOCK_MS = 2000;
const LOCK_RETRIES = { retries: 150, minTimeout: 2, maxTimeout: 25, randomize: true };
const SWEEP_EVERY_MS = 86_400_000;
const OWN_FILE = /^[\da-f]{64}\.json/;

const hasCode = (error: unknown, code: string): boolean => (error as NodeJS.ErrnoException).code === code;

/** A store that the processes of one machine share: a file for each key, in 256 subfolders. */
export function createFolderStore(folder: string): Store {
  const limit = pLimit(OPEN_FILES);
  const inTurn = pLimit(1);
  const sweptAt = new Map<string, number>();

  function pathOf(key: string): string {
    const hash = hashKey(key);
    return join(folder, hash.slice(0, 2), `${hash}.json`);
  }

  async function prepare(path: string): Promise<void> {
    const subfolder = dirname(path);
    await mkdir(subfolder, { recursive: true, mode: 0o700 });
    if (Date.now() - (sweptAt.get(subfolder) ?? 0) < SWEEP_EVERY_MS) return;
    sweptAt.set(subfolder, Date.now());
    await sweep(subfolder);
  }

  function exclusively<T>(key: string, change: (path: string) => Promise<T>): Promise<T> {
    const path = pathOf(key);
    const lock = `${path}.lock`;
    return inTurn(async () => {
      await prepare(path);
      await pRetry(() => takeLock(lock), { ...LOCK_RETRIES, shouldRetry: (error) => hasCode(error, 'EEXIST') });
      return change(path).finally(() => remove(lock));
    });
  }

  return {
    get: (keys) => limit.map(keys, (key) => read(pathOf(key))),
    async set(entries) {
      await limit.map(new Map(entries.map((entry) => [pathOf(entry.key), entry])), async ([path, { value, ttlMs }]) => {
        await prepare(path);
        await write(path, expiring(value, ttlMs));
      });
    },
    acquire: (key, ttlMs) =>
      exclusively(key, async (path) => {
        if ((await read(path)) !== undefined) return false;
        await write(path, expiring(true, ttlMs));
        return true;
      }),
    release: (key) => remove(pathOf(key)),
    increment: (key, windowMs, amount = 1) =>
      exclusively(key, async (path) => {
        const counter = incremented(await read(path), windowMs, amount);
        await write(path, counter);
        return counter;
      }),
  };
}

async function read(path: string): Promise<Stored | undefined> {
  try {
    return unlessExpired(JSON.parse(await readFile(path, 'utf8')) ?? undefined);
  } catch (error) {
    // A file that a power cut left half written counts as none, and the next write replaces it.
    if (error instanceof SyntaxError || hasCode(error, 'ENOENT')) return undefined;
    throw error;
  }
}

async function write(path: string, stored: Stored): Promise<void> {
  await writeFileAtomic(path, JSON.stringify(stored), { fsync: false, mode: 0o600 });
  // The modification time carries the expiry, so that a sweep opens no file.
  await utimes(path, new Date(), new Date(stored.expiresAt));
}

function remove(path: string): Promise<void> {
  return rm(path, { recursive: true, force: true });
}

async function removeIfOlder(path: string, ageMs: number): Promise<void> {
  const status = await stat(path).catch(() => undefined);
  if (status !== undefined && Date.now() - status.mtimeMs > ageMs) await remove(path);
}

async function takeLock(lock: string): Promise<void> {
  await removeIfOlder(lock, STALE_LOCK_MS);
  await mkdir(lock);
}

async function sweep(subfolder: string): Promise<void> {
  for (const file of await readdir(subfolder)) {
    if (OWN_FILE.test(file)) await removeIfOlder(join(subfolder, file), SWEEP_EVERY_MS);
  }
}
