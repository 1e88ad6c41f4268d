import { createHmac, hash } from 'node:crypto';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { text } from 'node:stream/consumers';
import { GetSecretValueCommand, SecretsManagerClient } from '@aws-sdk/client-secrets-manager';
import { afterAll, afterEach, beforeEach, expect, test, vi } from 'vitest';
import { readSecret } from '../../functions/shared/secrets.ts';
import { FAKE_AWS_ENV } from '../support/aws-env.ts';
import { COMMON_FAULTS, listenOnLoopback, sendJson } from '../support/loopback.ts';

/** Signature Version 4, as the service checks it. */
function isSigned({ method, url, headers }: IncomingMessage, body: string) {
  const [, scope, names, given] = /=test\/(.*), SignedHeaders=(.*), Signature=(.*)/.exec(headers.authorization!)!;
  const signed = names.split(';').map((name) => `${name}:${String(headers[name])}\n`);
  const canonical = [method, url, '', signed.join(''), names, hash('sha256', body)].join('\n');
  const toSign = ['AWS4-HMAC-SHA256', headers['x-amz-date'], scope, hash('sha256', canonical)].join('\n');
  let key: Buffer = Buffer.from(`AWS4${FAKE_AWS_ENV.AWS_SECRET_ACCESS_KEY}`);
  for (const part of [...scope.split('/'), toSign]) key = createHmac('sha256', key).update(part).digest();
  return given === key.toString('hex') && scope.endsWith('/ap-south-1/secretsmanager/aws4_request');
}

let calls: object[] = [];
let faults: ((response: ServerResponse) => void)[] = [];
const service = await listenOnLoopback((request, response) => {
  void text(request).then((body) => {
    const { 'x-amz-target': target, 'content-type': type, 'x-amz-security-token': token } = request.headers;
    calls.push({ signed: isSigned(request, body), target, type, token, body });
    (faults.shift() ?? (() => sendJson(response, { SecretString: `version ${calls.length}` })))(response);
  });
});
afterAll(service.close);

beforeEach(({ task }) => {
  const env = { ...FAKE_AWS_ENV, AWS_SESSION_TOKEN: 'session', AWS_ENDPOINT_URL_SECRETS_MANAGER: service.origin };
  for (const [name, value] of Object.entries({ ...env, OUR_SECRET: task.id })) vi.stubEnv(name, value);
  [calls, faults] = [[], []];
});
afterEach(() => {
  vi.useRealTimers().unstubAllEnvs();
});

test("makes the same signed call as AWS's own client", async () => {
  const credentials = { accessKeyId: 'test', secretAccessKey: 'test', sessionToken: 'session' };
  const client = new SecretsManagerClient({ endpoint: service.origin, credentials });
  await client.send(new GetSecretValueCommand({ SecretId: process.env.OUR_SECRET }));
  await readSecret('OUR_SECRET');
  expect(calls[0]).toMatchObject({ signed: true, token: 'session' });
  expect(calls[1]).toEqual(calls[0]);
});

test('keeps a secret for five minutes', async () => {
  vi.useFakeTimers({ toFake: ['Date'] });
  expect([await readSecret('OUR_SECRET'), await readSecret('OUR_SECRET')]).toEqual(['version 1', 'version 1']);
  vi.advanceTimersByTime(300_000);
  expect(await readSecret('OUR_SECRET')).toBe('version 2');
});

test('tries a failed call once more', async () => {
  faults = [COMMON_FAULTS.reset];
  expect(await readSecret('OUR_SECRET')).toBe('version 2');
});

test.each(Object.entries(COMMON_FAULTS))('gives up on a service that is %s', async (_, fault) => {
  faults = [fault, fault];
  await expect(readSecret('OUR_SECRET')).rejects.toMatchObject({ code: 'SECRET_UNAVAILABLE' });
});
