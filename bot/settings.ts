import * as z from 'zod';
import { KhichdiError } from '../models/errors.ts';
import { type Environment, endpoint } from '../store/settings.ts';

const TOKEN = /^\d+:[\w-]+$/;
const USER = /^(-?\d+|@?[a-z]\w*)$/;

function limit(usual: number): z.ZodDefault<z.ZodCoercedNumber<number>> {
  const message = 'must be a whole number, 1 or more';
  return z.coerce.number<number>(message).int(message).min(1, message).default(usual);
}

export const botSettings = z.object({
  /** The Bot API server. */
  telegramUrl: endpoint.default('https://api.telegram.org'),
  /** The only users who are answered: ids or @usernames, with commas between. */
  botUsers: z
    .string()
    .transform((list) => list.toLowerCase().match(/[^\s,]+/g) ?? [])
    .refine(
      (users) => users.length > 0 && users.every((user) => USER.test(user)),
      'must list user ids or @usernames, with commas between',
    )
    .transform((users) => users.map((user) => user.replace('@', '')))
    .optional(),
  /** What one user may ask for: messages and button taps, names looked up, characters sent for translation, files. */
  botMessagesAMinute: limit(20),
  botNamesAnHour: limit(60),
  botCharactersADay: limit(10_000),
  botFilesAnHour: limit(10),
});

export type BotSettings = z.output<typeof botSettings>;

export function readToken(environment: Environment): string {
  const token = environment.TELEGRAM_BOT_TOKEN?.trim();
  if (token && TOKEN.test(token)) return token;
  throw new KhichdiError('BOT_TOKEN_MISSING', {
    problem: `TELEGRAM_BOT_TOKEN ${token ? 'does not look like a token, which is digits, a colon and letters' : 'is not set'}.`,
    remedy: 'Send /newbot to @BotFather in Telegram, and set the variable to the token that it gives.',
    field: 'TELEGRAM_BOT_TOKEN',
  });
}

// The username is kept beside the token so that a cold start has no need of getMe.
const credentials = z.object({
  token: z.string().regex(TOKEN),
  webhookSecret: z.string().min(1),
  username: z.string().regex(/^\w+$/),
});

export type Credentials = z.output<typeof credentials>;

/** What the setup command stored, or undefined for any other text, such as the placeholder of a new stack. */
export function parseCredentials(secret: string): Credentials | undefined {
  try {
    return credentials.parse(JSON.parse(secret));
  } catch {
    return undefined;
  }
}
