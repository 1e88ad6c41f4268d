import { hash, timingSafeEqual } from './builtins.ts';

/** Compares in constant time. Digests are of one length, so the secret's own length stays hidden too. */
export function isSameSecret(given: string, secret: string): boolean {
  return timingSafeEqual(hash('sha256', given, 'buffer'), hash('sha256', secret, 'buffer'));
}
