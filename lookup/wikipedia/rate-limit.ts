import { createMemoryStore } from '../../store/index.ts';
import { Failure } from '../failure.ts';
import type { TryStore } from '../guarded-store.ts';

const MINUTE_MS = 60_000;
const MAX_PAUSE_MS = 15 * MINUTE_MS;
const ANONYMOUS_RATE = 10;
const IDENTIFIED_RATE = 200;
const CONTACT_ADVICE = `set KHICHDI_WIKIPEDIA_CONTACT (the option wikipediaContact) to your e-mail address for ${IDENTIFIED_RATE}`;

/** No request may go before `until`. */
export class Held extends Failure {
  readonly until: number;

  constructor(predicate: string, until: number) {
    super('wikipedia', predicate);
    this.until = until;
  }
}

export interface RateLimitOptions {
  readonly wikipediaUrl: string;
  readonly wikipediaContact?: string;
  readonly wikipediaRate?: number;
  readonly tryStore: TryStore;
}

export interface RateLimit {
  /** Counts one request, or rejects with `Held`. */
  admit(): Promise<void>;
  /** Stops every process that shares the store for a minute, or for longer if Wikipedia asked so. */
  pause(askedMs: number): Promise<Held>;
}

export function createRateLimit({
  wikipediaUrl,
  wikipediaContact,
  wikipediaRate,
  tryStore,
}: RateLimitOptions): RateLimit {
  const rate = wikipediaRate ?? (wikipediaContact === undefined ? ANONYMOUS_RATE : IDENTIFIED_RATE);
  const advice =
    wikipediaContact === undefined && wikipediaRate === undefined ? ` with no contact: ${CONTACT_ADVICE}` : '';
  // Wikimedia counts by who is asking, so a contact starts afresh.
  const countKey = `requests ${wikipediaUrl} ${wikipediaContact ?? ''}`;
  const pauseKey = `pause ${wikipediaUrl} ${wikipediaContact ?? ''}`;
  // Keeps this process within the limit while the store is down.
  const own = createMemoryStore();
  let held: Held | undefined;

  const paused = (until: number): Held =>
    new Held(
      `asked for a pause, so look-ups wait a minute${advice && `. It allows ${rate} requests a minute${advice}`}`,
      until,
    );

  async function findHold(): Promise<Held | undefined> {
    const [pause] = (await tryStore((store) => store.get([pauseKey]))) ?? [];
    if (pause !== undefined) return paused(pause.expiresAt);
    const count =
      (await tryStore((store) => store.increment(countKey, MINUTE_MS))) ?? (await own.increment(countKey, MINUTE_MS));
    return count.value > rate
      ? new Held(`is limited to ${rate} requests a minute${advice}`, count.expiresAt)
      : undefined;
  }

  return {
    async admit() {
      if (held !== undefined && Date.now() < held.until) throw held;
      const hold = await findHold();
      if (hold === undefined) return;
      if (hold.until > (held?.until ?? 0)) held = hold;
      throw hold;
    },
    async pause(askedMs) {
      const ttlMs = Math.min(Math.max(askedMs, MINUTE_MS), MAX_PAUSE_MS);
      held = paused(Date.now() + ttlMs);
      await tryStore((store) => store.set([{ key: pauseKey, value: true, ttlMs }]));
      return held;
    },
  };
}
