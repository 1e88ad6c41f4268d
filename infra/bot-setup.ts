import { randomBytes } from 'node:crypto';
import { CloudFormationClient, DescribeStacksCommand } from '@aws-sdk/client-cloudformation';
import { GetSecretValueCommand, PutSecretValueCommand, SecretsManagerClient } from '@aws-sdk/client-secrets-manager';
import { Command } from 'commander';
import { Client } from '../bot/client.ts';
import { leftForBotFather, registerMenu, SETUP_MS, UPDATE_TYPES } from '../bot/profile.ts';
import { botSettings, type Credentials, parseCredentials, readToken } from '../bot/settings.ts';
import cdk from '../cdk.json' with { type: 'json' };
import { KhichdiError } from '../models/errors.ts';
import { readSettings } from '../store/settings.ts';
import { readStackSettings } from './settings.ts';

interface Options {
  readonly stack: string;
  readonly region?: string;
  readonly profile?: string;
}

function awsFailure(doing: string): (cause: Error) => never {
  return (cause) => {
    throw new KhichdiError('AWS_REFUSED', {
      problem: `Cannot ${doing}: ${cause.message.replace(/\.$/, '')}.`,
      remedy: 'Run `npx cdk deploy` first, and use the same account and region here (--profile, --region, --stack).',
      cause,
    });
  };
}

async function readOutputs({ stack, region, profile }: Options): Promise<{ url: string; secretId: string }> {
  const { Stacks } = await new CloudFormationClient({ region, profile })
    .send(new DescribeStacksCommand({ StackName: stack }))
    .catch(awsFailure(`read the stack ${stack}`));
  const [url, secretId] = ['TelegramWebhookUrl', 'TelegramSecret'].map(
    (key) => Stacks?.[0]?.Outputs?.find(({ OutputKey }) => OutputKey === key)?.OutputValue,
  );
  if (url && secretId) return { url, secretId };
  throw new KhichdiError('STACK_NOT_READY', {
    problem: `The stack ${stack} lacks the outputs TelegramWebhookUrl and TelegramSecret.`,
    remedy: 'Let `npx cdk deploy` finish, or name the right stack with --stack.',
    field: 'stack',
    value: stack,
  });
}

/** Stores the token, and gives the webhook's secret. */
async function storeToken(secrets: SecretsManagerClient, id: string, token: string, username: string): Promise<string> {
  const stored = await secrets.send(new GetSecretValueCommand({ SecretId: id }));
  const before = parseCredentials(stored.SecretString ?? '');
  // Running functions keep the old value for a few minutes, so the secret changes only with the token.
  const webhookSecret = before?.token === token ? before.webhookSecret : randomBytes(32).toString('base64url');
  const SecretString = JSON.stringify({ token, webhookSecret, username } satisfies Credentials);
  await secrets.send(new PutSecretValueCommand({ SecretId: id, SecretString }));
  return webhookSecret;
}

async function setUp(options: Options): Promise<void> {
  const token = readToken(process.env);
  const { telegramUrl } = readSettings(botSettings, process.env);
  const { url, secretId } = await readOutputs(options);
  const client = new Client({ token, telegramUrl, deadline: Date.now() + SETUP_MS });
  // First, so that a mistyped token never replaces one that works.
  const me = await client.getMe();

  const secrets = new SecretsManagerClient({ region: options.region, profile: options.profile });
  const webhookSecret = await storeToken(secrets, secretId, token, me.username).catch(awsFailure('store the token'));
  console.log(`Stored the token of @${me.username} in Secrets Manager.`);
  await client.setWebhook(url, { secret_token: webhookSecret, allowed_updates: UPDATE_TYPES });
  console.log(`Set the webhook to ${url}`);
  await registerMenu(client);
  console.log('Registered the command menu.');
  console.log([`The bot answers at https://t.me/${me.username}`, ...leftForBotFather(me)].join('\n'));
}

const program = new Command('npm run bot:setup --')
  .description('Connect a Telegram bot to the deployed stack. TELEGRAM_BOT_TOKEN holds the token from @BotFather.')
  .option('--stack <name>', 'the CloudFormation stack', readStackSettings(cdk.context).stackName)
  .option('--region <region>', "the stack's region, in place of the profile's")
  .option('--profile <name>', 'the AWS profile')
  .action(setUp);

await program.parseAsync().catch((error: unknown) => {
  if (!(error instanceof KhichdiError)) throw error;
  program.error(`${error.message} [${error.code}]`);
});
