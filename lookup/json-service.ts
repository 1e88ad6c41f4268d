import type * as z from 'zod';
import type { Service } from './events.ts';
import { Failure, parseReply } from './failure.ts';

export interface JsonRequest<Reply> {
  readonly url: string;
  readonly query: Readonly<Record<string, string>>;
  /** Posted as JSON, if given. */
  readonly body?: unknown;
  readonly reply: z.ZodType<Reply>;
  /** What a status means, as the end of a sentence about the service. */
  readonly statuses: Readonly<Record<number, string>>;
  readonly signal: AbortSignal;
}

export async function askService<Reply>(service: Service, request: JsonRequest<Reply>): Promise<Reply> {
  const { url, query, body, reply, statuses, signal } = request;
  const post = { method: 'POST', headers: { 'content-type': 'application/json' }, body: JSON.stringify(body) };
  // A redirect would take the key and the text to an address that nobody chose.
  const response = await fetch(`${url}?${new URLSearchParams(query).toString()}`, {
    ...(body === undefined ? {} : post),
    redirect: 'manual',
    signal,
  });
  if (response.ok) return parseReply(service, reply, await response.json());
  await response.body?.cancel();
  throw new Failure(service, `${statuses[response.status] ?? 'failed'} (HTTP ${response.status})`);
}
