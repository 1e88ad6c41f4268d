import { inspect } from 'node:util';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { LEASE_MS, MAX_TRIES } from '../../bot/delivery.ts';
import { botSettings } from '../../bot/settings.ts';
import { createMemoryStore } from '../../store/memory.ts';
import { type Fault, TOKEN } from '../support/fake-telegram.ts';
import { GROUP, RAVI, startBot } from './support.ts';

afterEach(() => void vi.useRealTimers());

const skipAhead = (ms: number) => vi.setSystemTime(Date.now() + ms);
// Leaves a call one try: the bot keeps three seconds back, and wants one more to try again.
const ONE_TRY_MS = 3900;

describe('an update', () => {
  test('is answered once, however often and however close together it comes', async () => {
    const { handle, telegram } = await startBot();
    const update = telegram.message({ text: 'kya hai' });
    expect(await Promise.all([handle(update), handle(update)])).toEqual(['handled', 'postponed']);
    expect(await handle(update)).toBe('repeat');
    expect(telegram.sent).toHaveLength(1);
  });

  test('that kills its process every time is given up', async () => {
    const { handle, telegram, linker } = await startBot();
    linker.lookUp.mockReturnValue(new Promise(() => {}));
    const update = telegram.message({ text: '/who Modi' });
    for (let tries = 1; tries <= MAX_TRIES; tries++) {
      void handle(update);
      await vi.waitFor(() => expect(linker.lookUp).toHaveBeenCalledTimes(tries), { interval: 1 });
      expect(await handle(update)).toBe('postponed');
      skipAhead(LEASE_MS);
    }
    expect(await handle(update)).toBe('dropped');
    expect(await handle(update)).toBe('repeat');
  });

  test('waits out a 429', async () => {
    const { handle, telegram } = await startBot();
    telegram.fail('sendMessage', { status: 429, retryAfter: 1 });
    const startedAt = Date.now();
    expect(await handle(telegram.message({ text: 'kya' }))).toBe('handled');
    expect(Date.now() - startedAt).toBeGreaterThanOrEqual(1000);
    expect(telegram.sent).toHaveLength(1);
  });

  test('is postponed by a 429 that outlasts the webhook, with no second call', async () => {
    const { handle, telegram } = await startBot();
    telegram.fail('sendMessage', { status: 429, retryAfter: 40 });
    const update = telegram.message({ text: 'kya' });
    expect(await handle(update)).toBe('postponed');
    expect(telegram.calls).toHaveLength(1);
    expect(await handle(update)).toBe('handled');
  });

  test.each<Fault>([{ status: 502 }, 'reset', 'html', 'hang'])(
    'outlives %j, and its log gives nothing away',
    async (fault) => {
      const { handle, telegram, log } = await startBot();
      telegram.fail('sendMessage', fault);
      const update = telegram.message({ text: 'kya zebra' });
      expect(await handle(update, ONE_TRY_MS)).toBe('postponed');
      expect(await handle(update)).toBe('handled');
      const logged = inspect(log.mock.calls, { depth: null, showHidden: true });
      expect(logged).toContain('TELEGRAM_UNAVAILABLE');
      expect(logged).not.toContain(TOKEN.split(':')[1]);
      expect(logged).not.toContain('zebra');
    },
  );

  test('that Telegram always fails on is given up', async () => {
    const { handle, telegram } = await startBot();
    telegram.fail('sendMessage', { status: 500 }, Infinity);
    const update = telegram.message({ text: 'kya' });
    for (let tries = 0; tries < MAX_TRIES; tries++) expect(await handle(update, ONE_TRY_MS)).toBe('postponed');
    expect(await handle(update)).toBe('dropped');
  });

  test('that Telegram refuses, that the models fail on, or that is malformed is dropped at once', async () => {
    const classify = () => {
      throw new Error('a fault');
    };
    const { handle, telegram } = await startBot({ analyzer: { classify } });
    expect(await handle(telegram.message({ text: '/question kya' }))).toBe('dropped');
    expect(telegram.sent.map(({ text }) => text)).toEqual([expect.stringMatching(/^Sorry/)]);
    telegram.fail('sendMessage', { status: 400 }, Infinity);
    expect(await handle(telegram.message({ text: '/help' }))).toBe('dropped');
    expect(await handle({ update_id: 99, message: { text: 'kya' } } as never)).toBe('dropped');
    expect(await handle({ update_id: 100, poll: {} } as never)).toBe('ignored');
  });

  test.each([
    { status: 403, description: 'Forbidden: bot was blocked by the user' },
    { status: 400, description: 'Bad Request: not enough rights to send text messages to the chat' },
  ])('that meets $description is no error', async (fault) => {
    const { handle, telegram, log } = await startBot();
    telegram.fail('sendMessage', fault);
    expect(await handle(telegram.message({ text: 'kya' }))).toBe('handled');
    expect(log).not.toHaveBeenCalled();
  });

  test('is answered once, and limits hold, while the store is down', async () => {
    const store = new Proxy({}, { get: () => () => Promise.reject(new Error('down')) });
    const { handle, say, telegram } = await startBot({ store, settings: { botMessagesAMinute: 1 } });
    const update = telegram.message({ text: 'kya' });
    expect([await handle(update), await handle(update)]).toEqual(['handled', 'repeat']);
    expect((await say('kya')).text).toContain('Try again');
  });

  test('leaves none of its text in the store', async () => {
    const store = createMemoryStore();
    const spies = (['set', 'acquire', 'increment'] as const).map((method) => vi.spyOn(store, method));
    await (await startBot({ store })).say('kya zebra');
    const written = JSON.stringify(spies.map((spy) => spy.mock.calls));
    expect(written).toContain('done');
    expect(written).not.toContain('zebra');
  });
});

