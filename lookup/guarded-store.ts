import type { Store } from '../store/index.ts';
import { untilAborted, withDeadline } from './deadline.ts';
import type { OnEvent } from './events.ts';
import { Failure, Timeout } from './failure.ts';

const REST_MS = 5000;

/** Makes a call on the store, and gives undefined if that fails or is slow. */
export type TryStore = <T>(call: (store: Store) => Promise<T>) => Promise<T | undefined>;

/** Look-ups go on without a store that is down, and leave it alone for a while so as to wait for it only once. */
export function guardStore(store: Store, timeoutMs: number, onEvent: OnEvent): TryStore {
  let restUntil = 0;
  return async (call) => {
    if (Date.now() < restUntil) return undefined;
    try {
      return await withDeadline(timeoutMs, (signal) => untilAborted('store', signal, call(store)));
    } catch (error) {
      restUntil = Date.now() + REST_MS;
      const { code, name } = error as NodeJS.ErrnoException;
      const failure = error instanceof Timeout ? error : new Failure('store', `could not be used (${code ?? name})`);
      onEvent({ type: 'failure', service: 'store', reason: failure.message });
      return undefined;
    }
  };
}
