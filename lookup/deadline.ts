import { addAbortListener, setMaxListeners } from 'node:events';
import type { Service } from './events.ts';
import { Timeout } from './failure.ts';

/** Gives `work` a signal that aborts after `ms`, if given, and in any case once the work is over. */
export async function withDeadline<T>(ms: number | undefined, work: (signal: AbortSignal) => Promise<T>): Promise<T> {
  const controller = new AbortController();
  setMaxListeners(0, controller.signal);
  const timer = ms === undefined ? undefined : setTimeout(() => controller.abort(), ms);
  try {
    return await work(controller.signal);
  } finally {
    clearTimeout(timer);
    // A reason, because the default one is costly to make.
    controller.abort('done');
  }
}

/** Settles as `work` does, or rejects with a `Timeout` when `signal` aborts, whether or not the work heeds it. */
export function untilAborted<T>(service: Service, signal: AbortSignal, work: Promise<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    const listener = addAbortListener(signal, () => reject(new Timeout(service)));
    work.then(resolve, reject).finally(() => listener[Symbol.dispose]());
  });
}
