import { ChangeMessageVisibilityCommand, SQSClient } from '@aws-sdk/client-sqs';
import type { Context, SQSBatchResponse, SQSEvent, SQSRecord } from 'aws-lambda';
import { processUpload } from './bulk/process-upload.ts';
import { parseUploads, type Upload } from './bulk/uploads.ts';
import { bundledAnalyzer } from './shared/analyzer.ts';
import { createTelemetry } from './shared/telemetry.ts';

type Clock = Pick<Context, 'getRemainingTimeInMillis'>;

/** Kept back from the function's time, to drop an unfinished result and say why. */
const WIND_UP_MS = 20_000;
const FIRST_RETRY_SECONDS = 15;

const { log, measure } = createTelemetry('bulk');
const sqs = new SQSClient({
  useQueueUrlAsEndpoint: false,
  maxAttempts: 1,
  requestHandler: { connectionTimeout: 2000, socketTimeout: 3000 },
});

async function processAndReport(upload: Upload, messageId: string, clock: Clock): Promise<void> {
  const startedAt = Date.now();
  const signal = AbortSignal.timeout(Math.max(0, clock.getRemainingTimeInMillis() - WIND_UP_MS));
  const result = await processUpload(upload, bundledAnalyzer(), signal);
  const durationMs = Date.now() - startedAt;
  // A key may hold a person's name, so the log has the ETag to find the file by.
  log('file', { messageId, etag: upload.etag, durationMs, ...result });
  measure({
    DurationMs: durationMs,
    RefusedFiles: Number(result.outcome === 'refused'),
    ...(result.outcome === 'done' && { Files: 1, Rows: result.rows, BadRows: result.badRows }),
  });
}

/** Left alone, a message would stay hidden for the queue's own timeout, which is several times the longest run. */
async function retrySoon({ messageId, receiptHandle, attributes }: SQSRecord): Promise<void> {
  try {
    await sqs.send(
      new ChangeMessageVisibilityCommand({
        QueueUrl: process.env.KHICHDI_QUEUE_URL,
        ReceiptHandle: receiptHandle,
        VisibilityTimeout: FIRST_RETRY_SECONDS * 3 ** (Number(attributes.ApproximateReceiveCount) - 1),
      }),
    );
  } catch (error) {
    log("The retry has to wait for the queue's timeout.", { messageId }, error);
  }
}

/** Takes the bucket's events from the queue. A message that it names in its answer is delivered again. */
export async function handler({ Records }: SQSEvent, clock: Clock): Promise<SQSBatchResponse> {
  const batchItemFailures = [];
  for (const record of Records) {
    const { messageId } = record;
    try {
      for (const upload of parseUploads(record.body)) await processAndReport(upload, messageId, clock);
    } catch (error) {
      log('An attempt failed.', { messageId }, error);
      measure({ FailedAttempts: 1 });
      await retrySoon(record);
      batchItemFailures.push({ itemIdentifier: messageId });
    }
  }
  return { batchItemFailures };
}
