import { LRUCache } from 'lru-cache';
import { expiring, incremented, type Store, type Stored, unlessExpired } from './store.ts';

export interface MemoryStoreOptions {
  /** The most characters of keys and JSON to hold; past it, the least recently used go. */
  readonly maxSize?: number;
}

// What the cache spends on an entry besides its text.
const ENTRY_OVERHEAD = 100;

/** A store that only this process sees. */
export function createMemoryStore({ maxSize = 16_000_000 }: MemoryStoreOptions = {}): Store {
  const items = new LRUCache<string, Stored>({
    maxSize,
    sizeCalculation: ({ value }, key) => ENTRY_OVERHEAD + key.length + JSON.stringify(value).length,
  });
  const read = (key: string): Stored | undefined => unlessExpired(items.get(key));

  return {
    get: async (keys) => keys.map(read),
    async set(entries) {
      for (const { key, value, ttlMs } of entries) items.set(key, expiring(value, ttlMs));
    },
    async acquire(key, ttlMs) {
      if (read(key) !== undefined) return false;
      items.set(key, expiring(true, ttlMs));
      return true;
    },
    async release(key) {
      items.delete(key);
    },
    async increment(key, windowMs, amount = 1) {
      const counter = incremented(read(key), windowMs, amount);
      items.set(key, counter);
      return counter;
    },
  };
}
