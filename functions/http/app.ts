import type { Context, Handler } from 'hono';
import { cors } from 'hono/cors';
import { Hono } from 'hono/tiny';
import type { Via } from '../../lookup/vias.ts';
import { KhichdiError } from '../../models/errors.ts';
import { JOBS, type JobName } from '../../models/jobs.ts';
import { lazy } from '../../models/lazy.ts';
import { randomUUID } from '../shared/builtins.ts';
import { type Access, checkKey, checkLocal } from './access.ts';
import { isFailed, readBatch } from './batch.ts';
import { readFields } from './body.ts';
import { ERROR_STATUSES, errorReply } from './errors.ts';
import { eventOf } from './incoming.ts';
import { RUNNERS, type Tools } from './jobs.ts';
import { checkReplySize, LIMITS } from './limits.ts';
import { parseRequest } from './schemas.ts';

/** What is kept of a request. It holds nothing that the caller wrote. */
export type RequestFacts = {
  requestId: string;
  route: string;
  status: number;
  durationMs: number;
  /** The part of the duration that went on models and look-ups. */
  workMs?: number;
  texts?: number;
  failedTexts?: number;
  characters?: number;
  /** Set where the request asked for an outside service. */
  outside?: 'wikipedia' | Via;
  code?: string;
};

export interface AppOptions extends Tools {
  readonly access: Access;
  /** Origins whose pages may call the API. */
  readonly origins?: readonly string[];
  /** The built page's HTML. */
  readonly page: () => string;
  /** Hears of each request once. `fault` is set where the server was to blame. */
  readonly report: (facts: RequestFacts, fault?: unknown) => void;
}

export interface Health {
  readonly status: 'ok';
  readonly models: Readonly<Record<string, string>>;
  readonly keyRequired: boolean;
  readonly via: readonly Via[];
  readonly limits: Readonly<Record<string, number>>;
}

type HeaderFields = Record<string, string>;

/** Gives the body of a 200 reply, or throws. It may add to the facts and to the reply's headers. */
type Answer = (c: Context, facts: RequestFacts, headers: HeaderFields) => string | Promise<string>;

const since = (start: number): number => Math.round((performance.now() - start) * 100) / 100;

/** The API and its page, the same under `khichdi serve` and on Lambda. */
export function createApp(options: AppOptions): Hono {
  const { analyzer, services, access, origins = [] } = options;
  const keyRequired = typeof access === 'object';
  const app = new Hono();
  if (origins.length > 0) app.use(allowOrigins(origins));

  const serve = (method: 'GET' | 'POST', path: string, answer: Answer): void => {
    const handler = handlerOf(path, options, (c, facts, headers) => {
      if (c.req.method === method || (c.req.method === 'HEAD' && method === 'GET')) return answer(c, facts, headers);
      headers.allow = method;
      const problem = `${path} does not take ${c.req.method}.`;
      throw new KhichdiError('METHOD_NOT_ALLOWED', { problem, remedy: `Use ${method}.` });
    });
    app.all(path, handler);
  };

  for (const job of JOBS) serve('POST', `/v1/${job}`, (c, facts) => answerJob(job, c, facts, options));

  const models = lazy(() => analyzer.versions());
  serve('GET', '/health', async () => {
    const { vias } = await services();
    return JSON.stringify({ status: 'ok', models: models(), keyRequired, via: vias, limits: LIMITS } satisfies Health);
  });

  const openApi = lazy(async () => JSON.stringify((await import('./openapi.ts')).openApiDocument(keyRequired)));
  serve('GET', '/openapi.json', openApi);

  const page = lazy(options.page);
  serve('GET', '/', (_c, _facts, headers) => {
    headers['content-type'] = 'text/html; charset=utf-8';
    headers['x-frame-options'] = 'DENY';
    return page();
  });

  const notFound = handlerOf('other', options, () => {
    const remedy = `POST to ${JOBS.map((job) => `/v1/${job}`).join(', ')}, or GET /, /health or /openapi.json.`;
    throw new KhichdiError('NOT_FOUND', { problem: 'There is no such route.', remedy });
  });
  return app.notFound((c) => notFound(c, async () => {}));
}

function allowOrigins(origins: readonly string[]): Handler {
  return cors({
    origin: origins.includes('*') ? '*' : [...origins],
    allowMethods: ['GET', 'POST'],
    allowHeaders: ['Content-Type', 'Authorization', 'X-Api-Key'],
    exposeHeaders: ['X-Request-Id'],
    maxAge: 3600,
  });
}

// One handler and no chain of middleware, which would cost a short message more than its analysis does.
function handlerOf(route: string, { access, origins = [], report }: AppOptions, answer: Answer): Handler {
  return async (c) => {
    const start = performance.now();
    const event = eventOf(c);
    const requestId = event?.requestContext.requestId ?? randomUUID();
    const facts: RequestFacts = { requestId, route, status: 200, durationMs: 0 };
    const headers: HeaderFields = { 'content-type': 'application/json; charset=utf-8', 'x-request-id': requestId };
    let body: string;
    let fault: unknown;
    try {
      if (access === 'this-machine') checkLocal(c, origins);
      body = await answer(c, facts, headers);
    } catch (error) {
      const reply = errorReply(error);
      facts.code = reply.error.code;
      facts.status = ERROR_STATUSES[facts.code];
      if (facts.status === 401) headers['www-authenticate'] = 'Bearer';
      if (facts.status >= 500) fault = error;
      headers['content-type'] = 'application/json; charset=utf-8';
      body = JSON.stringify(reply);
    }
    facts.durationMs = since(start);
    report(facts, fault);
    // Hono hands a reply on untouched, except to add CORS headers or to drop its body.
    if (event && origins.length === 0 && c.req.method !== 'HEAD') return { statusCode: facts.status, headers, body };
    return new Response(body, { status: facts.status, headers });
  };
}

async function answerJob<Job extends JobName>(
  job: Job,
  c: Context,
  facts: RequestFacts,
  options: AppOptions,
): Promise<string> {
  if (typeof options.access === 'object') await checkKey(c, options.access.key);
  const request = parseRequest(job, await readFields(c));
  const batch = readBatch(request);
  facts.texts = batch.length;
  facts.characters = 0;
  for (const item of batch) {
    if (isFailed(item)) facts.failedTexts = (facts.failedTexts ?? 0) + 1;
    else facts.characters += item.length;
  }
  if ('via' in request) facts.outside = request.via;
  if ('link' in request && request.link) facts.outside = 'wikipedia';

  const start = performance.now();
  const results = await RUNNERS[job](batch, request, options);
  facts.workMs = since(start);
  const body = JSON.stringify(request.texts === undefined ? results[0] : { results });
  checkReplySize(body);
  return body;
}
