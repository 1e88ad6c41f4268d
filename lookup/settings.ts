import * as z from 'zod';
import { endpoint } from '../store/settings.ts';

/** A key, or a function that fetches it each time that it is needed. */
export type Secret = string | (() => Promise<string | undefined>);

const secret = z.custom<Secret>(
  (value) => typeof value === 'function' || (typeof value === 'string' && /^[!-~]+$/.test(value)),
  'must be a key with no spaces in it',
);

function wholeNumber(most: number): z.ZodCoercedNumber<number> {
  const message = `must be a whole number from 1 to ${most}`;
  return z.coerce.number<number>(message).int(message).min(1, message).max(most, message);
}

const milliseconds = wholeNumber(600_000);

export const linkerSettings = z.object({
  /** The `api.php` of an English-language MediaWiki. */
  wikipediaUrl: endpoint.default('https://en.wikipedia.org/w/api.php'),
  /** Your e-mail address or web page, sent in the User-Agent. It raises Wikimedia's limit from 10 requests a minute to 200. */
  wikipediaContact: z
    .string()
    .regex(/^(?=.*(\S@\S|https?:\/\/\S))[ -~]{3,200}$/, 'must hold an e-mail or web address, in ASCII')
    .optional(),
  /** Requests a minute, in place of Wikimedia's limit. */
  wikipediaRate: wholeNumber(1_000_000).optional(),
  /** With a key, searches go to Bing through SerpApi. */
  serpapiKey: secret.optional(),
  serpapiUrl: endpoint.default('https://serpapi.com/search.json'),
  /** How long a call may take before the offline result comes back. */
  linkDeadlineMs: milliseconds.default(3000),
});

export const translatorSettings = z.object({
  /** An API key for Google Cloud Translation. */
  googleKey: secret.optional(),
  googleUrl: endpoint.default('https://translation.googleapis.com/language/translate/v2'),
  /** The AWS region of Amazon Translate. The bot and the API offer Amazon only where this is set. */
  amazonRegion: z
    .string()
    .regex(/^[a-z]+(-[a-z]+)+-\d+$/, 'must be an AWS region, such as ap-south-1')
    .optional(),
  /** In place of the region's own endpoint. */
  amazonUrl: endpoint.optional(),
  /** How long a call may take before the gloss comes back. */
  translateDeadlineMs: milliseconds.default(5000),
});

export type LinkerSettings = z.input<typeof linkerSettings>;
export type TranslatorSettings = z.input<typeof translatorSettings>;

export async function reveal(key: Secret | undefined): Promise<string | undefined> {
  return typeof key === 'function' ? (await key())?.trim() || undefined : key;
}
