import envPaths from 'env-paths';
import { lazy } from '../models/lazy.ts';
import { checkSettings, type StoreSettings, storeSettings } from './settings.ts';
import type { Store } from './store.ts';

export { createMemoryStore } from './memory.ts';
export type { StoreSettings } from './settings.ts';
export type { Entry, Store, Stored } from './store.ts';

/** DynamoDB where a table is set, and otherwise a folder. Nothing is loaded or touched before the first call. */
export function openStore(options: StoreSettings = {}): Store {
  const { table, dynamodbUrl, cacheFolder } = checkSettings(storeSettings, options);
  const store = lazy(async () => {
    if (table !== undefined) return (await import('./dynamodb.ts')).createDynamoStore({ table, dynamodbUrl });
    return (await import('./folder.ts')).createFolderStore(cacheFolder ?? envPaths('khichdi', { suffix: '' }).cache);
  });
  return {
    get: async (keys) => (await store()).get(keys),
    set: async (entries) => (await store()).set(entries),
    acquire: async (key, ttlMs) => (await store()).acquire(key, ttlMs),
    release: async (key) => (await store()).release(key),
    increment: async (key, windowMs, amount) => (await store()).increment(key, windowMs, amount),
  };
}
