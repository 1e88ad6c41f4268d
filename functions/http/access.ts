import type { Context } from 'hono';
import { KhichdiError } from '../../models/errors.ts';
import { isSameSecret } from '../shared/same-secret.ts';
import { quoted } from './errors.ts';
import { headerOf } from './incoming.ts';

/** Who may call /v1: holders of a key, programs on this machine, or anyone. */
export type Access = { readonly key: () => string | Promise<string> } | 'this-machine' | 'public';

export function isLoopback(host: string): boolean {
  return /^(localhost|127(\.\d{1,3}){3}|::1|\[::1\])$/i.test(host);
}

export async function checkKey(c: Context, key: () => string | Promise<string>): Promise<void> {
  const given = headerOf(c, 'x-api-key') ?? /^bearer +(.+)/i.exec(headerOf(c, 'authorization') ?? '')?.[1];
  const remedy = 'Send the API key as `Authorization: Bearer KEY` or `X-Api-Key: KEY`.';
  const field = 'Authorization';
  if (!given) throw new KhichdiError('KEY_MISSING', { problem: 'This server needs a key.', remedy, field });
  if (!isSameSecret(given, await key())) {
    throw new KhichdiError('KEY_WRONG', { problem: "The key is not this server's.", remedy, field });
  }
}

/**
 * Keeps web pages out of a server that has no key. A page gives itself away by its Origin or, where it has pointed its
 * own domain at 127.0.0.1, by the Host.
 */
export function checkLocal(c: Context, allowedOrigins: readonly string[]): void {
  const host = headerOf(c, 'host') ?? new URL(c.req.url).host;
  if (!isLoopback(host.replace(/:\d+$/, ''))) {
    throw new KhichdiError('FOREIGN_HOST', {
      problem: `The host ${quoted(host)} is not this machine.`,
      remedy: 'Call localhost, or set KHICHDI_API_KEY to serve under another name.',
      field: 'Host',
    });
  }
  const origin = headerOf(c, 'origin');
  if (origin === undefined || origin === `http://${host}`) return;
  if (allowedOrigins.includes(origin) || allowedOrigins.includes('*')) return;
  throw new KhichdiError('FOREIGN_ORIGIN', {
    problem: `Pages from ${quoted(origin)} may not call this server.`,
    remedy: 'Allow the origin with --cors or KHICHDI_CORS_ORIGINS.',
    field: 'Origin',
  });
}

/** Origins as browsers send them, from a list that a person typed. */
export function parseOrigins(list = ''): string[] {
  return list
    .split(/[\s,]+/)
    .filter((entry) => entry !== '')
    .map((entry) => {
      if (entry === '*') return entry;
      if (/^https?:\/\/[^*]+$/i.test(entry) && URL.canParse(entry)) return new URL(entry).origin;
      throw new KhichdiError('BAD_SETTING', {
        problem: `${quoted(entry)} is not an origin.`,
        remedy: 'Write it as https://app.example.com, or allow all with *.',
        field: 'KHICHDI_CORS_ORIGINS',
        value: entry,
      });
    });
}
