import type { BotSettings } from './settings.ts';
import { count } from './texts.ts';
import type { Turn } from './turn.ts';

const MINUTE_MS = 60_000;
const HOUR_MS = 60 * MINUTE_MS;

/** The most names that one request looks up, and that one user looks up in a minute. */
export const NAMES_AT_ONCE = 10;

interface Allowance {
  readonly windowMs: number;
  /** As in "I take 20 messages a minute from each person". */
  readonly unit: readonly [noun: string, period: string];
  limit(settings: BotSettings): number;
}

const ALLOWANCES = {
  messages: { windowMs: MINUTE_MS, unit: ['message', 'a minute'], limit: (settings) => settings.botMessagesAMinute },
  // Wikipedia counts by the minute, so an hour's names spent at once would shut everybody else out.
  nameBurst: {
    windowMs: MINUTE_MS,
    unit: ['name', 'to look up a minute'],
    limit: (settings) => Math.max(NAMES_AT_ONCE, Math.ceil(settings.botNamesAnHour / 6)),
  },
  names: { windowMs: HOUR_MS, unit: ['name', 'to look up an hour'], limit: (settings) => settings.botNamesAnHour },
  characters: {
    windowMs: 24 * HOUR_MS,
    unit: ['character', 'to translate a day'],
    limit: (settings) => settings.botCharactersADay,
  },
  files: { windowMs: HOUR_MS, unit: ['file', 'an hour'], limit: (settings) => settings.botFilesAnHour },
} satisfies Record<string, Allowance>;

export interface Refusal {
  readonly notice: string;
  /** Whether this is the request that went past the limit. */
  readonly isFirst: boolean;
}

function inWords(ms: number): string {
  if (ms <= MINUTE_MS) return count(Math.max(1, Math.ceil(ms / 1000)), 'second');
  return ms <= HOUR_MS ? count(Math.ceil(ms / MINUTE_MS), 'minute') : count(Math.ceil(ms / HOUR_MS), 'hour');
}

/** Anonymous admins and channels all post as one stand-in user, so they go by their chat. */
function sender({ incoming, from }: Turn): { id?: number; username?: string } {
  return incoming?.sender_chat ?? from ?? {};
}

/** Charges the sender's allowance, and gives the refusal if that overdraws it. */
export async function spend(turn: Turn, name: keyof typeof ALLOWANCES, amount = 1): Promise<Refusal | undefined> {
  const { windowMs, unit, limit } = ALLOWANCES[name];
  const most = limit(turn.bot.settings);
  const key = `bot:${turn.botInfo.id}:${name}:${sender(turn).id}`;
  const { value, expiresAt } = await turn.bot.services.store.increment(key, windowMs, amount);
  if (value <= most) return undefined;
  const advice = amount > most ? 'Please send less at a time.' : `Try again in ${inWords(expiresAt - Date.now())}.`;
  return {
    notice: `I take ${count(most, unit[0])} ${unit[1]} from each person. ${advice}`,
    isFirst: value - amount <= most,
  };
}

export function isAllowed(turn: Turn): boolean {
  const { id, username } = sender(turn);
  return turn.bot.settings.botUsers?.some((user) => user === String(id) || user === username?.toLowerCase()) ?? true;
}

/** Middleware that stops those who are past their rate, and those who are not on the allow-list. */
export async function admit(turn: Turn, next: () => Promise<void>): Promise<void> {
  const refusal = await spend(turn, 'messages');
  if (refusal !== undefined) {
    // A flood gets one notice, not a flood of them. A button must always be answered.
    if (turn.callbackQuery || (refusal.isFirst && isAllowed(turn))) await turn.notify(refusal.notice);
  } else if (isAllowed(turn)) {
    await next();
  } else if (turn.callbackQuery || turn.chat?.type === 'private') {
    await turn.notify(`This bot is private. Its owner can let you in by your user id, ${sender(turn).id}.`);
  }
}
