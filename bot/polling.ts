import { setTimeout as sleep } from 'node:timers/promises';
import { Telegraf } from 'telegraf';
import type { Update, UserFromGetMe } from 'telegraf/types';
import type { Bot } from './bot.ts';
import { asApiRoot, CallFailure } from './client.ts';
import { UPDATE_TYPES } from './profile.ts';

// telegraf fetches no more updates until it has finished with the last, so a slow one is left to go on by itself.
const HOLD_MS = 5000;
const FIRST_PAUSE_MS = 1000;
const LONGEST_PAUSE_MS = 16_000;

export interface PollingOptions {
  readonly token: string;
  readonly telegramUrl: string;
  readonly me: UserFromGetMe;
  /** Ends the polling, once the updates in hand are answered. */
  readonly signal: AbortSignal;
}

/** Deletes any webhook, and hands updates to the bot: in order within a chat, and side by side across chats. */
export async function poll(bot: Bot, { token, telegramUrl, me, signal }: PollingOptions): Promise<void> {
  const lastInChat = new Map<number | string, Promise<void>>();

  // What Telegram does for a webhook, by sending the update again.
  async function deliver(update: Update): Promise<void> {
    let pause = FIRST_PAUSE_MS;
    while ((await bot.handle(update)) === 'postponed' && !signal.aborted) {
      await sleep(pause, undefined, { signal }).catch(() => undefined);
      pause = Math.min(2 * pause, LONGEST_PAUSE_MS);
    }
  }

  const telegraf = new Telegraf(token, { telegram: { apiRoot: asApiRoot(telegramUrl) } });
  telegraf.botInfo = me;
  // The default handler prints the update.
  telegraf.catch((error) => Promise.reject(error));
  telegraf.use(async ({ update, chat }) => {
    const queue = chat?.id ?? `update ${update.update_id}`;
    const delivered: Promise<void> = Promise.resolve(lastInChat.get(queue))
      .then(() => deliver(update))
      .finally(() => lastInChat.get(queue) === delivered && lastInChat.delete(queue));
    lastInChat.set(queue, delivered);
    await Promise.race([delivered, sleep(HOLD_MS, undefined, { ref: false })]);
  });

  const stopped = new Promise<void>((resolve) => {
    signal.addEventListener('abort', () => {
      try {
        telegraf.stop();
      } catch {
        // It has not begun to poll, and so has nothing to finish.
        resolve();
      }
    });
  });
  try {
    await Promise.race([telegraf.launch({ allowedUpdates: [...UPDATE_TYPES] }), stopped]);
  } catch (error) {
    throw CallFailure.from('getUpdates', error);
  } finally {
    await Promise.all(lastInChat.values());
  }
}
