import { afterAll, expect, onTestFinished, test, vi } from 'vitest';
import { FAKE_AWS_ENV } from '../support/aws-env.ts';
import { scratchFolder } from '../support/command.ts';
import { startFakeTranslation } from '../support/fake-translation.ts';
import { startFakeWikipedia } from '../support/fake-wikipedia.ts';
import { buildBundle, startFunction } from '../support/lambda.ts';
import { someCount } from './app.ts';
import { gatewayEvent, startFakeSecrets } from './support.ts';

const bundle = buildBundle('api', { names: [{ name: 'chai point', type: 'organization' }] });
afterAll(bundle.remove);

async function deploy(secrets: Record<string, string>, env = {}) {
  const manager = await startFakeSecrets(secrets);
  const instance = startFunction(bundle.entry, {
    ...FAKE_AWS_ENV,
    ...manager.env,
    KHICHDI_API_KEY_SECRET: 'api-key',
    KHICHDI_CACHE_FOLDER: scratchFolder(),
    ...env,
  });
  onTestFinished(async () => {
    await instance.stop();
    await manager.close();
  });
  async function post(path: string, body: string, key = 'right-key') {
    const event = gatewayEvent('POST', path, { body, base64: true, headers: { 'x-api-key': key } });
    const reply = await instance.invoke(event);
    return { status: reply.statusCode, ...JSON.parse(reply.body) };
  }
  const get = async (path: string) => (await instance.invoke(gatewayEvent('GET', path))).body;
  return { output: instance.output, invoke: instance.invoke, manager, post, get };
}

test("answers with the key, which it reads once, and with the operator's names", async () => {
  const { post, get, manager } = await deploy({ 'api-key': 'right-key\n' });
  expect(await post('/v1/annotate', 'मैं chai point pe hoon')).toMatchObject({ entities: [{ text: 'chai point' }] });
  expect(await post('/v1/annotate', 'a', 'wrong-key')).toMatchObject({ status: 401 });
  expect(manager.reads).toEqual(['api-key']);
  expect(await get('/')).toContain('<h1>Khichdi</h1>');
  expect(JSON.parse(await get('/openapi.json')).security).toContainEqual({ bearer: [] });
});

test.each([
  ['missing', {}, {}],
  ['blank', { 'api-key': ' ' }, {}],
  ['not named', { 'api-key': 'right-key' }, { KHICHDI_API_KEY_SECRET: '' }],
])('refuses requests while the secret is %s', async (_, secrets, env) => {
  const { post } = await deploy(secrets, env);
  expect(await post('/v1/annotate', 'a')).toMatchObject({ status: 503, error: { code: 'SECRET_UNAVAILABLE' } });
});

test.each([{}, { 'api-key': ' ' }])('recovers as soon as the secret is mended (%j)', async (secrets) => {
  const { post, manager } = await deploy({ ...secrets } as Record<string, string>);
  expect((await post('/v1/annotate', 'a')).status).toBe(503);
  manager.secrets['api-key'] = 'right-key';
  expect((await post('/v1/annotate', 'a')).status).toBe(200);
});

test('needs no key when it is public', async () => {
  const { post, manager } = await deploy({}, { KHICHDI_PUBLIC: 'true' });
  expect((await post('/v1/annotate', 'a', '')).status).toBe(200);
  expect(manager.reads).toEqual([]);
});

test('answers HEAD, and adds CORS headers for an allowed origin', async () => {
  const origin = 'https://app.example.org';
  const plain = await deploy({}, { KHICHDI_PUBLIC: 'true' });
  expect(await plain.invoke(gatewayEvent('HEAD', '/'))).toMatchObject({ statusCode: 200, body: '' });

  const { invoke } = await deploy({}, { KHICHDI_PUBLIC: 'true', KHICHDI_CORS_ORIGINS: origin });
  const headers = { 'access-control-allow-origin': origin };
  const preflight = gatewayEvent('OPTIONS', '/v1/annotate', { headers: { origin } });
  expect(await invoke(preflight)).toMatchObject({ statusCode: 204, headers });
  const reply = await invoke(gatewayEvent('POST', '/v1/annotate', { body: 'नमस्ते', headers: { origin } }));
  expect(reply).toMatchObject({ statusCode: 200, headers, body: expect.stringContaining('नमस्ते') });
});

test("reads Google's key from its secret, and logs and measures without text, names or keys", async () => {
  const [wikipedia, translation] = await Promise.all([startFakeWikipedia(), startFakeTranslation()]);
  onTestFinished(async () => {
    await Promise.all([wikipedia.close(), translation.close()]);
  });
  const { googleKey, googleUrl } = translation.settings;
  const { post, output } = await deploy(
    { 'api-key': 'right-key', google: googleKey },
    { ...wikipedia.env, KHICHDI_GOOGLE_URL: googleUrl, KHICHDI_GOOGLE_KEY_SECRET: 'google' },
  );
  const text = 'kal main Mumbai ja raha hoon';
  await post('/v1/annotate?link', text);
  await post('/v1/annotate?link', text);
  expect((await post('/v1/translate?via=google', text)).method).toBe('google');
  translation.fault = 'refused';
  await post('/v1/translate?via=google', text);

  await vi.waitFor(() => expect(output()).toContain('"LookupFailures":1'));
  expect(output()).not.toMatch(new RegExp(`mumbai|raha|right-key|${googleKey}`, 'i'));
  const lines = (output().match(/^\{.*/gm) ?? []).map((line) => JSON.parse(line));
  expect(lines.filter(({ level }) => level)).toMatchObject([
    { requestId: 'gateway-request-1', coldStart: true, cacheMisses: someCount },
    { coldStart: false, cacheHits: someCount },
    { outside: 'google', lookupFailures: 0 },
    { outside: 'google', lookupFailures: 1 },
  ]);
  expect(lines.find(({ CacheHits }) => CacheHits)).toMatchObject({
    _aws: { CloudWatchMetrics: [{ Namespace: 'Khichdi', Dimensions: [['service']] }] },
    service: 'api',
    Requests: 1,
  });
});
