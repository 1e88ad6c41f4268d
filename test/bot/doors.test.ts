import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { openStore } from '../../store/index.ts';
import { scratchFolder } from '../support/command.ts';
import { startDynalite } from '../support/dynalite.ts';
import { BOT, type FakeTelegram, type Json, TOKEN } from '../support/fake-telegram.ts';
import { startFakeTranslation } from '../support/fake-translation.ts';
import { startFakeWikipedia } from '../support/fake-wikipedia.ts';
import { buildBundle, startFunction } from '../support/lambda.ts';
import { STACK, startFakeAws } from './fake-aws.ts';
import { runSetup, startPolling } from './processes.ts';
import { GROUP, RAVI, strictTelegram } from './support.ts';

// These run the built command and the built bundle, with the shipped models, so they assert only what is beyond doubt.

const until = <T>(check: () => T) => vi.waitFor(check, { timeout: 30_000, interval: 10 });

async function startServices() {
  const [telegram, wikipedia, translation] = await Promise.all([
    strictTelegram(),
    startFakeWikipedia(),
    startFakeTranslation(() => 'What is the news?'),
  ]);
  onTestFinished(wikipedia.close);
  onTestFinished(translation.close);
  return { telegram, wikipedia, env: { ...telegram.env, ...wikipedia.env, ...translation.env } };
}

type Services = Awaited<ReturnType<typeof startServices>>;

/** One user's whole visit. `deliver` gets an update to the bot. */
async function converse({ telegram, wikipedia }: Services, deliver: (update: Json) => unknown) {
  async function answerTo(update: Json) {
    const before = telegram.sent.length;
    await deliver(update);
    await until(() => expect(telegram.sent).toHaveLength(before + 1));
    return telegram.sent[before];
  }
  const say = (text: string, fields = {}) => answerTo(telegram.message({ text, ...fields }));

  const callsBefore = telegram.calls.length;
  const reply = await say('Virat Kohli ne kal Delhi me bahut accha khela, what a zebra');
  const methods = telegram.calls.slice(callsBefore).map(({ method }) => method);
  expect(methods.filter((method) => method !== 'getUpdates')).toEqual(['sendMessage']);
  expect(reply.text).toMatch(/^Languages: Hindi .*English.*Virat Kohli \(person\).*In its own script: .*बहुत/s);

  expect((await answerTo(telegram.tap(reply, 'Word by word'))).text).toMatch(/bahut – Hindi, \d+%/);
  const gloss = await answerTo(telegram.tap(reply, 'English meaning'));
  expect(gloss.text).toMatch(/^In English: .*very/);
  expect((await answerTo(telegram.tap(gloss, 'Amazon Translate'))).text).toBe('Amazon Translate: What is the news?');

  expect(wikipedia.requests).toEqual([]);
  const names = await answerTo(telegram.tap(reply, 'Wikipedia'));
  expect(names.entities.map(({ url }: Json) => url)).toContain('https://en.wikipedia.org/wiki/Virat_Kohli');
  const requests = wikipedia.requests.length;
  expect((await answerTo(telegram.tap(reply, 'Wikipedia'))).text).toBe(names.text);
  expect(wikipedia.requests).toHaveLength(requests);
  expect((await say('/who Mumbai')).text).toMatch(/^Mumbai\n.+/);

  expect((await say('Taj Mahal kahan hai?')).text).toContain('Asks for: a place');
  expect((await say('/script tamil vanakkam')).text).toBe('வணக்கம்');
  expect((await answerTo(telegram.edit(reply.reply_to_message.message_id, { text: 'मुझे नहीं पता' }))).text).toContain(
    'Hindi',
  );

  const topic = { chat: GROUP, from: RAVI, is_topic_message: true, message_thread_id: 900 };
  const chatter = telegram.message({ text: 'aap kaise ho', ...topic });
  await deliver(chatter);
  const inGroup = await say(`/script@${BOT.username}`, { ...topic, replyTo: chatter.message.message_id });
  expect(inGroup).toMatchObject({ text: 'आप कैसे हो', message_thread_id: 900 });

  await deliver(telegram.type('kya haal hai'));
  const { results } = await until(() => telegram.payloads('answerInlineQuery')[0] ?? expect.fail());
  expect(results[0].title).toBe('क्या हाल है');
  expect(results.length).toBeGreaterThan(1);

  const document = telegram.upload('comments.csv', 'id,said\r\n1,mujhe nahi pata\r\n');
  const file = await answerTo(telegram.message({ document, caption: 'Said' }));
  expect(file.document.bytes.toString()).toContain('1,mujhe nahi pata,hi');

  telegram.fail('sendMessage', 'html');
  telegram.fail('sendMessage', { status: 400, description: 'Bad Request: zebra' });
  expect((await say('zebra kahan hai')).text).toMatch(/^Sorry/);
}

