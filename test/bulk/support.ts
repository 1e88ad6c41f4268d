import { randomUUID } from 'node:crypto';
import { type IncomingMessage, request, type ServerResponse } from 'node:http';
import { S3 } from '@aws-sdk/client-s3';
import { SQS } from '@aws-sdk/client-sqs';
import { onTestFinished } from 'vitest';
import { MAX_ATTEMPTS } from '../../functions/bulk/limits.ts';
import { awsEnvironment, type startMoto } from '../support/aws-tools.ts';
import { startFunction } from '../support/lambda.ts';
import { listenOnLoopback } from '../support/loopback.ts';

type Moto = Awaited<ReturnType<typeof startMoto>>;

/** Sees each of the function's requests first. It may wait, and where it answers for itself it gives true. */
type Intercept = (incoming: IncomingMessage, response: ServerResponse) => unknown;

/** A bucket that notifies a queue, wired as the stack wires them, which moto's CloudFormation does not do. */
export async function createBucketAndQueue(moto: Moto) {
  const [s3, sqs] = [new S3(moto.client), new SQS(moto.client)];
  const Bucket = `files-${randomUUID()}`;
  const arnOf = (name: string) => `arn:aws:sqs:${moto.client.region}:123456789012:${name}`;
  const { QueueUrl: deadLetterUrl } = await sqs.createQueue({ QueueName: `${Bucket}-dead` });
  const RedrivePolicy = JSON.stringify({ deadLetterTargetArn: arnOf(`${Bucket}-dead`), maxReceiveCount: MAX_ATTEMPTS });
  const Attributes = { RedrivePolicy, VisibilityTimeout: '5400' };
  const { QueueUrl } = await sqs.createQueue({ QueueName: Bucket, Attributes });
  await s3.createBucket({ Bucket });
  const Filter = { Key: { FilterRules: [{ Name: 'prefix' as const, Value: 'in/' }] } };
  await s3.putBucketNotificationConfiguration({
    Bucket,
    NotificationConfiguration: {
      QueueConfigurations: [{ Events: ['s3:ObjectCreated:*'], QueueArn: arnOf(Bucket), Filter }],
    },
  });

  /** The next message, as the event that Lambda would make of it. */
  async function receive(url = QueueUrl) {
    const { Messages = [] } = await sqs.receiveMessage({ QueueUrl: url, MessageSystemAttributeNames: ['All'] });
    const Records = Messages.map(({ MessageId, ReceiptHandle, Body, Attributes: attributes }) => ({
      messageId: MessageId,
      receiptHandle: ReceiptHandle,
      body: Body,
      attributes,
    }));
    return Records.length > 0 ? { Records } : undefined;
  }
  // S3's test event.
  await receive();

  const bytes = async (Key: string) =>
    Buffer.from(await (await s3.getObject({ Bucket, Key })).Body!.transformToByteArray());
  return {
    s3,
    Bucket,
    QueueUrl,
    receive,
    receiveDeadLetter: () => receive(deadLetterUrl),
    /** Uploads a file, and gives its event. */
    async put(Key: string, Body: string | Buffer) {
      await s3.putObject({ Bucket, Key, Body: Buffer.from(Body) });
      return (await receive())!;
    },
    /** Skips the wait before a message's next delivery. */
    async hurry({ Records: [{ receiptHandle }] }: { Records: { receiptHandle?: string }[] }) {
      await sqs.changeMessageVisibility({ QueueUrl, ReceiptHandle: receiptHandle, VisibilityTimeout: 0 });
    },
    bytes,
    text: async (key: string) => (await bytes(key)).toString(),
    outputs: async () => (await s3.listObjectsV2({ Bucket, Prefix: 'out/' })).Contents?.map(({ Key }) => Key) ?? [],
    unfinished: async () => (await s3.listMultipartUploads({ Bucket })).Uploads ?? [],
  };
}

/** An instance of the built function, whose way to moto leads through `intercept`. It ends with the test. */
export async function startBulk(entry: string, moto: Moto, queueUrl?: string, intercept?: Intercept) {
  async function relay(incoming: IncomingMessage, response: ServerResponse) {
    if ((await intercept?.(incoming, response)) === true) return void incoming.resume();
    const { method, headers, url: path } = incoming;
    const onward = request(moto.url, { method, headers, path }, (answer) => {
      answer.pipe(response.writeHead(answer.statusCode!, { ...answer.headers }));
    });
    incoming.pipe(onward.on('error', () => response.destroy()));
  }
  const proxy = await listenOnLoopback((incoming, response) => void relay(incoming, response));
  const instance = startFunction(entry, { ...awsEnvironment(proxy.origin), KHICHDI_QUEUE_URL: queueUrl });
  onTestFinished(async () => {
    await instance.stop();
    await proxy.close();
  });
  return {
    ...instance,
    /** True if the message is done with, and false if it is to be delivered again. */
    async handle(event: object, timeoutMs = 900_000) {
      return (await instance.invoke(event, timeoutMs)).batchItemFailures.length === 0;
    },
  };
}

/** Runs `action` before the first request that matches, as in `PUT /bucket/key?query`, goes on. */
export function before(pattern: RegExp, action: () => Promise<unknown>): Intercept {
  let done = false;
  return async ({ method, url }) => {
    if (done || !pattern.test(`${method} ${url}`)) return;
    done = true;
    await action();
  };
}
