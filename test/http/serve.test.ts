import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { LIMITS } from '../../functions/http/limits.ts';
import { khichdi, scratchFolder } from '../support/command.ts';
import { startFakeWikipedia } from '../support/fake-wikipedia.ts';
import { refusal, someCount } from './app.ts';
import { rawPost, startServe } from './support.ts';

async function serve(args: string[] = [], env = {}) {
  const server = await startServe(args, env);
  onTestFinished(async () => {
    await server.stop();
  });
  return { ...server, annotate: `${server.url}/v1/annotate` };
}

test('answers on 127.0.0.1 with no key, and only to this machine', async () => {
  const { url, annotate } = await serve();
  expect(url).toMatch(/^http:\/\/127\.0\.0\.1:/);
  expect((await rawPost(annotate, 'kya haal hai')).json.language).toBe('hi');
  expect(await (await fetch(url)).text()).toContain('<h1>Khichdi</h1>');
  expect(await rawPost(annotate, 'a', { host: 'other.example' })).toMatchObject(refusal(403, 'FOREIGN_HOST', 'Host'));
  const fromPage = await rawPost(annotate, 'a', { origin: 'https://other.example' });
  expect(fromPage).toMatchObject(refusal(403, 'FOREIGN_ORIGIN', 'Origin'));
  expect(await rawPost(annotate, 'a', { host: 'no host' })).toMatchObject(refusal(400, 'INVALID_URL', null));
});

test('joins a letter that is split between chunks, and limits a body of unstated length', async () => {
  const { annotate } = await serve();
  const bytes = Buffer.from('नमस्ते ji');
  expect((await rawPost(annotate, [bytes.subarray(0, 4), bytes.subarray(4)])).json.text).toBe('नमस्ते ji');
  const tooMuch = [Buffer.alloc(LIMITS.bodyBytes, 'a'), Buffer.from('a')];
  expect(await rawPost(annotate, tooMuch)).toMatchObject(refusal(413, 'BODY_TOO_LARGE', 'body'));
});

test('takes a key, origins and own names', async () => {
  const names = join(scratchFolder(), 'names.csv');
  writeFileSync(names, 'chai point,organization\n');
  const origin = 'https://app.example';
  const { annotate } = await serve(['--names', names, '--cors', origin], { KHICHDI_API_KEY: 'right-key' });
  expect(await rawPost(annotate, 'a')).toMatchObject(refusal(401, 'KEY_MISSING', 'Authorization'));
  const headers = { 'x-api-key': 'right-key', host: 'proxy.example', origin };
  expect(await rawPost(annotate, 'chai point pe milte hain', headers)).toMatchObject({
    headers: { 'access-control-allow-origin': origin },
    json: { entities: [{ text: 'chai point', type: 'organization' }] },
  });
});

test('logs each request with its id and cache counts, and nothing that the caller sent', async () => {
  const wikipedia = await startFakeWikipedia();
  onTestFinished(wikipedia.close);
  const env = { ...wikipedia.env, KHICHDI_CACHE_FOLDER: scratchFolder(), KHICHDI_API_KEY: 'right-key' };
  const { url, annotate, stop } = await serve([], env);
  const headers = { 'x-api-key': 'right-key' };
  const first = await rawPost(`${annotate}?link`, 'kal main Mumbai ja raha hoon', headers);
  await rawPost(`${annotate}?link`, 'kal main Mumbai ja raha hoon', headers);
  await rawPost(`${annotate}?Mumbai=1`, 'a', headers);
  await rawPost(`${url}/Mumbai`, 'a', headers);

  const { stdout, stderr } = await stop();
  expect(stdout + stderr).not.toMatch(/mumbai|raha|right-key/i);
  const lines = stdout.trim().split('\n');
  expect(lines.map((line) => JSON.parse(line))).toMatchObject([
    {
      requestId: first.headers['x-request-id'],
      route: '/v1/annotate',
      status: 200,
      cacheHits: 0,
      cacheMisses: someCount,
    },
    { outside: 'wikipedia', cacheHits: someCount, lookupFailures: 0, durationMs: expect.any(Number) },
    { status: 400, code: 'UNKNOWN_FIELD' },
    { route: 'other', status: 404 },
  ]);
});

test('outlives a caller who hangs up, and finishes a request that is under way when it is stopped', async () => {
  const { annotate, stop } = await serve();
  const start = async () => {
    const sent = request(annotate, { method: 'POST', headers: { expect: '100-continue' } });
    await once(sent, 'continue');
    sent.write('kya haal');
    return sent;
  };
  (await start()).on('error', () => {}).destroy();
  const underWay = await start();
  const stopped = stop();
  await sleep(100);
  const [response] = await once(underWay.end(' hai'), 'response');
  expect(JSON.parse(await text(response)).text).toBe('kya haal hai');
  expect((await stopped).status).toBe(0);
});

test('says why it cannot start', async () => {
  const { url } = await serve();
  for (const [args, reason] of [
    [['--port', new URL(url).port], 'another program has that port'],
    [['--port', '70000'], 'from 0 to 65535'],
    [['--port', '0', '--host', '0.0.0.0'], 'KHICHDI_API_KEY'],
    [['--port', '0', '--cors', 'app.example'], 'is not an origin'],
  ] as const) {
    const { status, stderr } = await khichdi(['serve', ...args]);
    expect(status).not.toBe(0);
    expect(stderr).toContain(reason);
  }
});
