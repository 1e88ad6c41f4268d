import { expect, test } from 'vitest';
import { TOKEN } from '../support/fake-telegram.ts';
import { STACK, startFakeAws } from './fake-aws.ts';
import { runSetup } from './processes.ts';
import { strictTelegram } from './support.ts';

const WEBHOOK = 'https://gateway.example/telegram';

async function deployed() {
  const [telegram, aws] = await Promise.all([strictTelegram(), startFakeAws()]);
  aws.stacks.set(STACK, { TelegramWebhookUrl: WEBHOOK, TelegramSecret: 'bot' });
  aws.secrets.set('bot', 'a placeholder');
  const setUp = (args: string[] = [], env = {}) => runSetup(args, { ...telegram.env, ...aws.env, ...env });
  return { telegram, aws, setUp };
}

test('stores the token, sets the webhook and the menu, and says what is left; a second run changes nothing', async () => {
  const { telegram, aws, setUp } = await deployed();
  const { output, status } = await setUp();
  expect(status).toBe(0);
  const stored = JSON.parse(aws.secrets.get('bot')!);
  expect(stored).toEqual({ token: TOKEN, username: 'KhichdiBot', webhookSecret: expect.stringMatching(/^[\w-]{43}$/) });
  expect(telegram.webhook).toMatchObject({
    url: WEBHOOK,
    secret_token: stored.webhookSecret,
    allowed_updates: ['message', 'edited_message', 'callback_query', 'inline_query'],
  });
  expect(telegram.payloads('setMyCommands')[0].commands).toHaveLength(8);
  expect(output).toMatch(/@BotFather.*\n.*\/setinline/);
  expect(output).not.toContain(TOKEN);
  expect(output).not.toContain(stored.webhookSecret);

  telegram.me.supports_inline_queries = true;
  expect((await setUp()).output).not.toContain('BotFather');
  expect(JSON.parse(aws.secrets.get('bot')!)).toEqual(stored);
});

test('takes another stack', async () => {
  const { aws, setUp } = await deployed();
  aws.stacks.set('Staging', { TelegramWebhookUrl: WEBHOOK, TelegramSecret: 'staging' });
  aws.secrets.set('staging', 'a placeholder');
  expect((await setUp(['--stack', 'Staging'])).status).toBe(0);
  expect(aws.secrets.get('staging')).toContain(TOKEN);
});

test.each([
  [[], { TELEGRAM_BOT_TOKEN: '' }, /is not set.*BOT_TOKEN_MISSING/],
  [[], { TELEGRAM_BOT_TOKEN: '1:mistyped' }, /BOT_TOKEN_REFUSED/],
  [['--stack', 'Missing'], {}, /Missing does not exist.*cdk deploy.*AWS_REFUSED/],
  [['--stack', 'Other'], {}, /STACK_NOT_READY/],
])('with %j and %j, says why in a line and changes nothing', async (args, env, reason) => {
  const { telegram, aws, setUp } = await deployed();
  aws.stacks.set('Other', { Url: WEBHOOK });
  const { output, status } = await setUp(args, env);
  expect(status).toBe(1);
  expect(output).toMatch(reason);
  expect(output).not.toMatch(/mistyped|^ +at /m);
  expect([aws.secrets.get('bot'), telegram.webhook.url]).toEqual(['a placeholder', '']);
});
