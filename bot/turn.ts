import { Context } from 'telegraf';
import type { FmtString } from 'telegraf/format';
import type { Convenience, Message, Update, UserFromGetMe } from 'telegraf/types';
import type { OnEvent } from '../lookup/events.ts';
import type { Services } from '../lookup/services.ts';
import type { Analyzer } from '../models/analyzer.ts';
import { CallFailure, Client } from './client.ts';
import { fit } from './fit.ts';
import type { BotSettings } from './settings.ts';

/** Facts hold no text, name or user id. An error's message may, unless it is a `KhichdiError`. */
export type Log = (message: string, facts: Record<string, string | number | undefined>, error?: unknown) => void;

/** A user hears only that a service failed. The reason, which may name a setting, is for the operator. */
export function logFailures(log: Log): OnEvent {
  return (event) => {
    if (event.type === 'failure') log(`A call to ${event.service} failed: ${event.reason}`, {});
  };
}

export interface BotOptions {
  readonly token: string;
  readonly username: string;
  readonly settings: BotSettings;
  readonly analyzer: Analyzer;
  readonly services: Services;
  readonly log: Log;
}

/** What became of an update. One that is `postponed` must be handed in again. */
export type Outcome = 'handled' | 'ignored' | 'repeat' | 'postponed' | 'dropped';

export interface Reply {
  readonly text: string | FmtString;
  readonly keyboard?: Convenience.ExtraReplyMessage['reply_markup'];
}

/** telegraf's context for one update, with all that answering it needs. */
export class Turn extends Context {
  readonly bot: BotOptions;
  readonly client: Client;
  outcome: Outcome = 'ignored';

  constructor(update: Update, bot: BotOptions, deadline: number) {
    const { token, username, settings } = bot;
    const client = new Client({ token, telegramUrl: settings.telegramUrl, deadline });
    super(update, client, { id: Number.parseInt(token, 10), is_bot: true, username } as UserFromGetMe);
    this.bot = bot;
    this.client = client;
  }

  /** The message that a user sent or edited. */
  get incoming(): Message | undefined {
    return this.message ?? this.editedMessage;
  }

  /** Answers as a Telegram reply to `source`, which is how a button finds the text again. */
  async send({ text, keyboard }: Reply, source = this.incoming): Promise<void> {
    await this.reply(fit(text), {
      reply_parameters: source && replyingTo(source),
      reply_markup: keyboard,
      link_preview_options: { is_disabled: true },
    });
  }

  /** Stops a tapped button's spinner, and shows `notice` if there is one. */
  async acknowledge(notice?: string): Promise<void> {
    // Telegram refuses this for a tap that waited in its queue, and the answer is still worth sending.
    await this.answerCbQuery(notice, { show_alert: notice !== undefined }).catch(() => undefined);
  }

  /** Says one line in the way that suits the update. */
  notify(notice: string): Promise<void> {
    return this.callbackQuery ? this.acknowledge(notice) : this.send({ text: notice });
  }

  report(message: string, error?: unknown): void {
    const { method, status } = error instanceof CallFailure ? error : ({} as Partial<CallFailure>);
    this.bot.log(message, { update: this.update.update_id, method, status }, error);
  }
}

export function replyingTo({ message_id }: Message): { message_id: number; allow_sending_without_reply: true } {
  return { message_id, allow_sending_without_reply: true };
}