describe('one user', () => {
  test('is told once to slow down, while others go on and keystrokes are free', async () => {
    const { say, tap, handle, telegram } = await startBot({ settings: { botMessagesAMinute: 2 } });
    for (let keystroke = 0; keystroke < 5; keystroke++) await handle(telegram.type('kya'));
    const reply = await say('kya');
    expect((await say('kya')).text).toContain('क्या');
    expect((await say('kya')).text).toMatch(/^I take 2 messages a minute .* Try again in \d+ seconds\.$/);
    expect(await say('kya')).toBeUndefined();
    expect(await tap(reply, 'meaning')).toBeUndefined();
    expect(telegram.payloads('answerCallbackQuery')[0].text).toContain('Try again');
    expect((await say('kya', { from: RAVI })).text).toContain('क्या');
    skipAhead(60_000);
    expect((await say('kya')).text).toContain('क्या');
  });

  test('cannot spend the Wikipedia allowance, in a minute or in an hour', async () => {
    const { say, tap, linker } = await startBot({ settings: { botNamesAnHour: 15 } });
    const reply = await say(Array.from({ length: 12 }, (_, at) => `Name${at + 1}`).join(' '));
    expect((await tap(reply, 'Wikipedia')).text).toContain('…and 2 more names');
    expect(linker.link.mock.calls[0][0].entities).toHaveLength(10);
    expect((await say('/who Modi')).text).toContain('10 names to look up a minute');
    skipAhead(60_000);
    expect((await tap(reply, 'Wikipedia')).text).toContain('15 names to look up an hour');
    expect(linker.link).toHaveBeenCalledOnce();
    expect(linker.lookUp).not.toHaveBeenCalled();
    expect((await tap(reply, 'Wikipedia', RAVI)).text).toContain('About Name1');
  });

  test('cannot spend the translation allowance', async () => {
    const { say, tap, translate } = await startBot({ vias: ['google'], settings: { botCharactersADay: 10 } });
    const gloss = await say('/translate kya hai');
    await tap(gloss, 'Google');
    expect((await tap(gloss, 'Google')).text).toMatch(/10 characters to translate a day.* 24 hours/);
    expect(translate).toHaveBeenCalledOnce();
  });
});

describe('the allow-list', () => {
  test('lets in ids and usernames, and shuts every door on the rest', async () => {
    const { say, tap, handle, telegram } = await startBot({ settings: { botUsers: '101, @ravi_k' } });
    const stranger = { id: 303, is_bot: false, first_name: 'Meena' };
    const reply = await say('kya');
    expect((await say('kya', { from: RAVI })).text).toContain('क्या');
    expect((await say('kya', { from: stranger })).text).toMatch(/^This bot is private.* 303\.$/);
    expect(await say('/tag kya', { from: stranger, chat: GROUP })).toBeUndefined();
    expect(await tap(reply, 'meaning', stranger)).toBeUndefined();
    await handle(telegram.type('kya', stranger));
    expect(telegram.payloads('answerInlineQuery')[0].results).toEqual([]);
  });

  test.each([',', '101;202', '+91 98765'])('refuses %j, which would let in all or none', (botUsers) => {
    expect(botSettings.safeParse({ botUsers }).success).toBe(false);
  });
});
