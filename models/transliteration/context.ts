import { hashEnding, hashText, mix } from './hashing.ts';
import type { Spelling } from './ranker.ts';

export const CONTEXT_FEATURES = 12;
export const REGISTER_FEATURES = 3;
export const DOUBLING_FEATURES = 9;

/** A folded Roman word between its neighbours. A neighbour is '' at the edge of a clause. */
export interface Context {
  readonly before: string;
  readonly word: string;
  readonly after: string;
  /** Whether to spell as in prose. A name is spelt so even in chat. */
  readonly formal: boolean;
}

/** The `chatLead` of a spelling that the everyday vocabulary gives, in nats. */
export const EVERYDAY_LEAD = 3;
/** Neighbours can overturn a lead of this many nats at most. */
const CONTEXT_REACH = 5;

export const scoreIn = ({ score, chatLead }: Spelling, formal: boolean): number => (formal ? score : score + chatLead);

/** Gives each spelling its `chatLead`, and sorts them as for chat. */
export function inChatOrder(spellings: readonly Spelling[], leadOf: (native: string) => number): Spelling[] {
  return spellings
    .map(({ native, score }) => ({ native, score, chatLead: leadOf(native) }))
    .sort((a, b) => scoreIn(b, false) - scoreIn(a, false));
}

/** The spellings that are near enough to the best for neighbours to choose among them. */
export function rivalsOf(spellings: readonly Spelling[], formal: boolean): Spelling[] {
  let best = -Infinity;
  for (const spelling of spellings) best = Math.max(best, scoreIn(spelling, formal));
  return spellings.filter((spelling) => scoreIn(spelling, formal) >= best - CONTEXT_REACH);
}

/** Hashes what a word tells of whether its message is prose or chat. */
export function registerFeatures(word: string, hashes: Int32Array): Int32Array {
  hashes[0] = hashText(word);
  hashes[1] = mix(hashEnding(word, 3), 1);
  hashes[2] = mix(word.length >> 1, 0x100);
  return hashes;
}

/** Hashes a spelling, whole and by its ending, with its neighbours: they tell की from कि, and है from हैं. */
export function contextFeatures({ before, word, after, formal }: Context, native: string, hashes: Int32Array): void {
  const whole = hashText(native);
  const last = mix(hashEnding(native, 1), hashEnding(word, 1));
  const ending = hashEnding(native, 2);
  const previous = mix(hashText(before), 1);
  const previousEnding = mix(hashEnding(before, 2), 2);
  const next = mix(hashText(after), 3);
  hashes[0] = mix(whole, previous);
  hashes[1] = mix(whole, previousEnding);
  hashes[2] = mix(whole, next);
  hashes[3] = mix(whole, mix(hashEnding(after, 1), 4));
  hashes[4] = mix(whole, mix(hashEnding(before, 1), 5));
  hashes[5] = mix(last, previous);
  hashes[6] = mix(last, next);
  hashes[7] = mix(ending, mix(hashEnding(after, 2), 6));
  hashes[8] = mix(last, mix(hashText(after, 0, 1), 7));
  hashes[9] = mix(ending, previousEnding);
  hashes[10] = mix(whole, formal ? 8 : 9);
  hashes[11] = mix(ending, formal ? 20 : 21);
}

const DOUBLED: Readonly<Record<string, string>> = { க: 'க்', ச: 'ச்', த: 'த்', ப: 'ப்' };

/**
 * Written Tamil often ends a word with the hard consonant that starts the next (அந்தப் படம்), and nobody types it.
 * Gives the consonant that `native` could take before the spelling `next`, or ''.
 */
export function doubling(native: string, next: string): string {
  const consonant = DOUBLED[next[0]];
  return consonant === undefined || native.endsWith('்') ? '' : consonant;
}

export function doublingFeatures(native: string, next: string, hashes: Int32Array): void {
  const ending = hashEnding(native, 1);
  for (let length = 0; length < 5; length++) hashes[length] = mix(hashEnding(native, length), 10 + length);
  hashes[5] = mix(hashText(native), 15);
  hashes[6] = mix(hashText(next, 0, 2), 16);
  hashes[7] = mix(hashText(next, 0, 4), 17);
  hashes[8] = mix(ending, mix(hashText(next, 0, 3), 18));
}
