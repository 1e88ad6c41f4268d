import pLimit from 'p-limit';
import pRetry from 'p-retry';
import type * as z from 'zod';
import manifest from '../../package.json' with { type: 'json' };
import { withDeadline } from '../deadline.ts';
import type { OnEvent, Service } from '../events.ts';
import { asFailure, type Failure, parseReply, Timeout } from '../failure.ts';
import { createRateLimit, Held, type RateLimitOptions } from './rate-limit.ts';
import { callApi, Overloaded, type Parameters } from './transport.ts';

export interface ClientOptions extends RateLimitOptions {
  readonly linkDeadlineMs: number;
  readonly patient: boolean;
  readonly onEvent: OnEvent;
}

type Send<Reply> = (signal: AbortSignal) => Promise<Reply>;

/** Both calls reject with a `Failure`. */
export interface Client {
  /** One `action=query` request, within Wikimedia's rules. */
  query<Reply>(parameters: Parameters, reply: z.ZodType<Reply>, signal: AbortSignal): Promise<Reply>;
  /** One request to a search engine, with the same patience. */
  searchEngine<Reply>(send: Send<Reply>, signal: AbortSignal): Promise<Reply>;
}

const AT_ONCE = 3;
const COMMON_PARAMETERS = { formatversion: 2, maxlag: 5 };
const PATIENT_RETRIES = { retries: 2, minTimeout: 200 };
// So that a long file is not held up for hours by a service that is down.
const FAILURES_BEFORE_REST = 2;
const REST_MS = 60_000;

export function createClient(options: ClientOptions): Client {
  const { wikipediaUrl, wikipediaContact, linkDeadlineMs, patient, onEvent } = options;
  const contact = wikipediaContact === undefined ? '' : ` (${wikipediaContact})`;
  const site = { apiUrl: wikipediaUrl, userAgent: `Khichdi/${manifest.version}${contact} wikijs` };
  const rateLimit = createRateLimit(options);
  let announcedUntil = 0;

  async function admit(): Promise<void> {
    try {
      await rateLimit.admit();
    } catch (error) {
      if (!patient || !(error instanceof Held)) throw error;
      const ms = error.until - Date.now();
      if (error.until > announcedUntil) onEvent({ type: 'wait', ms, reason: error.message });
      announcedUntil = error.until;
      await new Promise((resolve) => setTimeout(resolve, ms));
      await admit();
    }
  }

  /** The queue of one service's requests. `before` runs ahead of each, outside its time limit. */
  function createQueue(service: Service, before?: () => Promise<void>): Client['searchEngine'] {
    const limit = pLimit(AT_ONCE);
    let failuresInRow = 0;
    let rest: { until: number; failure: Failure } | undefined;

    async function attempt<Reply>(send: Send<Reply>, signal: AbortSignal): Promise<Reply> {
      try {
        await before?.();
        if (signal.aborted) throw new Timeout(service);
        onEvent({ type: 'request', service });
        return await (patient ? withDeadline(linkDeadlineMs, send) : send(signal));
      } catch (error) {
        const timedOut = signal.aborted || (error as Error).name === 'AbortError';
        const failure = timedOut ? new Timeout(service) : asFailure(service, error);
        onEvent({ type: 'failure', service, reason: failure.message });
        throw failure;
      }
    }

    async function persist<Reply>(send: Send<Reply>, signal: AbortSignal): Promise<Reply> {
      if (rest !== undefined && Date.now() < rest.until) throw rest.failure;
      try {
        const reply = await pRetry(() => attempt(send, signal), PATIENT_RETRIES);
        failuresInRow = 0;
        return reply;
      } catch (error) {
        const failure = asFailure(service, error);
        if (++failuresInRow >= FAILURES_BEFORE_REST) rest = { until: Date.now() + REST_MS, failure };
        throw failure;
      }
    }

    return (send, signal) =>
      limit(() => {
        if (signal.aborted) throw new Timeout(service);
        return patient ? persist(send, signal) : attempt(send, signal);
      });
  }

  const wikipedia = createQueue('wikipedia', admit);

  return {
    searchEngine: createQueue('bing'),
    query: (parameters, reply, callSignal) =>
      wikipedia(async (signal) => {
        try {
          return parseReply('wikipedia', reply, await callApi(site, { ...COMMON_PARAMETERS, ...parameters }, signal));
        } catch (error) {
          throw error instanceof Overloaded ? await rateLimit.pause(error.askedMs) : error;
        }
      }, callSignal),
  };
}
