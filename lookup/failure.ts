import type * as z from 'zod';
import type { Service } from './events.ts';

const SERVICE_NAMES: Readonly<Record<Service, string>> = {
  wikipedia: 'Wikipedia',
  bing: 'Bing (through SerpApi)',
  google: 'Google Translate',
  amazon: 'Amazon Translate',
  store: 'The cache',
};

/**
 * A service gave no usable answer. The message is for users, and is made only of our own words and status codes: what
 * a service or an HTTP client says may quote the address, and with it a name or a key.
 */
export class Failure extends Error {
  readonly service: Service;

  constructor(service: Service, predicate: string) {
    super(`${SERVICE_NAMES[service]} ${predicate}.`);
    this.service = service;
  }
}

export class Timeout extends Failure {
  constructor(service: Service) {
    super(service, 'did not answer in time');
  }
}

export class Nonsense extends Failure {
  constructor(service: Service) {
    super(service, 'sent a reply that makes no sense');
  }
}

export function asFailure(service: Service, error: unknown): Failure {
  if (error instanceof Failure) return error;
  return error instanceof SyntaxError ? new Nonsense(service) : new Failure(service, 'could not be reached');
}

export function parseReply<Reply>(service: Service, schema: z.ZodType<Reply>, body: unknown): Reply {
  const result = schema.safeParse(body);
  if (result.success) return result.data;
  throw new Nonsense(service);
}
