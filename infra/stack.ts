import { type App, CfnOutput, Stack, Validations } from 'aws-cdk-lib';
import { AwsSolutionsChecks } from 'cdk-nag';
import { readOwnNames } from '../files/own-names.ts';
import { KhichdiError } from '../models/errors.ts';
import { openWeights } from '../models/weights-source.ts';
import { Alarms } from './alarms.ts';
import { Api } from './api.ts';
import { Bulk } from './bulk.ts';
import type { OwnModels } from './function.ts';
import { Lookups } from './lookups.ts';
import { readStackSettings, type Settings } from './settings.ts';
import { Telegram } from './telegram.ts';

/** Adds the whole stack to an app, as the app's context sets it up. */
export async function addKhichdi(app: App): Promise<Stack> {
  const settings = readStackSettings(app.node.getAllContext());
  const own = await readOwnModels(settings);
  Validations.of(app).addPlugins(new AwsSolutionsChecks(app));
  const stack = new Stack(app, settings.stackName, { description: 'Khichdi: HTTP API, Telegram bot and bulk files' });

  const alarms = new Alarms(stack, 'Alarms', settings.alarmEmail);
  const parts = { settings, own, alarms, lookups: new Lookups(stack, 'Lookups', settings) };
  const api = new Api(stack, 'Api', parts);
  const telegram = new Telegram(stack, 'Telegram', parts);
  const bulk = new Bulk(stack, 'Bulk', parts);

  const outputs = {
    ApiUrl: api.url,
    ApiKeyCommand:
      api.key &&
      `aws secretsmanager get-secret-value --region ${stack.region} --secret-id ${api.key.id} --query SecretString --output text`,
    TelegramWebhookUrl: telegram.url,
    TelegramSecret: telegram.secret.id,
    BulkBucket: bulk.bucket.bucketName,
    BulkDeadLetterQueue: bulk.deadLetters.queueArn,
    AlarmTopic: alarms.topic.topicArn,
  };
  for (const [name, value] of Object.entries(outputs)) {
    if (value !== undefined) new CfnOutput(stack, name, { value });
  }
  return stack;
}

/** Loads every model once, so that a damaged file stops the deploy and not each request after it. */
async function readOwnModels({ weights, names }: Settings): Promise<OwnModels> {
  const source = openWeights(weights);
  for (const model of Object.keys(source.versions())) source.load(model);
  return { weights, names: names === undefined ? undefined : await readOwnNames(names).catch(explainUnreadable) };
}

function explainUnreadable(cause: NodeJS.ErrnoException): never {
  if (cause.syscall === undefined) throw cause;
  throw new KhichdiError('BAD_NAMES_FILE', {
    problem: `The names file cannot be read (${cause.message}).`,
    remedy: "Give its path from the project's root.",
    field: 'names',
    cause,
  });
}
