import { hashEnding, hashText, mix } from './hashing.ts';

export const CONTEXT_FEATURES = 10;
export const DOUBLING_FEATURES = 9;

/** A folded Roman word between its neighbours. A neighbour is '' at the edge of a clause. */
export interface Context {
  readonly before: string;
  readonly word: string;
  readonly after: string;
}

/** Hashes a spelling, whole and by its ending, with its neighbours: they tell की from कि, and है from हैं. */
export function contextFeatures({ before, word, after }: Context, native: string, hashes: Int32Array): void {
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
