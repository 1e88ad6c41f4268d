import { describe, expect, test, vi } from 'vitest';
import { parseOrigins } from '../../functions/http/access.ts';
import { analyzer, refusal, testApp } from './app.ts';

const HELLO = { text: 'kya haal hai' };

describe('with a key', () => {
  const access = { key: () => 'right-key' };
  const { post, send } = testApp({ access });

  test.each([
    { authorization: 'Bearer right-key' },
    { authorization: 'bearer right-key' },
    { 'x-api-key': 'right-key' },
  ])('accepts %j', async (headers) => expect((await post('/v1/annotate', HELLO, headers)).status).toBe(200));

  test.each([
    [{}, 'KEY_MISSING'],
    [{ 'x-api-key': '' }, 'KEY_MISSING'],
    [{ authorization: 'Basic right-key' }, 'KEY_MISSING'],
    [{ authorization: 'Bearer right-ke' }, 'KEY_WRONG'],
    [{ 'x-api-key': 'right-key2' }, 'KEY_WRONG'],
  ])('refuses %j before it looks at the body', async (headers, code) => {
    const annotate = vi.fn(analyzer.annotate);
    const guarded = testApp({ access, analyzer: { ...analyzer, annotate } });
    for (const body of [HELLO, ['not a request']]) {
      const reply = await guarded.post('/v1/annotate', body, headers);
      expect(reply).toMatchObject(refusal(401, code, 'Authorization'));
      expect(reply.headers.get('www-authenticate')).toBe('Bearer');
    }
    expect(annotate).not.toHaveBeenCalled();
  });

  test.each(['/', '/health', '/openapi.json'])('%s needs none', async (path) => {
    expect((await send(path)).status).toBe(200);
  });
});

describe('on this machine', () => {
  const { post } = testApp({ access: 'this-machine', origins: ['https://app.example'] });

  test.each([
    { host: 'localhost:8080' },
    { host: '[::1]:8080' },
    { host: '127.0.0.1:8080', origin: 'http://127.0.0.1:8080' },
    { host: 'localhost:8080', origin: 'https://app.example' },
  ])('accepts %j', async (headers) => expect((await post('/v1/annotate', HELLO, headers)).status).toBe(200));

  test.each(['other.example:8080', 'localhost.other.example', '127.0.0.1.other.example'])(
    'refuses the host %s',
    async (host) => {
      const reply = await post('/v1/annotate', HELLO, { host, origin: `http://${host}` });
      expect(reply).toMatchObject(refusal(403, 'FOREIGN_HOST', 'Host'));
    },
  );

  test.each(['https://other.example', 'null', 'http://localhost:3000'])('refuses the origin %s', async (origin) => {
    const reply = await post('/v1/annotate', HELLO, { host: 'localhost:8080', origin });
    expect(reply).toMatchObject(refusal(403, 'FOREIGN_ORIGIN', 'Origin'));
  });
});

describe('CORS', () => {
  const origin = 'https://app.example';
  const preflight = { method: 'OPTIONS', headers: { origin, 'access-control-request-method': 'POST' } };
  const allowed = ({ headers }: { headers: Headers }) => headers.get('access-control-allow-origin');

  test('is off by default', async () => {
    const { send, post } = testApp();
    expect(allowed(await send('/v1/annotate', preflight))).toBeNull();
    expect(allowed(await post('/v1/annotate', HELLO, { origin }))).toBeNull();
  });

  test('lets a listed origin ask without a key, and read a refusal', async () => {
    const { send, post } = testApp({ origins: [origin], access: { key: () => 'right-key' } });
    const asked = await send('/v1/annotate', preflight);
    expect([asked.status, allowed(asked)]).toEqual([204, origin]);
    const refused = await post('/v1/annotate', HELLO, { origin });
    expect([refused.status, allowed(refused)]).toEqual([401, origin]);
    expect(await post('/v2', HELLO, { origin })).toMatchObject(refusal(404, 'NOT_FOUND', null));
    expect(allowed(await post('/v1/annotate', HELLO, { origin: 'https://other.example' }))).toBeNull();
  });

  test('takes origins as people type them, and refuses what no browser would send', () => {
    expect(parseOrigins('https://App.example/, http://localhost:3000')).toEqual([origin, 'http://localhost:3000']);
    expect(() => parseOrigins('app.example')).toThrow('"app.example" is not an origin');
    expect(() => parseOrigins('https://*.example')).toThrow('is not an origin');
  });
});
