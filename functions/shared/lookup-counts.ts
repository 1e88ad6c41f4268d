import type { LookupEvent, OnEvent } from '../../lookup/events.ts';

export interface LookupCounts {
  readonly cacheHits: number;
  readonly cacheMisses: number;
  readonly lookupFailures: number;
}

export interface LookupCounter {
  readonly onEvent: OnEvent;
  /** The counts since the last call. Where look-ups overlap, as they never do on Lambda, the first to end takes all. */
  take(this: void): LookupCounts;
}

export function createLookupCounter(): LookupCounter {
  let counts = { cacheHits: 0, cacheMisses: 0, lookupFailures: 0 };
  return {
    onEvent(event: LookupEvent) {
      if (event.type === 'cache-hit') counts.cacheHits += event.count;
      if (event.type === 'cache-miss') counts.cacheMisses += event.count;
      if (event.type === 'failure') counts.lookupFailures++;
    },
    take() {
      const taken = counts;
      counts = { cacheHits: 0, cacheMisses: 0, lookupFailures: 0 };
      return taken;
    },
  };
}
