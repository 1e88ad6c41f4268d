import { Queue } from 'aws-cdk-lib/aws-sqs';
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { plain, type Synthesized, secretArn, synthesize } from './support.ts';

const NODE_OPTIONS = '--max-old-space-size=256 --max-semi-space-size=16';

const logging = (part: string) => [`logs:CreateLogStream on <${part}Logs>`, `logs:PutLogEvents on <${part}Logs>`];
const CACHING = ['BatchGetItem', 'BatchWriteItem', 'DeleteItem', 'PutItem', 'UpdateItem'].map(
  (action) => `dynamodb:${action} on <LookupsCache>`,
);
const reading = (arn: string) => `secretsmanager:GetSecretValue on ${arn}`;
const ownSecret = (name: string) => `arn:<Partition>:secretsmanager:<Region>:<AccountId>:secret:${name}-??????`;

describe('with no settings', () => {
  let stack: Synthesized;
  beforeAll(async () => void (stack = await synthesize()));
  afterAll(() => stack.remove());

  test('there are three functions, on Node 24 and ARM, and none is kept warm or reserved', () => {
    const functions = stack.all('Lambda::Function');
    expect(functions.map(({ Handler, MemorySize, Timeout }) => [Handler, MemorySize, Timeout])).toEqual([
      ['dist/api.handler', 512, 29],
      ['dist/telegram.handler', 1024, 29],
      ['dist/bulk.handler', 1769, 900],
    ]);
    for (const lambda of functions) expect(lambda).toMatchObject({ Runtime: 'nodejs24.x', Architectures: ['arm64'] });
    expect(stack.text).not.toMatch(/ProvisionedConcurrency|ReservedConcurrent/);
  });

  test('only secrets and alarms are charged for by the month', () => {
    expect(new Set(stack.text.match(/(?<="Type":"AWS::)\w+/g))).toEqual(
      new Set('ApiGatewayV2 CloudWatch DynamoDB IAM Lambda Logs S3 SNS SQS SSM SecretsManager'.split(' ')),
    );
    expect(stack.one('DynamoDB::Table')).toMatchObject({
      BillingMode: 'PAY_PER_REQUEST',
      KeySchema: [{ AttributeName: 'id', KeyType: 'HASH' }],
      TimeToLiveSpecification: { AttributeName: 'expires', Enabled: true },
    });
  });

  test('the outputs give the addresses, and the command that reads the key', () => {
    expect(stack.outputs).toMatchObject({
      ApiUrl: 'https://<ApiGateway>.execute-api.<Region>.<URLSuffix>/',
      ApiKeyCommand:
        'aws secretsmanager get-secret-value --region <Region> --secret-id Khichdi/api-key --query SecretString --output text',
      TelegramWebhookUrl: 'https://<TelegramGateway>.execute-api.<Region>.<URLSuffix>/telegram',
      TelegramSecret: 'Khichdi/telegram',
      BulkBucket: '<BulkFiles>',
    });
  });

  test('secrets are generated, and the functions are told only their names', () => {
    const secrets = stack.all('SecretsManager::Secret');
    expect(secrets.map(({ Name }) => Name)).toEqual(['Khichdi/api-key', 'Khichdi/telegram']);
    for (const { GenerateSecretString } of secrets) expect(GenerateSecretString.PasswordLength).toBe(40);
    expect(stack.text).not.toMatch(/"SecretString"|resolve:secretsmanager/);
    const KHICHDI_TABLE = { Ref: stack.one('DynamoDB::Table').id };
    expect(stack.variables('Api')).toEqual({ NODE_OPTIONS, KHICHDI_TABLE, KHICHDI_API_KEY_SECRET: 'Khichdi/api-key' });
    expect(stack.variables('Telegram')).toEqual({ KHICHDI_TABLE, KHICHDI_TELEGRAM_SECRET: 'Khichdi/telegram' });
    expect(stack.variables('Bulk')).toEqual({ KHICHDI_QUEUE_URL: { Ref: stack.one('SQS::Queue', 'BulkQueue').id } });
  });

  test('each role may do what its function does, and no more', () => {
    expect(stack.text).not.toContain('ManagedPolicyArns');
    expect(stack.grants('Api')).toEqual([...CACHING, ...logging('Api'), reading(ownSecret('Khichdi/api-key'))]);
    expect(stack.grants('Telegram')).toEqual([
      ...CACHING,
      ...logging('Telegram'),
      reading(ownSecret('Khichdi/telegram')),
    ]);
    expect(stack.grants('Bulk')).toEqual([
      ...logging('Bulk'),
      's3:AbortMultipartUpload on <BulkFiles>/out/*',
      's3:DeleteObject on <BulkFiles>/out/*',
      's3:GetObject on <BulkFiles>/in/*',
      's3:GetObject on <BulkFiles>/out/*',
      's3:ListBucket on <BulkFiles>',
      's3:PutObject on <BulkFiles>/out/*',
      'sqs:ChangeMessageVisibility on <BulkQueue>',
      'sqs:DeleteMessage on <BulkQueue>',
      'sqs:GetQueueAttributes on <BulkQueue>',
      'sqs:ReceiveMessage on <BulkQueue>',
    ]);
  });

  test.each([
    ['Api', '$default', 50],
    ['Telegram', 'POST /telegram', 30],
  ])('%s has a gateway and a throttle of its own', (part, RouteKey, rate) => {
    const ApiId = { Ref: stack.one('ApiGatewayV2::Api', part).id };
    expect(stack.one('ApiGatewayV2::Route', part)).toMatchObject({ ApiId, RouteKey });
    expect(stack.one('ApiGatewayV2::Stage', part)).toMatchObject({
      ApiId,
      StageName: '$default',
      AutoDeploy: true,
      DefaultRouteSettings: { ThrottlingRateLimit: rate, ThrottlingBurstLimit: 2 * rate },
    });
    const { IntegrationUri, PayloadFormatVersion } = stack.one('ApiGatewayV2::Integration', part);
    expect([plain(IntegrationUri), PayloadFormatVersion]).toEqual([`<${part}Function>`, '2.0']);
  });

  test("logs expire, and the gateways' hold nothing that a caller wrote", () => {
    expect(stack.all('Logs::LogGroup').map(({ RetentionInDays }) => RetentionInDays)).toEqual([30, 30, 30, 30, 30]);
    for (const part of ['Api', 'Telegram', 'Bulk']) {
      expect(plain(stack.one('Lambda::Function', part).LoggingConfig.LogGroup)).toBe(`<${part}Logs>`);
    }
    for (const { AccessLogSettings } of stack.all('ApiGatewayV2::Stage')) {
      expect(AccessLogSettings.Format).not.toMatch(/path|query|identity|header/i);
    }
  });

  test('the bucket is private, encrypted and kept, and only unfinished results expire', () => {
    const bucket = stack.one('S3::Bucket');
    expect(Object.values(bucket.PublicAccessBlockConfiguration)).toEqual([true, true, true, true]);
    expect(JSON.stringify(bucket.BucketEncryption)).toContain('AES256');
    expect(bucket).toMatchObject({ DeletionPolicy: 'Retain', UpdateReplacePolicy: 'Retain' });
    expect(stack.one('S3::BucketPolicy').DeletionPolicy).toBe('Retain');
    expect(bucket.LifecycleConfiguration.Rules).toEqual([
      { AbortIncompleteMultipartUpload: { DaysAfterInitiation: 1 }, Status: 'Enabled' },
    ]);
  });

  test('uploads under in/ reach the function one at a time, and failures the dead-letter queue', () => {
    const [bucket, queue] = [stack.one('S3::Bucket'), stack.one('SQS::Queue', 'BulkQueue')];
    const queueArn = { 'Fn::GetAtt': [queue.id, 'Arn'] };
    expect(bucket.NotificationConfiguration.QueueConfigurations).toEqual([
      {
        Event: 's3:ObjectCreated:*',
        Filter: { S3Key: { Rules: [{ Name: 'prefix', Value: 'in/' }] } },
        Queue: queueArn,
      },
    ]);
    const policy = stack.one('SQS::QueuePolicy', 'BulkQueue');
    expect(bucket.DependsOn).toContain(policy.id);
    expect(policy.PolicyDocument.Statement.filter(({ Effect }) => Effect === 'Allow')).toMatchObject([
      { Principal: { Service: 's3.amazonaws.com' }, Condition: { StringEquals: { 'aws:SourceAccount': {} } } },
    ]);
    const mapping = stack.one('Lambda::EventSourceMapping');
    expect(mapping).toMatchObject({
      EventSourceArn: queueArn,
      BatchSize: 1,
      FunctionResponseTypes: ['ReportBatchItemFailures'],
    });
    expect(mapping.ScalingConfig).toBeUndefined();
    expect(queue.VisibilityTimeout).toBe(6 * 900);
    expect(plain(queue.RedrivePolicy.deadLetterTargetArn)).toBe('<BulkDeadLetters>');
  });

  test('the alarms are quiet while idle, and can reach their topic', () => {
    const alarms = stack.all('CloudWatch::Alarm');
    expect(alarms.map(({ MetricName, Dimensions }) => `${MetricName} of ${plain(Dimensions[0].Value)}`)).toEqual([
      '5xx of <ApiGateway>',
      'Dropped of telegram',
      'Errors of <TelegramFunction>',
      'ApproximateNumberOfMessagesVisible of <BulkDeadLetters>',
    ]);
    const AlarmActions = [{ Ref: stack.one('SNS::Topic').id }];
    for (const alarm of alarms) expect(alarm).toMatchObject({ TreatMissingData: 'notBreaching', AlarmActions });
    expect(stack.one('SNS::TopicPolicy').PolicyDocument.Statement).toContainEqual(
      expect.objectContaining({ Effect: 'Allow', Principal: { Service: 'cloudwatch.amazonaws.com' } }),
    );
  });
});

test('each setting reaches the parts that use it, and no others', async () => {
  const [apiKeySecret, serpapiKeySecret, googleKeySecret] = ['api', 'serpapi', 'google'].map(secretArn);
  const stack = await synthesize({
    stackName: 'Staging',
    apiKeySecret,
    serpapiKeySecret,
    googleKeySecret,
    amazonRegion: 'ap-south-1',
    wikipediaContact: 'ops@example.org',
    corsOrigins: ['https://app.example.org/'],
    apiRate: '200',
    botUsers: ['@asha', 101],
    alarmEmail: 'ops@example.org',
    bulkConcurrency: 4,
  });
  onTestFinished(stack.remove);
  const lookups = {
    KHICHDI_TABLE: expect.anything(),
    KHICHDI_WIKIPEDIA_CONTACT: 'ops@example.org',
    KHICHDI_AMAZON_REGION: 'ap-south-1',
    KHICHDI_SERPAPI_KEY_SECRET: serpapiKeySecret,
    KHICHDI_GOOGLE_KEY_SECRET: googleKeySecret,
  };
  expect(stack.variables('Api')).toEqual({
    ...lookups,
    NODE_OPTIONS,
    KHICHDI_API_KEY_SECRET: apiKeySecret,
    KHICHDI_CORS_ORIGINS: 'https://app.example.org',
  });
  expect(stack.variables('Telegram')).toEqual({
    ...lookups,
    KHICHDI_TELEGRAM_SECRET: 'Staging/telegram',
    KHICHDI_BOT_USERS: '@asha,101',
  });
  expect(Object.keys(stack.variables('Bulk'))).toEqual(['KHICHDI_QUEUE_URL']);

  const services = [reading(googleKeySecret), reading(serpapiKeySecret), 'translate:TranslateText on *'];
  expect(stack.grants('Api')).toEqual([...CACHING, ...logging('Api'), reading(apiKeySecret), ...services]);
  expect(stack.grants('Telegram')).toEqual(expect.arrayContaining(services));
  expect(stack.grants('Telegram')).not.toContain(reading(apiKeySecret));
  expect(stack.one('SecretsManager::Secret').Name).toBe('Staging/telegram');
  expect(stack.outputs.ApiKeyCommand).toContain(`--secret-id ${apiKeySecret} `);
  expect(stack.one('ApiGatewayV2::Stage', 'Api').DefaultRouteSettings.ThrottlingRateLimit).toBe(200);
  expect(stack.one('ApiGatewayV2::Stage', 'Telegram').DefaultRouteSettings.ThrottlingRateLimit).toBe(30);
  expect(stack.one('SNS::Subscription')).toMatchObject({ Protocol: 'email', Endpoint: 'ops@example.org' });
  expect(stack.one('Lambda::EventSourceMapping').ScalingConfig).toEqual({ MaximumConcurrency: 4 });
});

test('a public API has no key', async () => {
  const stack = await synthesize({ public: true });
  onTestFinished(stack.remove);
  expect(stack.variables('Api')).toEqual({ NODE_OPTIONS, KHICHDI_TABLE: expect.anything(), KHICHDI_PUBLIC: 'true' });
  expect(stack.all('SecretsManager::Secret', 'Api')).toEqual([]);
  expect(stack.outputs).not.toHaveProperty('ApiKeyCommand');
});

test('cdk-nag is in force', async () => {
  vi.spyOn(console, 'error').mockImplementation(() => {});
  await expect(synthesize({}, (stack) => new Queue(stack, 'Careless'))).rejects.toThrow(/AwsSolutions-SQS4/);
});
