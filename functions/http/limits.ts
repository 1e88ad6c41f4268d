import { KhichdiError } from '../../models/errors.ts';

/**
 * What one request may hold. Lambda's 6 MB reply is the tightest bound: a character can be a token of its own, which
 * takes about 90 bytes once Lambda has escaped the JSON a second time.
 */
export const LIMITS = {
  bodyBytes: 1_000_000,
  texts: 1000,
  /** UTF-16 units, in one text and in all of them together. */
  characters: 50_000,
  /** Names found in the texts, with `link`. Each mention counts, as each carries its own link. */
  linkedNames: 100,
  /** With `via`, which costs the operator a call for each text and a fee for each character. */
  viaTexts: 25,
  viaCharacters: 10_000,
} as const;

/** Lambda's 6 MiB, less room for the headers. */
export const MAX_REPLY_BYTES = 6_200_000;

/** The limits above suffice for the shipped models. An operator's own may have hundreds of classes, or long labels. */
export function checkReplySize(body: string): void {
  // No UTF-16 unit of JSON grows past 3 bytes, so most replies need no measuring.
  if (body.length * 3 <= MAX_REPLY_BYTES || Buffer.byteLength(JSON.stringify(body)) <= MAX_REPLY_BYTES) return;
  throw new KhichdiError('REPLY_TOO_LARGE', {
    problem: `The reply would be over ${MAX_REPLY_BYTES} bytes.`,
    remedy: 'Split the request into several.',
    field: 'texts',
  });
}
