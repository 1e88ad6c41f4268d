import type * as z from 'zod';
import { createMemoryStore, type Entry } from '../store/index.ts';
import { untilAborted } from './deadline.ts';
import type { OnEvent, Service } from './events.ts';
import { Failure, Timeout } from './failure.ts';
import type { TryStore } from './guarded-store.ts';

export interface CacheOptions<Value> {
  /** Who is blamed when time runs out. */
  readonly service: Service;
  /** Sets these values apart from all others in the store. */
  readonly prefix: string;
  /** A stored value that does not fit, as one from another release may not, counts as absent. */
  readonly schema: z.ZodType<Value>;
  readonly ttlMs: (value: Value) => number;
  /** Groups keys into what one `load` can take. */
  readonly batch: (keys: readonly string[]) => string[][];
  /** A value for each key, in order. It rejects with a `Failure`. */
  readonly load: (keys: readonly string[], signal: AbortSignal) => Promise<Value[]>;
  readonly tryStore: TryStore;
  readonly onEvent: OnEvent;
}

export type Outcomes<Value> = Map<string, Value | Failure>;

/** Gives each key its value, or the failure that kept it, by the time that `signal` aborts. */
export type Cache<Value> = (keys: readonly string[], signal: AbortSignal) => Promise<Outcomes<Value>>;

function keepFailure(error: unknown): Failure {
  if (error instanceof Failure) return error;
  throw error;
}

/** Looks in memory, then at what is on its way already, then in the store, and only then loads. No failure is kept. */
export function createCache<Value>(options: CacheOptions<Value>): Cache<Value> {
  const { service, prefix, schema, ttlMs, batch, load, tryStore, onEvent } = options;
  const memory = createMemoryStore({ maxSize: 8_000_000 });
  const inFlight = new Map<string, Promise<Value | Failure>>();

  const report = (type: 'cache-hit' | 'cache-miss', count: number): void => {
    if (count > 0) onEvent({ type, count });
  };

  async function readStore(keys: readonly string[]): Promise<Map<string, Value>> {
    const stored = await tryStore((store) => store.get(keys.map((key) => prefix + key)));
    const found = keys.flatMap((key, at) => {
      const item = stored?.[at];
      const value = item && schema.safeParse(item.value);
      return item && value?.success ? [{ key, value: value.data, ttlMs: item.expiresAt - Date.now() }] : [];
    });
    await memory.set(found);
    return new Map(found.map(({ key, value }) => [key, value]));
  }

  async function loadAndKeep(keys: readonly string[], signal: AbortSignal): Promise<Value[]> {
    const values = await load(keys, signal);
    const entries = values.map((value, at): Entry => ({ key: keys[at], value, ttlMs: ttlMs(value) }));
    await memory.set(entries);
    // Awaited, since Lambda freezes whatever is left running.
    await tryStore((store) => store.set(entries.map((entry) => ({ ...entry, key: prefix + entry.key }))));
    return values;
  }

  async function startLoads(keys: readonly string[], signal: AbortSignal): Promise<Map<string, Promise<Value>>> {
    const stored = await readStore(keys);
    const values = new Map<string, Promise<Value>>([...stored].map(([key, value]) => [key, Promise.resolve(value)]));
    report('cache-hit', stored.size);
    report('cache-miss', keys.length - stored.size);
    for (const some of batch(keys.filter((key) => !stored.has(key)))) {
      const loaded = loadAndKeep(some, signal);
      for (const [at, key] of some.entries())
        values.set(
          key,
          loaded.then((all) => all[at]),
        );
    }
    return values;
  }

  function launch(keys: readonly string[], signal: AbortSignal): void {
    if (keys.length === 0) return;
    const started = startLoads(keys, signal);
    for (const key of keys) {
      const value = started.then((values) => values.get(key) as Promise<Value>);
      inFlight.set(
        key,
        untilAborted(service, signal, value)
          .catch(keepFailure)
          .finally(() => inFlight.delete(key)),
      );
    }
  }

  return async function read(keys, signal): Promise<Outcomes<Value>> {
    const distinct = [...new Set(keys)];
    const outcomes: Outcomes<Value> = new Map();
    for (const [at, item] of (await memory.get(distinct)).entries()) {
      if (item !== undefined) outcomes.set(distinct[at], item.value as Value);
    }
    const wanted = distinct.filter((key) => !outcomes.has(key));
    const joined = new Set(wanted.filter((key) => inFlight.has(key)));
    report('cache-hit', outcomes.size + joined.size);
    if (!signal.aborted)
      launch(
        wanted.filter((key) => !joined.has(key)),
        signal,
      );
    await Promise.all(
      wanted.map(async (key) => {
        const flight = inFlight.get(key) ?? Promise.resolve(new Timeout(service));
        outcomes.set(key, await untilAborted(service, signal, flight).catch(keepFailure));
      }),
    );
    // A load ends with the deadline of the call that began it, and this call may have time left.
    const cutShort = signal.aborted ? [] : [...joined].filter((key) => outcomes.get(key) instanceof Timeout);
    return cutShort.length === 0 ? outcomes : new Map([...outcomes, ...(await read(cutShort, signal))]);
  };
}