function expectDiscretion(output: string) {
  expect(output).toContain('TELEGRAM_REFUSED');
  expect(output).not.toContain(TOKEN.split(':')[1]);
  expect(output).not.toMatch(/zebra|Kohli|Mumbai/i);
}

describe('khichdi bot', () => {
  async function launch({ telegram, env }: Services, args: string[] = [], folder = scratchFolder()) {
    const polls = telegram.payloads('getUpdates').length;
    const bot = startPolling(args, { ...env, KHICHDI_CACHE_FOLDER: folder });
    await until(() => expect(telegram.payloads('getUpdates').length, bot.output()).toBeGreaterThan(polls));
    return bot;
  }

  const texts = (telegram: FakeTelegram) => telegram.sent.map(({ reply_to_message: source }) => source.text);

  test('holds a conversation, logs none of it, and stops cleanly', async () => {
    const services = await startServices();
    const bot = await launch(services);
    await converse(services, (update) => services.telegram.enqueue(update));
    const { status, output } = await bot.stop('SIGINT');
    expect(status).toBe(0);
    expect(output).toMatch(/t\.me\/KhichdiBot.*\/setinline/s);
    expectDiscretion(output);
    expect(services.telegram.queue).toEqual([]);
  });

  test('tries a postponed message again, in its chat’s order, while other chats go on', async () => {
    const services = await startServices();
    const { telegram } = services;
    await launch(services);
    telegram.fail('sendMessage', { status: 429, retryAfter: 60 });
    telegram.enqueue(telegram.message({ text: '/help' }), telegram.message({ text: '/privacy' }));
    await until(() => expect(telegram.payloads('sendMessage')).toHaveLength(1));
    telegram.enqueue(telegram.message({ text: '/start', from: RAVI }));
    await until(() => expect(telegram.sent).toHaveLength(3));
    expect(texts(telegram).filter((text) => text !== '/start')).toEqual(['/help', '/privacy']);
  });

  test('leaves a webhook alone unless told to take over, and ends when another program takes over', async () => {
    const services = await startServices();
    const { telegram, env } = services;
    const url = `https://gateway.example/${TOKEN}`;
    telegram.webhook = { url };
    const refusal = await startPolling([], env).ended;
    expect(refusal).toEqual({
      status: 1,
      output: expect.stringMatching(/^khichdi: .*gateway\.example, .*--take-over.*\n$/),
    });
    expect(telegram.webhook.url).toBe(url);

    const bot = await launch(services, ['--take-over']);
    expect(telegram.webhook.url).toBe('');
    telegram.fail('getUpdates', { status: 409 });
    telegram.enqueue(telegram.message({ text: '/help' }));
    expect(await bot.ended).toEqual({ status: 1, output: expect.stringContaining('BOT_IN_USE') });
  });

  test.each([
    [{ TELEGRAM_BOT_TOKEN: '' }, 'BOT_TOKEN_MISSING'],
    [{ TELEGRAM_BOT_TOKEN: '1:mistyped' }, 'BOT_TOKEN_REFUSED'],
    [{ KHICHDI_BOT_MESSAGES_A_MINUTE: 'many' }, 'KHICHDI_BOT_MESSAGES_A_MINUTE must be a whole number'],
  ])('with %j, says why it cannot start', async (change, reason) => {
    const { env } = await startServices();
    expect(await startPolling([], { ...env, ...change }).ended).toEqual({
      status: 1,
      output: expect.stringContaining(reason),
    });
  });
});

