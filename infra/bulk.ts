import { Duration, RemovalPolicy, Stack } from 'aws-cdk-lib';
import { PolicyStatement, ServicePrincipal } from 'aws-cdk-lib/aws-iam';
import { BlockPublicAccess, Bucket, BucketEncryption, type CfnBucket } from 'aws-cdk-lib/aws-s3';
import { Queue, QueueEncryption } from 'aws-cdk-lib/aws-sqs';
import { Construct } from 'constructs';
import { INPUT_PREFIX, OUTPUT_PREFIX } from '../functions/bulk/layout.ts';
import { MAX_ATTEMPTS, MEMORY_MB, TIMEOUT_SECONDS } from '../functions/bulk/limits.ts';
import { acknowledge } from './acknowledge.ts';
import { addFunction, allow } from './function.ts';
import type { SharedParts } from './parts.ts';

const QUEUE = { encryption: QueueEncryption.SQS_MANAGED, enforceSSL: true, retentionPeriod: Duration.days(14) };
const QUEUE_ACTIONS = ['ReceiveMessage', 'DeleteMessage', 'ChangeMessageVisibility', 'GetQueueAttributes'];

/** A bucket whose uploads go through a queue to a function, one file to each instance. */
export class Bulk extends Construct {
  readonly bucket: Bucket;
  readonly deadLetters: Queue;

  constructor(scope: Construct, id: string, { settings, own, alarms }: SharedParts) {
    super(scope, id);
    this.deadLetters = new Queue(this, 'DeadLetters', QUEUE);
    const queue = new Queue(this, 'Queue', {
      ...QUEUE,
      // Lambda's guide asks for six times the timeout, which leaves room for throttled invocations.
      visibilityTimeout: Duration.seconds(6 * TIMEOUT_SECONDS),
      deadLetterQueue: { queue: this.deadLetters, maxReceiveCount: MAX_ATTEMPTS },
    });
    this.bucket = addBucket(this);
    sendUploads(this.bucket, queue);

    const lambda = addFunction(this, {
      name: 'bulk',
      description: "Runs Khichdi's jobs on files in the bucket",
      memoryMb: MEMORY_MB,
      timeoutSeconds: TIMEOUT_SECONDS,
      own,
      environment: { KHICHDI_QUEUE_URL: queue.queueUrl },
    });
    const [inputs, outputs] = [INPUT_PREFIX, OUTPUT_PREFIX].map((prefix) => this.bucket.arnForObjects(`${prefix}*`));
    allow(lambda, ['s3:GetObject'], inputs, outputs);
    allow(lambda, ['s3:PutObject', 's3:AbortMultipartUpload', 's3:DeleteObject'], outputs);
    // Without this, S3 answers 403 for a key that is only missing.
    allow(lambda, ['s3:ListBucket'], this.bucket.bucketArn);
    acknowledge(lambda.role ?? lambda, 'IAM5', 'Users name the files, so access is by folder: read in/, write out/.');
    allow(
      lambda,
      QUEUE_ACTIONS.map((action) => `sqs:${action}`),
      queue.queueArn,
    );
    lambda.addEventSourceMapping('Uploads', {
      eventSourceArn: queue.queueArn,
      batchSize: 1,
      reportBatchItemFailures: true,
      maxConcurrency: settings.bulkConcurrency,
    });

    alarms.add(
      'BulkDeadLetters',
      this.deadLetters.metricApproximateNumberOfMessagesVisible(),
      1,
      `A file failed ${MAX_ATTEMPTS} times. See the bulk function's log, then redrive the dead-letter queue.`,
    );
  }
}

function addBucket(scope: Construct): Bucket {
  const bucket = new Bucket(scope, 'Files', {
    blockPublicAccess: BlockPublicAccess.BLOCK_ALL,
    encryption: BucketEncryption.S3_MANAGED,
    enforceSSL: true,
    removalPolicy: RemovalPolicy.RETAIN,
    // The parts of a result whose function died are invisible, but are paid for.
    lifecycleRules: [{ abortIncompleteMultipartUploadAfter: Duration.days(1) }],
  });
  bucket.policy?.applyRemovalPolicy(RemovalPolicy.RETAIN);
  acknowledge(bucket, 'S1', "Access logs need a second bucket, and would keep the names of users' files in it.");
  return bucket;
}

/** `addEventNotification` would do this through one more Lambda, allowed to change every bucket's notifications. */
function sendUploads(bucket: Bucket, queue: Queue): void {
  const { policyDependable } = queue.addToResourcePolicy(
    new PolicyStatement({
      principals: [new ServicePrincipal('s3.amazonaws.com')],
      actions: ['sqs:SendMessage'],
      resources: [queue.queueArn],
      // The bucket cannot be named here: S3 tries the queue while it creates the bucket.
      conditions: { StringEquals: { 'aws:SourceAccount': Stack.of(bucket).account } },
    }),
  );
  const resource = bucket.node.defaultChild as CfnBucket;
  const filter = { s3Key: { rules: [{ name: 'prefix', value: INPUT_PREFIX }] } };
  resource.notificationConfiguration = {
    queueConfigurations: [{ event: 's3:ObjectCreated:*', queue: queue.queueArn, filter }],
  };
  if (policyDependable) resource.node.addDependency(policyDependable);
}
