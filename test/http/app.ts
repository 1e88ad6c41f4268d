import { expect } from 'vitest';
import { type AppOptions, createApp, type RequestFacts } from '../../functions/http/app.ts';
import { createMemoryStore, openServices } from '../../lookup/index.ts';
import { createAnalyzer } from '../../models/index.ts';

export const analyzer = createAnalyzer();

/** The app in memory. `env` sets up its outside services; a test that links must point Wikipedia at a fake. */
export function testApp(options: Partial<AppOptions> = {}, env = {}) {
  const reports: { facts: RequestFacts; fault: unknown }[] = [];
  const services = openServices(env, { analyzer, store: createMemoryStore() });
  const app = createApp({
    analyzer,
    services: async () => services,
    access: 'public',
    page: () => '<!doctype html>',
    report: (facts, fault) => reports.push({ facts, fault }),
    ...options,
  });
  async function send(path: string, init?: RequestInit) {
    const response = await app.request(path, init);
    const body = await response.text();
    const json = response.headers.get('content-type')?.includes('json') && body ? JSON.parse(body) : undefined;
    return { status: response.status, headers: response.headers, body, json };
  }
  const post = (path: string, fields: unknown, headers = {}) =>
    send(path, {
      method: 'POST',
      body: JSON.stringify(fields),
      headers: { 'content-type': 'application/json', ...headers },
    });
  return { send, post, reports };
}

/** What a reply that refuses looks like. */
export const refusal = (status: number, code: string, field: string | null) => ({
  status,
  json: { error: { code, field } },
});

export const someCount = expect.toSatisfy((count: number) => count > 0, 'a count above zero');
