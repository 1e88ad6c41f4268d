import type { UserFromGetMe } from 'telegraf/types';
import type { Client } from './client.ts';
import { COMMANDS } from './texts.ts';

/** The kinds of update that the conversation reads. */
export const UPDATE_TYPES = ['message', 'edited_message', 'callback_query', 'inline_query'] as const;

/** How long a command at a terminal waits for Telegram in all. */
export const SETUP_MS = 60_000;

export async function registerMenu(client: Client): Promise<void> {
  await client.setMyCommands(Object.entries(COMMANDS).map(([command, { description }]) => ({ command, description })));
}

/** What only the bot's owner can switch on, as lines to print. */
export function leftForBotFather({ username, supports_inline_queries, can_join_groups }: UserFromGetMe): string[] {
  const steps = [
    !supports_inline_queries &&
      `  Inline mode: send /setinline, choose @${username}, and give a hint such as "kya haal hai".`,
    !can_join_groups && `  Groups: send /setjoingroups, choose @${username}, and choose Enable.`,
  ].filter((step) => step !== false);
  return steps.length === 0 ? [] : ['Left to switch on, in a chat with @BotFather:', ...steps];
}
