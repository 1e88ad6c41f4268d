import { inBatches } from '../../store/batches.ts';
import { type Cache, createCache } from '../cache.ts';
import type { Failure } from '../failure.ts';
import { type ClientOptions, createClient } from './client.ts';
import { batchTitles, fetchPages, isTitle, type Page, pageSchema } from './pages.ts';
import { type Findings, find, findingsSchema, type Search, type SearchOptions, searchWords } from './search.ts';

/** Wikipedia through the cache. Its calls give failures as values, by the time that the signal aborts. */
export interface Encyclopedia {
  /** Leaves out any text that cannot be a title. */
  readonly pages: Cache<Page | null>;
  search(search: Search, signal: AbortSignal): Promise<Findings | Failure>;
}

const DAY_MS = 86_400_000;
const PAGE_TTL_MS = 30 * DAY_MS;
const SEARCH_TTL_MS = 7 * DAY_MS;
// Somebody in today's news has an article by tomorrow.
const NOTHING_TTL_MS = DAY_MS;

export function openEncyclopedia(options: ClientOptions & SearchOptions): Encyclopedia {
  const { wikipediaUrl, serpapiKey, tryStore, onEvent } = options;
  const engine = serpapiKey === undefined ? 'wikipedia' : 'bing';
  const client = createClient(options);
  const pages = createCache<Page | null>({
    service: 'wikipedia',
    prefix: `page ${wikipediaUrl} `,
    schema: pageSchema.nullable(),
    ttlMs: (page) => (page === null ? NOTHING_TTL_MS : PAGE_TTL_MS),
    batch: batchTitles,
    load: (titles, signal) => fetchPages(client, titles, signal),
    tryStore,
    onEvent,
  });
  const searches = createCache<Findings>({
    service: engine,
    prefix: `search ${wikipediaUrl} ${engine} `,
    schema: findingsSchema,
    ttlMs: ({ hits }) => (hits.length === 0 ? NOTHING_TTL_MS : SEARCH_TTL_MS),
    batch: (keys) => inBatches(keys, 1),
    async load([key], signal) {
      const [name, ...lists] = key.split('|');
      return [await find(client, { name, lists }, options, signal)];
    },
    tryStore,
    onEvent,
  });

  return {
    pages: (titles, signal) => pages(titles.filter(isTitle), signal),
    async search({ name, lists }, signal) {
      const words = searchWords(name);
      if (words === '') return { hits: [], options: [] };
      const [outcome] = (await searches([[words, ...lists.toSorted()].join('|')], signal)).values();
      return outcome;
    },
  };
}
