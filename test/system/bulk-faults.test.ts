import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { afterAll, beforeAll, beforeEach, describe, expect, onTestFinished, test } from 'vitest';
import { MAX_ATTEMPTS } from '../../functions/bulk/limits.ts';
import { before, createBucketAndQueue, startBulk } from '../bulk/support.ts';
import { startMoto } from '../support/aws-tools.ts';
import { buildBundle } from '../support/lambda.ts';

const [INPUT, RESULT] = ['in/annotate/a.txt', 'out/annotate/a.txt.jsonl'];
const LONG_ROWS = 40_000;
/** Its result takes several parts. */
const LONG = 'purana message, kal phir milte hain\n'.repeat(LONG_ROWS);
const UNREADABLE = Buffer.from('PK\x03\x04 and the rest of a workbook');

let moto: Awaited<ReturnType<typeof startMoto>>;
let bundle: ReturnType<typeof buildBundle>;
let bucket: Awaited<ReturnType<typeof createBucketAndQueue>>;

beforeAll(async () => {
  moto = await startMoto();
  bundle = buildBundle('bulk');
});
afterAll(async () => {
  bundle.remove();
  await moto.stop();
});
beforeEach(async () => void (bucket = await createBucketAndQueue(moto)));

const instance = (intercept?) => startBulk(bundle.entry, moto, bucket.QueueUrl, intercept);
const handle = async (event) => expect(await (await instance()).handle(event)).toBe(true);
const upload = async (body: string | Buffer) => handle(await bucket.put(INPUT, body));

async function expectOnlyResult(message: string) {
  expect(await bucket.outputs()).toEqual([RESULT]);
  expect(JSON.parse(await bucket.text(RESULT)).text).toBe(message);
  expect(await bucket.unfinished()).toEqual([]);
}

describe('events that repeat or come out of order', () => {
  test('the same event twice gives the same result', async () => {
    const event = await bucket.put(INPUT, 'ek baar');
    await handle(event);
    await handle(event);
    await expectOnlyResult('ek baar');
  });

  test.each([
    ['good', 'purana'],
    ['unreadable', UNREADABLE],
  ])('the late event of an older, %s upload does nothing', async (_, body) => {
    const older = await bucket.put(INPUT, body);
    await upload('naya');
    await handle(older);
    await expectOnlyResult('naya');
  });

  test('a file deleted before its turn leaves nothing', async () => {
    const event = await bucket.put(INPUT, 'purana');
    await bucket.s3.deleteObject({ Bucket: bucket.Bucket, Key: INPUT });
    await handle(event);
    expect(await bucket.outputs()).toEqual([]);
  });

  test('an older upload that is overtaken halfway is dropped, even if the newer file is then deleted', async () => {
    const slow = await instance(
      before(/^PUT .*partNumber/, async () => {
        await upload('naya');
        await bucket.s3.deleteObject({ Bucket: bucket.Bucket, Key: INPUT });
      }),
    );
    expect(await slow.handle(await bucket.put(INPUT, LONG))).toBe(true);
    await expectOnlyResult('naya');
  });

  test.each([
    ['a first result', false],
    ['a replacement', true],
  ])('S3 refuses %s that is overtaken at the last moment', async (_, hasResult) => {
    if (hasResult) await upload('sabse purana');
    const slow = await instance(before(/^PUT .*\/out\//, () => upload('naya')));
    const event = await bucket.put(INPUT, 'purana');
    expect(await slow.handle(event)).toBe(false);
    expect(await slow.handle(event)).toBe(true);
    await expectOnlyResult('naya');
  });

  test('an error file that is overtaken at the last moment is taken back', async () => {
    const slow = await instance(before(/^PUT .*error\.txt/, () => upload('naya')));
    expect(await slow.handle(await bucket.put(INPUT, UNREADABLE))).toBe(true);
    await expectOnlyResult('naya');
  });

  test("an older success leaves a newer upload's error file", async () => {
    const slow = await instance(before(/^HEAD .*error\.txt/, () => upload(UNREADABLE)));
    expect(await slow.handle(await bucket.put(INPUT, 'purana'))).toBe(true);
    expect(await bucket.outputs()).toContain(`out/annotate/a.txt.error.txt`);
  });
});

describe('passing faults', () => {
  test('a function that dies halfway shows no result, and the next delivery finishes it', async () => {
    const dying = await instance(before(/^PUT .*partNumber=2/, () => dying.stop()));
    const event = await bucket.put(INPUT, LONG);
    await expect(dying.handle(event)).rejects.toThrow('The function died');
    expect(await bucket.outputs()).toEqual([]);
    expect(await bucket.unfinished()).toHaveLength(1);
    await handle(event);
    expect((await bucket.text(RESULT)).trimEnd().split('\n')).toHaveLength(LONG_ROWS);
  });

  test('a download that breaks off is tried again, and never taken for a short file', async () => {
    const broken = await instance(({ method, url }, response) => {
      if (method !== 'GET' || !url.includes(INPUT)) return false;
      response
        .writeHead(200, { 'content-length': LONG.length })
        .write(LONG.slice(0, 100_000), () => response.destroy());
      return true;
    });
    expect(await broken.handle(await bucket.put(INPUT, LONG))).toBe(false);
    expect(await bucket.outputs()).toEqual([]);
  });

  test('a part that S3 will not take leaves nothing behind', async () => {
    const refused = await instance(
      ({ url }, response) => url.includes('partNumber=2') && !!response.writeHead(500).end(),
    );
    expect(await refused.handle(await bucket.put(INPUT, LONG))).toBe(false);
    expect([await bucket.outputs(), await bucket.unfinished()]).toEqual([[], []]);
  });

  test('a fault that lasts is retried ever later, and ends in the dead-letter queue', async () => {
    const waits: number[] = [];
    const failing = await instance(async (incoming, response) => {
      if (incoming.headers['x-amz-target'] === undefined) return !!response.writeHead(503).end();
      const { QueueUrl, VisibilityTimeout } = JSON.parse(await text(incoming));
      if (QueueUrl === bucket.QueueUrl) waits.push(VisibilityTimeout);
      return !!response.end('{}');
    });
    let event = await bucket.put(INPUT, 'kya haal hai');
    for (let attempt = 1; attempt <= MAX_ATTEMPTS; attempt++) {
      expect(await failing.handle(event)).toBe(false);
      await bucket.hurry(event);
      event = (await bucket.receive())!;
    }
    expect(event).toBeUndefined();
    expect(waits).toEqual([15, 45, 135, 405, 1215]);
    expect(await bucket.outputs()).toEqual([]);
    await handle(await bucket.receiveDeadLetter());
    await expectOnlyResult('kya haal hai');
  });

  test("a bundle's missing model is not blamed on the file", async () => {
    const damaged = buildBundle('bulk');
    onTestFinished(damaged.remove);
    rmSync(join(damaged.folder, 'models/weights'), { recursive: true });
    const bulk = await startBulk(damaged.entry, moto, bucket.QueueUrl);
    expect(await bulk.handle(await bucket.put(INPUT, 'kya haal hai'))).toBe(false);
    expect(await bucket.outputs()).toEqual([]);
  });
});
