import { hash } from 'node:crypto';
import type { Readable } from 'node:stream';
import {
  DeleteObjectCommand,
  GetObjectCommand,
  HeadObjectCommand,
  S3Client,
  type S3ServiceException,
} from '@aws-sdk/client-s3';
import { Upload as StreamedWrite } from '@aws-sdk/lib-storage';
import type { Upload } from './uploads.ts';

/** An object under `out/`, and the upload that it came from. One that we did not write counts as this file's oldest. */
export interface Written {
  readonly etag?: string;
  readonly uploadTime: number;
  readonly isOfAnotherFile: boolean;
}

export interface Content {
  readonly body: Readable | string;
  readonly contentType: string;
}

const s3 = new S3Client({ requestHandler: { connectionTimeout: 5000, socketTimeout: 60_000 } });

/** S3 takes 10,000 parts at most, so this allows a result of 80 GB. */
const PART_BYTES = 8 * 2 ** 20;
const COMMITS = new Set(['PutObjectCommand', 'CompleteMultipartUploadCommand']);

// Metadata must be ASCII and short, and a key need be neither.
const sourceOf = ({ key }: Upload): string => hash('sha256', key);

/** Turns "not there" and "not that version" into undefined. */
function unlessGone(error: S3ServiceException): undefined {
  if (error.name !== 'NoSuchBucket' && [404, 412].includes(error.$metadata?.httpStatusCode ?? 0)) return undefined;
  throw error;
}

/** An object's bytes, or undefined if it is missing or no longer has `etag`. */
export async function read(
  bucket: string,
  key: string,
  etag?: string,
): Promise<{ body: Readable; size: number } | undefined> {
  const found = await s3.send(new GetObjectCommand({ Bucket: bucket, Key: key, IfMatch: etag })).catch(unlessGone);
  return found && { body: found.Body as Readable, size: found.ContentLength ?? 0 };
}

/** Whether other bytes have since been uploaded to this key. A file that was only deleted still gets its result. */
export async function isReplaced({ bucket, key, etag }: Upload): Promise<boolean> {
  const current = await s3.send(new HeadObjectCommand({ Bucket: bucket, Key: key })).catch(unlessGone);
  return current !== undefined && current.ETag !== etag;
}

export async function inspect(upload: Upload, key: string): Promise<Written | undefined> {
  const found = await s3.send(new HeadObjectCommand({ Bucket: upload.bucket, Key: key })).catch(unlessGone);
  if (found === undefined) return undefined;
  const { source = sourceOf(upload), uploaded = '' } = found.Metadata ?? {};
  return { etag: found.ETag, uploadTime: Date.parse(uploaded) || 0, isOfAnotherFile: source !== sourceOf(upload) };
}

/**
 * Streams to `key`, which shows nothing until the last byte is in. Then `check` is shown what the key holds, and may
 * throw to call the write off. S3 refuses the write if the key changes after that.
 */
export async function write(
  upload: Upload,
  key: string,
  { body, contentType }: Content,
  check: (held: Written | undefined) => Promise<void>,
): Promise<void> {
  // A client of its own, so that the step added here touches no other write.
  const { requestHandler, credentials } = s3.config;
  // Each part's signature has its SHA-256 already, so a CRC would only cost time.
  const client = new S3Client({ requestHandler, credentials, requestChecksumCalculation: 'WHEN_REQUIRED' });
  client.middlewareStack.add(
    (next, { commandName = '' }) =>
      async (call) => {
        if (!COMMITS.has(commandName)) return next(call);
        const held = await inspect(upload, key);
        await check(held);
        return next({ ...call, input: { ...call.input, ...(held ? { IfMatch: held.etag } : { IfNoneMatch: '*' }) } });
      },
    { step: 'initialize' },
  );
  const Metadata = { source: sourceOf(upload), uploaded: new Date(upload.time).toISOString() };
  const params = { Bucket: upload.bucket, Key: key, Body: body, ContentType: contentType, Metadata };
  await new StreamedWrite({ client, params, partSize: PART_BYTES }).done();
}

/** Deletes `key`, unless a later upload wrote it. */
export async function withdraw(upload: Upload, key: string): Promise<void> {
  const held = await inspect(upload, key);
  if (held === undefined || held.isOfAnotherFile || held.uploadTime > upload.time) return;
  await s3.send(new DeleteObjectCommand({ Bucket: upload.bucket, Key: key, IfMatch: held.etag })).catch(unlessGone);
}
