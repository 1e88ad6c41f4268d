import { spawn } from 'node:child_process';
import { EventEmitter, once } from 'node:events';
import { text } from 'node:stream/consumers';
import { SecretsManager } from '@aws-sdk/client-secrets-manager';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { type FunctionName, handlerName } from '../../functions/bundle.ts';
import { createAnalyzer } from '../../models/index.ts';
import { JOBS } from '../../models/jobs.ts';
import { createBucketAndQueue } from '../bulk/support.ts';
import { gatewayEvent } from '../http/support.ts';
import { awsTool, startMoto } from '../support/aws-tools.ts';
import { startDynalite } from '../support/dynalite.ts';
import { BOT, startFakeTelegram, TOKEN } from '../support/fake-telegram.ts';
import { buildBundle } from '../support/lambda.ts';
import { listenOnLoopback } from '../support/loopback.ts';

const MESSAGE = 'kal Delhi me kaun आया था?';

let moto: Awaited<ReturnType<typeof startMoto>>;
beforeAll(async () => void (moto = await startMoto()));
afterAll(() => moto.stop());

const storeSecret = (Name: string, SecretString: string) =>
  new SecretsManager(moto.client).createSecret({ Name, SecretString });

/** Runs a bundle under Lambda's own runtime client on Node 24, with the Runtime API on loopback. */
async function startRuntime(name: FunctionName, env: object) {
  const bundle = buildBundle(name);
  const calls = new EventEmitter();
  let nextPoll = once(calls, 'poll');
  const runtimeApi = await listenOnLoopback((request, response) => {
    if (request.url?.endsWith('/next')) return void calls.emit('poll', response);
    void text(request).then((body) => {
      if (request.url?.endsWith('/response')) calls.emit('result', JSON.parse(body));
      else calls.emit('error', new Error(body));
      response.writeHead(202).end('{}');
    });
  });
  const client = awsTool('runtime-client/node_modules/aws-lambda-ric/index.mjs');
  const child = spawn(awsTool('node/bin/node'), [client], {
    cwd: bundle.folder,
    stdio: 'ignore',
    env: {
      ...moto.env,
      ...env,
      AWS_LAMBDA_RUNTIME_API: new URL(runtimeApi.origin).host,
      LAMBDA_TASK_ROOT: bundle.folder,
      _HANDLER: handlerName(name),
      AWS_LAMBDA_FUNCTION_NAME: name,
      AWS_LAMBDA_FUNCTION_VERSION: '$LATEST',
      AWS_LAMBDA_FUNCTION_MEMORY_SIZE: '512',
      AWS_LAMBDA_LOG_GROUP_NAME: name,
      AWS_LAMBDA_LOG_STREAM_NAME: name,
    },
  });
  const ended = once(child, 'close');
  onTestFinished(async () => {
    child.kill('SIGKILL');
    await ended;
    await runtimeApi.close();
    bundle.remove();
  });
  return async (event: object, timeoutMs = 29_000) => {
    const [poll] = await nextPoll;
    nextPoll = once(calls, 'poll');
    poll.writeHead(200, {
      'content-type': 'application/json',
      'lambda-runtime-aws-request-id': 'request-1',
      'lambda-runtime-deadline-ms': Date.now() + timeoutMs,
      'lambda-runtime-invoked-function-arn': `arn:aws:lambda:ap-south-1:123456789012:function:${name}`,
    });
    poll.end(JSON.stringify(event));
    return (await once(calls, 'result'))[0];
  };
}

test('the API answers every job', async () => {
  await storeSecret('Khichdi/api-key', 'the-key');
  const invoke = await startRuntime('api', { KHICHDI_API_KEY_SECRET: 'Khichdi/api-key' });
  const analyzer = createAnalyzer();
  for (const job of JOBS) {
    const headers = { authorization: 'Bearer the-key', 'content-type': 'text/plain' };
    const reply = await invoke(gatewayEvent('POST', `/v1/${job}`, { body: MESSAGE, headers, base64: true }));
    expect([reply.statusCode, JSON.parse(reply.body)]).toEqual([200, analyzer[job](MESSAGE)]);
  }
  expect((await invoke(gatewayEvent('POST', '/v1/annotate', { body: MESSAGE }))).statusCode).toBe(401);
  expect((await invoke(gatewayEvent('GET', '/'))).body).toMatch(/^<!doctype html>/i);
});

test('the webhook answers a message', async () => {
  const [telegram, dynalite] = await Promise.all([startFakeTelegram(), startDynalite()]);
  onTestFinished(() => telegram.close());
  onTestFinished(() => dynalite.close());
  await storeSecret(
    'Khichdi/telegram',
    JSON.stringify({ token: TOKEN, webhookSecret: 'hush', username: BOT.username }),
  );
  const invoke = await startRuntime('telegram', {
    ...dynalite.env,
    KHICHDI_TELEGRAM_SECRET: 'Khichdi/telegram',
    KHICHDI_TELEGRAM_URL: telegram.url,
  });
  const headers = { 'x-telegram-bot-api-secret-token': 'hush' };
  const event = gatewayEvent('POST', '/telegram', {
    body: JSON.stringify(telegram.message({ text: MESSAGE })),
    headers,
  });
  expect(await invoke(event)).toEqual({ statusCode: 200 });
  expect(telegram.calls).toMatchObject([{ method: 'sendMessage' }]);
});

test('the bulk function annotates a file', async () => {
  const bucket = await createBucketAndQueue(moto);
  const invoke = await startRuntime('bulk', { KHICHDI_QUEUE_URL: bucket.QueueUrl });
  expect(await invoke(await bucket.put('in/annotate/चैट 1.txt', MESSAGE), 900_000)).toEqual({ batchItemFailures: [] });
  expect(JSON.parse(await bucket.text('out/annotate/चैट 1.txt.jsonl'))).toEqual(createAnalyzer().annotate(MESSAGE));
});
