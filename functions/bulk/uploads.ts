import type { S3Event } from 'aws-lambda';
import { isInput } from './layout.ts';

/** One upload of a file. The same key may be uploaded again, and its events may come in any order. */
export interface Upload {
  readonly bucket: string;
  readonly key: string;
  readonly etag: string;
  /** In milliseconds since the epoch. */
  readonly time: number;
}

/** The files to work on in the body of a queue message. The test event that S3 sends to a new queue has none. */
export function parseUploads(body: string): Upload[] {
  const { Records = [] }: Partial<S3Event> = JSON.parse(body);
  return Records.filter(({ eventName }) => eventName.startsWith('ObjectCreated'))
    .map(({ eventTime, s3: { bucket, object } }) => ({
      bucket: bucket.name,
      // Keys come encoded as a form is: a space is a plus, and a plus is %2B.
      key: decodeURIComponent(object.key.replaceAll('+', ' ')),
      etag: `"${object.eTag}"`,
      time: Date.parse(eventTime),
    }))
    .filter(({ key }) => isInput(key));
}
