import { createHash } from 'node:crypto';

export interface Stored<Value = unknown> {
  readonly value: Value;
  /** In milliseconds since the epoch. */
  readonly expiresAt: number;
}

export interface Entry {
  readonly key: string;
  /** Anything that survives JSON. */
  readonly value: unknown;
  readonly ttlMs: number;
}

/**
 * Expiring values, leases and counters, under one set of keys. A key may be any string. What has expired is gone, and
 * a call rejects when the place of storage fails.
 */
export interface Store {
  /** What each key holds, in order. */
  get(keys: readonly string[]): Promise<(Stored | undefined)[]>;
  set(entries: readonly Entry[]): Promise<void>;
  /** Takes a lease: true for just one caller, and only if the key holds nothing. The key then holds `true`. */
  acquire(key: string, ttlMs: number): Promise<boolean>;
  /** Empties a key, which frees its lease. */
  release(key: string): Promise<void>;
  /** Adds to a counter and gives the new total. A counter lasts `windowMs` from its first addition. */
  increment(key: string, windowMs: number, amount?: number): Promise<Stored<number>>;
}

/** Of fixed length, safe as a file name, and not readable as the name or user id in it. */
export function hashKey(key: string): string {
  return createHash('sha256').update(key).digest('hex');
}

export function expiring<Value>(value: Value, ttlMs: number): Stored<Value> {
  return { value, expiresAt: Date.now() + ttlMs };
}

export function unlessExpired(stored: Stored | undefined): Stored | undefined {
  return stored !== undefined && stored.expiresAt > Date.now() ? stored : undefined;
}

export function incremented(counter: Stored | undefined, windowMs: number, amount: number): Stored<number> {
  if (counter === undefined) return expiring(amount, windowMs);
  return { value: Number(counter.value) + amount, expiresAt: counter.expiresAt };
}
