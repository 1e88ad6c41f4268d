import type { Entity } from '../annotation.ts';
import { foldWord } from '../text/fold.ts';
import type { Weights } from '../weights-file.ts';
import { hashText, mix, sumSparse } from './hashing.ts';
import { MAX_WORD_LENGTH } from './search.ts';

export const NAME_ORIGIN_MODEL = 'transliteration-names';

export type NameOriginWeights = Weights<null, { readonly weights: Int8Array }>;

const LONGEST_NGRAM = 5;
/** The whole word has several weights, so that a known name outweighs its letters and a hash collision does not. */
const WHOLE_WORD_COPIES = 6;
export const MAX_ORIGIN_FEATURES = (MAX_WORD_LENGTH + 2) * LONGEST_NGRAM + WHOLE_WORD_COPIES;
/** No one word decides a name of several. */
const SUREST = 4;
/** Most people and places in an Indian-language message are Indian. */
const PRIOR_ODDS = 0.5;

/** Hashes a word and its letter n-grams. Gives the count. */
export function originFeatures(word: string, hashes: Int32Array): number {
  const padded = ` ${word.slice(0, MAX_WORD_LENGTH)} `;
  let count = 0;
  for (let from = 0; from < padded.length; from++) {
    let hash = 0;
    for (let at = from; at < from + LONGEST_NGRAM && at < padded.length; at++) {
      hashes[count++] = hash = mix(hash + 1, padded.charCodeAt(at));
    }
  }
  const whole = hashText(word);
  for (let copy = 0; copy < WHOLE_WORD_COPIES; copy++) hashes[count++] = mix(whole, copy);
  return count;
}

const hashes = new Int32Array(MAX_ORIGIN_FEATURES);

/** Whether a name is South Asian by its spelling. A name is converted whole or not at all. */
export function isIndianName({ arrays }: NameOriginWeights, { text, type }: Pick<Entity, 'text' | 'type'>): boolean {
  const words = foldWord(text).match(/[a-z]{2,}/g) ?? [];
  const odds = words.map((word) => sumSparse(arrays.weights, hashes, originFeatures(word, hashes)));
  if (odds.length === 0) return false;
  // One English word makes a brand or title English: "Chennai Super Kings", but not "New Delhi".
  if (type === 'organization' || type === 'other') return odds.every((odd) => odd > 0);
  return odds.reduce((sum, odd) => sum + Math.max(-SUREST / 2, Math.min(SUREST, odd)), PRIOR_ODDS) > 0;
}
