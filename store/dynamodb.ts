import {
  type AttributeValue,
  BatchGetItemCommand,
  BatchWriteItemCommand,
  ConditionalCheckFailedException,
  DeleteItemCommand,
  DynamoDBClient,
  PutItemCommand,
  UpdateItemCommand,
  type WriteRequest,
} from '@aws-sdk/client-dynamodb';
import pLimit from 'p-limit';
import pRetry from 'p-retry';
import { KhichdiError } from '../models/errors.ts';
import { inBatches } from './batches.ts';
import { type Entry, expiring, hashKey, type Store, type Stored, unlessExpired } from './store.ts';
import { TABLE_SCHEMA } from './table.ts';

export interface DynamoStoreOptions {
  readonly table: string;
  /** In place of the region's own endpoint. */
  readonly dynamodbUrl?: string;
}

type Item = Record<string, AttributeValue>;

const GETS_A_BATCH = 100;
const WRITES_A_BATCH = 25;
const BATCHES_AT_ONCE = 4;
// DynamoDB's limit is 400 KB for the whole item.
const MAX_VALUE_BYTES = 399_000;
const TIMEOUT_MS = 2500;
const BACKOFF = { retries: 6, minTimeout: 15, randomize: true };

const { partitionKey, timeToLive } = TABLE_SCHEMA;

/** Work that DynamoDB left for another try. The SDK retries other faults itself. */
class Unfinished extends Error {}

function untilFinished<T>(attempt: () => Promise<T>): Promise<T> {
  return pRetry(attempt, { ...BACKOFF, shouldRetry: (error) => error instanceof Unfinished });
}

const keyOf = (key: string): Item => ({ [partitionKey]: { S: hashKey(key) } });
const numeric = (value: number): AttributeValue => ({ N: String(value) });
const inTime = (): { abortSignal: AbortSignal } => ({ abortSignal: AbortSignal.timeout(TIMEOUT_MS) });

function toItem(key: string, { value, expiresAt }: Stored): Item {
  const json = JSON.stringify(value);
  const bytes = Buffer.byteLength(json);
  if (bytes > MAX_VALUE_BYTES) {
    throw new KhichdiError('VALUE_TOO_LARGE', {
      problem: `A value of ${bytes} bytes cannot be stored, as the limit is ${MAX_VALUE_BYTES}.`,
      remedy: 'Store it in parts.',
      value: bytes,
    });
  }
  return {
    ...keyOf(key),
    content: typeof value === 'number' ? numeric(value) : { S: json },
    // Time-to-live is in whole seconds, and deletes up to days late: `expiresAt` is what reads and conditions check.
    expiresAt: numeric(expiresAt),
    [timeToLive]: numeric(Math.ceil(expiresAt / 1000)),
  };
}

function fromItem({ content, expiresAt }: Item): Stored {
  return { value: JSON.parse(content.S ?? content.N ?? 'null'), expiresAt: Number(expiresAt.N) };
}

function unlessConditionFailed(error: unknown): undefined {
  if (error instanceof ConditionalCheckFailedException) return undefined;
  throw error;
}

/** A store that any number of machines share. The AWS SDK finds the region and credentials in its usual places. */
export function createDynamoStore({ table, dynamodbUrl }: DynamoStoreOptions): Store {
  const client = new DynamoDBClient({ endpoint: dynamodbUrl });

  async function getBatch(keys: readonly string[]): Promise<Item[]> {
    const items: Item[] = [];
    let Keys = keys.map(keyOf);
    await untilFinished(async () => {
      const command = new BatchGetItemCommand({ RequestItems: { [table]: { Keys, ConsistentRead: true } } });
      const reply = await client.send(command, inTime());
      items.push(...(reply.Responses?.[table] ?? []));
      Keys = reply.UnprocessedKeys?.[table]?.Keys ?? [];
      if (Keys.length > 0) throw new Unfinished('DynamoDB left keys unread.');
    });
    return items;
  }

  function writeBatch(entries: readonly Entry[]): Promise<void> {
    let requests = entries.map(
      ({ key, value, ttlMs }): WriteRequest => ({ PutRequest: { Item: toItem(key, expiring(value, ttlMs)) } }),
    );
    return untilFinished(async () => {
      const reply = await client.send(new BatchWriteItemCommand({ RequestItems: { [table]: requests } }), inTime());
      requests = reply.UnprocessedItems?.[table] ?? [];
      if (requests.length > 0) throw new Unfinished('DynamoDB left items unwritten.');
    });
  }

  async function putIfEmpty(key: string, stored: Stored): Promise<boolean> {
    const command = new PutItemCommand({
      TableName: table,
      Item: toItem(key, stored),
      ConditionExpression: 'attribute_not_exists(expiresAt) OR expiresAt <= :now',
      ExpressionAttributeValues: { ':now': numeric(Date.now()) },
    });
    return (await client.send(command, inTime()).catch(unlessConditionFailed)) !== undefined;
  }

  async function addIfLive(key: string, amount: number): Promise<Item | undefined> {
    const command = new UpdateItemCommand({
      TableName: table,
      Key: keyOf(key),
      UpdateExpression: 'ADD content :amount',
      ConditionExpression: 'expiresAt > :now',
      ExpressionAttributeValues: { ':amount': numeric(amount), ':now': numeric(Date.now()) },
      ReturnValues: 'ALL_NEW',
    });
    return (await client.send(command, inTime()).catch(unlessConditionFailed))?.Attributes;
  }

  return {
    async get(keys) {
      const items = await pLimit(BATCHES_AT_ONCE).map(inBatches([...new Set(keys)], GETS_A_BATCH), getBatch);
      const byHash = new Map(items.flat().map((item) => [item[partitionKey].S, fromItem(item)]));
      return keys.map((key) => unlessExpired(byHash.get(hashKey(key))));
    },
    async set(entries) {
      const lastOfEachKey = [...new Map(entries.map((entry) => [entry.key, entry])).values()];
      await pLimit(BATCHES_AT_ONCE).map(inBatches(lastOfEachKey, WRITES_A_BATCH), writeBatch);
    },
    acquire: (key, ttlMs) => putIfEmpty(key, expiring(true, ttlMs)),
    async release(key) {
      await client.send(new DeleteItemCommand({ TableName: table, Key: keyOf(key) }), inTime());
    },
    increment: (key, windowMs, amount = 1) =>
      untilFinished(async () => {
        const item = await addIfLive(key, amount);
        if (item !== undefined) return fromItem(item) as Stored<number>;
        const counter = expiring(amount, windowMs);
        if (await putIfEmpty(key, counter)) return counter;
        throw new Unfinished('Another caller started the counter first.');
      }),
  };
}
