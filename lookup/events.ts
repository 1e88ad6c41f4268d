export type Service = 'wikipedia' | 'bing' | 'google' | 'amazon' | 'store';

/** For metrics and progress. An event never holds a name, a text or a key. */
export type LookupEvent =
  /** Pages and searches that the cache had, or lacked. */
  | { readonly type: 'cache-hit' | 'cache-miss'; readonly count: number }
  | { readonly type: 'request'; readonly service: Service }
  /** A request that failed, or that the rate limit held back. */
  | { readonly type: 'failure'; readonly service: Service; readonly reason: string }
  /** A patient linker waits for the rate limit. `reason` is a sentence for the user. */
  | { readonly type: 'wait'; readonly ms: number; readonly reason: string };

export type OnEvent = (event: LookupEvent) => void;
