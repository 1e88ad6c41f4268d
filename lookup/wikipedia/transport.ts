import { randomUUID } from 'node:crypto';
import { subscribe, unsubscribe } from 'node:diagnostics_channel';
import type { ClientRequest, IncomingMessage } from 'node:http';
import { untilAborted } from '../deadline.ts';
import { Failure, Nonsense } from '../failure.ts';

export type Parameters = Readonly<Record<string, string | number>>;

export interface Site {
  readonly apiUrl: string;
  readonly userAgent: string;
}

// The types that wikijs ships lack its raw call.
type Wiki = (options: { apiUrl: string; origin: null; headers: Record<string, string> }) => {
  api(parameters: Parameters): Promise<unknown>;
};

/** Wikipedia wants no more requests for now. */
export class Overloaded extends Failure {
  readonly askedMs: number;

  constructor(askedMs: number) {
    super('wikipedia', 'is overloaded');
    this.askedMs = askedMs;
  }
}

const REQUEST_START = 'http.client.request.start';
const MARK = 'X-Request-Id';
const MAX_REPLY_BYTES = 4_000_000;
// wikijs keeps only the wording of an API error. These are `maxlag` and `ratelimited`.
const OVERLOAD_WORDING = /^Waiting for .* lagged|exceeded your rate limit/i;

function explain(error: unknown, response: IncomingMessage | undefined): Failure {
  if (error instanceof Failure) return error;
  const status = response?.statusCode;
  if (status === undefined) return new Failure('wikipedia', 'could not be reached');
  const askedMs = Number(response?.headers['retry-after']) * 1000 || 0;
  const { name, message } = error as Error;
  if (status === 429 || askedMs > 0 || OVERLOAD_WORDING.test(message)) return new Overloaded(askedMs);
  if (status !== 200) return new Failure('wikipedia', `failed (HTTP ${status})`);
  return name === 'Error' ? new Failure('wikipedia', 'refused the request') : new Nonsense('wikipedia');
}

/**
 * One call through wikijs. That cannot abort a request, so a silent server would keep the process alive. We mark the
 * request with a header, and Node's diagnostics channel hands it to us to close.
 */
export async function callApi(
  { apiUrl, userAgent }: Site,
  parameters: Parameters,
  signal: AbortSignal,
): Promise<unknown> {
  const wiki = (await import('wikijs')).default as unknown as Wiki;
  const mark = randomUUID();
  const requests: ClientRequest[] = [];
  let response: IncomingMessage | undefined;

  function watch(message: unknown): void {
    const { request } = message as { request: ClientRequest };
    if (String(request.getHeader(MARK)) !== mark) return;
    requests.push(request);
    request.once('response', (reply) => {
      let bytes = 0;
      response = reply.on('data', (chunk: Buffer) => {
        bytes += chunk.length;
        if (bytes > MAX_REPLY_BYTES) request.destroy(new Nonsense('wikipedia'));
      });
    });
  }

  subscribe(REQUEST_START, watch);
  try {
    const client = wiki({ apiUrl, origin: null, headers: { 'User-Agent': userAgent, [MARK]: mark } });
    return await untilAborted('wikipedia', signal, client.api(parameters));
  } catch (error) {
    for (const request of requests) request.destroy();
    throw explain(error, response);
  } finally {
    unsubscribe(REQUEST_START, watch);
  }
}
