import { expect, onTestFinished, vi } from 'vitest';
import { createBot } from '../../bot/bot.ts';
import { botSettings } from '../../bot/settings.ts';
import type { Services } from '../../lookup/services.ts';
import type { Annotation, Entity } from '../../models/annotation.ts';
import { createMemoryStore } from '../../store/memory.ts';
import { BOT, type Json, startFakeTelegram, TOKEN } from '../support/fake-telegram.ts';
import { scriptedAnalyzer } from './scripted-analyzer.ts';

export const GROUP = { id: -1001, type: 'supergroup', title: 'Family' };
export const RAVI = { id: 202, is_bot: false, first_name: 'Ravi', username: 'Ravi_K' };

export const labels = (message: Json) =>
  message.reply_markup?.inline_keyboard.flat().map(({ text }: Json) => text) ?? [];

/** The fake, which fails the test if the bot breaks one of Telegram's rules. */
export async function strictTelegram() {
  const telegram = await startFakeTelegram();
  onTestFinished(async () => {
    await telegram.close();
    expect(telegram.violations).toEqual([]);
  });
  return telegram;
}

function linked(entity: Entity): Entity {
  if (entity.text === 'Nobody') return { ...entity, linkStatus: 'no-article' };
  if (entity.text === 'Name0') return { ...entity, linkStatus: 'unavailable' };
  const title = entity.text === 'Modi' ? 'Narendra Modi' : entity.text;
  const url = `https://wiki.example/${encodeURIComponent(title)}`;
  return {
    ...entity,
    linkStatus: 'linked',
    link: { title, url, description: `About ${title}`, wikidataId: null, score: 1 },
  };
}

/** The bot in this process, with scripted models and services. */
export async function startBot({ settings = {}, analyzer = {}, store = createMemoryStore(), vias = [] }: Json = {}) {
  const telegram = await strictTelegram();
  const linker = {
    link: vi.fn(async (annotation: Annotation) => ({ ...annotation, entities: annotation.entities.map(linked) })),
    lookUp: vi.fn(async (text: string) => linked({ text, start: 0, end: text.length, type: 'other', confidence: 1 })),
  };
  const translate = vi.fn(async (): Promise<Json> => ({ text: 'How are you?', method: 'google', words: [] }));
  const log = vi.fn();
  const { handle } = createBot({
    token: TOKEN,
    username: BOT.username,
    settings: botSettings.parse({ telegramUrl: telegram.url, ...settings }),
    analyzer: { ...scriptedAnalyzer, ...analyzer },
    services: { store, linker, vias, translator: () => ({ translate }) } as unknown as Services,
    log,
  });

  /** Hands in an update, and gives the one message that it brought, if any. */
  async function answerTo(update: Json) {
    const before = telegram.sent.length;
    await handle(update);
    expect(telegram.sent.length).toBeLessThanOrEqual(before + 1);
    return telegram.sent[before];
  }

  return {
    telegram,
    handle,
    linker,
    translate,
    log,
    store,
    answerTo,
    say: (text: string | undefined, fields: Json = {}) =>
      answerTo(telegram.message({ ...(text && { text }), ...fields })),
    tap: (message: Json, label: string, from?: Json) => answerTo(telegram.tap(message, label, from)),
  };
}
