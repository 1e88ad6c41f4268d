import { copyFileSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { ScanCommand } from '@aws-sdk/client-dynamodb';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { createAnalyzer } from '../../models/index.ts';
import { JOBS } from '../../models/jobs.ts';
import { gatewayEvent, startFakeSecrets } from '../http/support.ts';
import { scratchFolder } from '../support/command.ts';
import { startDynalite } from '../support/dynalite.ts';
import { startFakeWikipedia } from '../support/fake-wikipedia.ts';
import { buildBundle, startFunction } from '../support/lambda.ts';
import { type Synthesized, synthesize } from './support.ts';

const KEY = 'the-generated-key';
const NAMES = [
  { name: 'Zorblat Foods', type: 'organization' },
  { name: 'Sachin Tendulkar', type: 'person' },
] as const;
const analyzer = createAnalyzer({ names: NAMES });

let stack: Synthesized;
let dynalite: Awaited<ReturnType<typeof startDynalite>>;
let wikipedia: Awaited<ReturnType<typeof startFakeWikipedia>>;
let secrets: Awaited<ReturnType<typeof startFakeSecrets>>;
let own: string;

beforeAll(async () => {
  own = await mkdtemp(join(tmpdir(), 'khichdi-own-'));
  writeFileSync(
    join(own, 'names.csv'),
    `name,type\r\n${NAMES.map(({ name, type }) => `${name},${type}\r\n`).join('')}`,
  );
  copyFileSync(new URL('../../models/weights/pages.bin', import.meta.url), join(own, 'pages.bin'));
  dynalite = await startDynalite();
  wikipedia = await startFakeWikipedia();
  secrets = await startFakeSecrets({ 'Khichdi/api-key': KEY, 'Khichdi/telegram': 'TheGeneratedPlaceholder' });
  stack = await synthesize({ ...wikipedia.settings, weights: own, names: join(own, 'names.csv') });
});

afterAll(async () => {
  stack.remove();
  await Promise.all([secrets.close(), dynalite.close(), wikipedia.close(), rm(own, { recursive: true })]);
});

/** A new instance of a synthesized function, with the variables that the template gives it. */
function deployed(part: string) {
  const file = stack.one('Lambda::Function', part).Handler.replace('.handler', '.mjs');
  const env = { ...stack.variables(part), ...dynalite.env, ...secrets.env };
  const instance = startFunction(join(stack.bundle(part), file), env);
  onTestFinished(instance.stop);
  return instance;
}

async function post(instance, path: string, fields: object, { key = KEY, base64 = false } = {}) {
  const headers = { 'content-type': 'application/json', 'x-api-key': key };
  const reply = await instance.invoke(gatewayEvent('POST', path, { body: JSON.stringify(fields), headers, base64 }));
  return {
    status: reply.statusCode,
    json: JSON.parse(Buffer.from(reply.body, reply.isBase64Encoded ? 'base64' : 'utf8').toString()),
  };
}

test('every route answers as the library does, from plain and base64 events, within 512 MB', async () => {
  const api = deployed('Api');
  for (const text of ['kal Delhi me kaun aaya tha?', 'मैं कल office जाऊँगा, நன்றி 🙏']) {
    for (const job of JOBS) {
      for (const base64 of [false, true]) {
        expect(await post(api, `/v1/${job}`, { text }, { base64 })).toEqual({ status: 200, json: analyzer[job](text) });
      }
    }
  }
  for (const language of analyzer.languages().filter((code) => code !== 'en')) {
    expect((await post(api, '/v1/translate', { text: 'namaste amma', language })).status).toBe(200);
  }
  for (const path of ['/', '/health', '/openapi.json']) {
    expect((await api.invoke(gatewayEvent('GET', path))).statusCode).toBe(200);
  }
  expect(api.usage().peakMb).toBeLessThan(512);
});

test('the API asks for the key that the stack generated', async () => {
  const reply = await post(deployed('Api'), '/v1/annotate', { text: 'kya haal hai' }, { key: 'another' });
  expect(reply).toMatchObject({ status: 401, json: { error: { code: 'KEY_WRONG' } } });
});

test("one instance's look-up is in the table for the next", async () => {
  const request = { text: 'Sachin Tendulkar ne century maari', link: true };
  const first = await post(deployed('Api'), '/v1/annotate', request);
  expect(first.json.entities[0].link.title).toBe('Sachin Tendulkar');
  const { Count } = await dynalite.client.send(new ScanCommand({ TableName: dynalite.settings.table }));
  expect(Count).toBeGreaterThan(0);
  const asked = wikipedia.requests.length;
  expect(await post(deployed('Api'), '/v1/annotate', request)).toEqual(first);
  expect(wikipedia.requests).toHaveLength(asked);
});

test("the operator's names and weights are in every bundle, and the rest of their folder is not", async () => {
  const { json } = await post(deployed('Api'), '/v1/annotate', { text: 'zorblat foods ka order kab aayega' });
  expect(json.entities).toContainEqual(expect.objectContaining({ text: 'zorblat foods', type: 'organization' }));
  for (const part of ['Api', 'Telegram', 'Bulk']) {
    const files = readdirSync(join(stack.bundle(part), 'own'), { recursive: true, encoding: 'utf8' });
    expect(new Set(files)).toEqual(new Set(['names.json', 'weights', join('weights', 'pages.bin')]));
  }
});

test('without a token the webhook refuses everyone, even with the placeholder as the secret', async () => {
  const telegram = deployed('Telegram');
  for (const headers of [{}, { 'x-telegram-bot-api-secret-token': 'TheGeneratedPlaceholder' }]) {
    const event = gatewayEvent('POST', '/telegram', { body: '{"update_id":1}', headers });
    expect(await telegram.invoke(event)).toEqual({ statusCode: 403 });
  }
});

test("the bulk function takes S3's test event", async () => {
  const Records = [{ messageId: '1', body: '{"Service":"Amazon S3","Event":"s3:TestEvent"}' }];
  expect(await deployed('Bulk').invoke({ Records })).toEqual({ batchItemFailures: [] });
});

test('the bundle that other tests build is the one that the stack deploys', () => {
  const bundle = buildBundle('bulk');
  onTestFinished(bundle.remove);
  expect(readFileSync(bundle.entry, 'utf8')).toBe(readFileSync(join(stack.bundle('Bulk'), 'dist/bulk.mjs'), 'utf8'));
});

test('missing or damaged weights and names stop the deploy', async () => {
  const folder = scratchFolder();
  await expect(synthesize({ weights: join(folder, 'none') })).rejects.toMatchObject({ code: 'WEIGHTS_NOT_FOUND' });
  mkdirSync(join(folder, 'cut'));
  writeFileSync(join(folder, 'cut/pages.bin'), readFileSync(join(own, 'pages.bin')).subarray(0, 100));
  await expect(synthesize({ weights: join(folder, 'cut') })).rejects.toMatchObject({ code: 'WEIGHTS_DAMAGED' });
  await expect(synthesize({ names: join(folder, 'none.csv') })).rejects.toThrow(
    /^The names file cannot be read.*none\.csv/,
  );
  writeFileSync(join(folder, 'names.csv'), 'Zorblat,planet\n');
  await expect(synthesize({ names: join(folder, 'names.csv') })).rejects.toMatchObject({ code: 'BAD_NAMES_FILE' });
});
