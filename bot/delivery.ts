import { createHmac } from 'node:crypto';
import { createMemoryStore } from '../store/memory.ts';
import type { Entry, Store } from '../store/store.ts';
import { CallFailure } from './client.ts';
import { textOf } from './requests.ts';
import { APOLOGY } from './texts.ts';
import type { Log, Outcome, Turn } from './turn.ts';

/** No update is worked on for longer, so a lease of this age belongs to a process that died. */
export const LEASE_MS = 30_000;
export const MAX_TRIES = 8;
// Telegram resends an update for up to a day.
const REMEMBER_MS = 25 * 3_600_000;
const DONE = 'done';

/** The store, with this process's memory standing in for each call that fails: a broken table silences no bot. */
export function withStandIn(store: Store, log: Log): Store {
  const memory = createMemoryStore();
  const either = <T>(call: (from: Store) => Promise<T>): Promise<T> =>
    call(store).catch((error: unknown) => {
      log('The store failed, so memory stood in.', {}, error);
      return call(memory);
    });
  return {
    get: (keys) => either((from) => from.get(keys)),
    set: (entries) => either((from) => from.set(entries)),
    acquire: (key, ttlMs) => either((from) => from.acquire(key, ttlMs)),
    release: (key) => either((from) => from.release(key)),
    increment: (key, windowMs, amount) => either((from) => from.increment(key, windowMs, amount)),
  };
}

/** Tells whether a message has changed. It is keyed with the token, so the table alone cannot confirm a guess. */
function fingerprint({ incoming, bot, botInfo }: Turn): Entry[] {
  if (incoming === undefined) return [];
  const file = 'document' in incoming ? incoming.document.file_unique_id : '';
  const key = `bot:${botInfo.id}:message:${incoming.chat.id}:${incoming.message_id}`;
  const value = createHmac('sha256', bot.token)
    .update(JSON.stringify([key, file, textOf(incoming)]))
    .digest('base64');
  return [{ key, value, ttlMs: REMEMBER_MS }];
}

/** Telegram also reports an edit when, say, a reaction is added. */
async function isUnchangedEdit(turn: Turn): Promise<boolean> {
  if (turn.editedMessage === undefined) return false;
  const [{ key, value }] = fingerprint(turn);
  const [answered] = await turn.bot.services.store.get([key]);
  return answered?.value === value;
}

/** Runs `answer`, and decides what its failure means for the update. */
export async function attempt(turn: Turn, answer: () => Promise<unknown>): Promise<Outcome> {
  try {
    await answer();
    return 'handled';
  } catch (error) {
    if (error instanceof CallFailure && error.isShutOut) return 'handled';
    turn.report('An update could not be answered.', error);
    if (error instanceof CallFailure && error.passing) return 'postponed';
    if (turn.chat) await turn.send({ text: APOLOGY }).catch(() => undefined);
    return 'dropped';
  }
}

/** Middleware that lets each update through until it has been answered once, or has had all its tries. */
export async function once(turn: Turn, next: () => Promise<void>): Promise<void> {
  const { store } = turn.bot.services;
  const key = `bot:${turn.botInfo.id}:update:${turn.update.update_id}`;
  if (!(await store.acquire(key, LEASE_MS))) {
    // Whoever holds the lease may yet die, so only a finished update is confirmed.
    const [held] = await store.get([key]);
    turn.outcome = held?.value === DONE ? 'repeat' : 'postponed';
    return;
  }
  // Counted before the work, so that an update that kills its process runs out of tries too.
  const [tries, unchanged] = await Promise.all([store.increment(`${key}:tries`, REMEMBER_MS), isUnchangedEdit(turn)]);
  if (tries.value > MAX_TRIES) {
    turn.report(`An update was given up after ${MAX_TRIES} tries.`);
    turn.outcome = 'dropped';
  } else {
    turn.outcome = unchanged ? 'ignored' : await attempt(turn, next);
  }
  if (turn.outcome === 'postponed') await store.release(key);
  else await store.set([{ key, value: DONE, ttlMs: REMEMBER_MS }, ...fingerprint(turn)]);
}