describe('the webhook bundle', () => {
  let bundle: ReturnType<typeof buildBundle>;
  beforeAll(() => void (bundle = buildBundle('telegram')));
  afterAll(() => bundle.remove());

  /** A stack as `cdk deploy` leaves it. */
  async function deploy() {
    const [services, aws, table] = await Promise.all([startServices(), startFakeAws(), startDynalite()]);
    onTestFinished(() => table.close());
    aws.stacks.set(STACK, { TelegramWebhookUrl: 'https://gateway.example/telegram', TelegramSecret: 'bot' });
    aws.secrets.set('bot', 'guess');
    const env = { ...services.env, ...aws.env, ...table.env, KHICHDI_TELEGRAM_SECRET: 'bot' };

    function startInstance(change = {}) {
      const instance = startFunction(bundle.entry, { ...env, TELEGRAM_BOT_TOKEN: undefined, ...change });
      onTestFinished(() => instance.stop());
      async function post(update: Json, secret = services.telegram.webhook.secret_token) {
        const body = Buffer.from(JSON.stringify(update)).toString('base64');
        const headers = { 'x-telegram-bot-api-secret-token': secret };
        return (await instance.invoke({ headers, body, isBase64Encoded: true })).statusCode;
      }
      return { ...instance, post };
    }

    const setUp = async () => expect(await runSetup([], env)).toMatchObject({ status: 0 });
    return { ...services, table, startInstance, setUp };
  }

  test('holds the same conversation after bot:setup, across two instances', async () => {
    const stack = await deploy();
    await stack.setUp();
    const instances = [stack.startInstance(), stack.startInstance()];
    await converse(stack, async (update) => {
      instances.reverse();
      expect(await instances[0].post(update)).toBe(200);
      expect(await instances[1].post(update)).toBe(200);
    });
    expect(stack.telegram.payloads('getMe')).toHaveLength(1);
    expectDiscretion(instances.map(({ output }) => output()).join(''));
  });

  test('refuses all until it has a secret, and then all who lack it', async () => {
    const { telegram, startInstance, setUp } = await deploy();
    const update = telegram.message({ text: '/help' });
    for (const secretName of [undefined, 'missing', 'bot']) {
      const { post } = startInstance({ KHICHDI_TELEGRAM_SECRET: secretName });
      expect([await post(update), await post(update, ''), await post(update, 'guess')]).toEqual([403, 403, 403]);
    }
    await setUp();
    const { post } = startInstance();
    expect([await post(update, ''), await post(update, 'guess')]).toEqual([403, 403]);
    expect(telegram.sent).toEqual([]);
    expect([await post('no update'), await post(update)]).toEqual([200, 200]);
    expect(telegram.sent).toHaveLength(1);
  });

  test('answers an update whose instance died, once its lease is over', async () => {
    const { telegram, table, startInstance, setUp } = await deploy();
    await setUp();
    const [doomed, next] = [startInstance(), startInstance()];
    const update = telegram.message({ text: '/help' });
    telegram.fail('sendMessage', 'hang');
    const death = expect(doomed.post(update)).rejects.toThrow('died');
    await until(() => expect(telegram.payloads('sendMessage')).toHaveLength(1));
    await Promise.all([doomed.stop(), death]);
    expect(await next.post(update)).toBe(503);
    // In place of waiting half a minute.
    await openStore(table.settings).release(`bot:${BOT.id}:update:${update.update_id}`);
    expect(await next.post(update)).toBe(200);
    expect(telegram.sent).toHaveLength(1);
  });
});
