import { hashEnding, mix } from './hashing.ts';
import { LEVELS_PER_NAT, type Lexicon } from './lexicon.ts';
import { MAX_COST, type NgramModel, STEPS_PER_NAT } from './ngram-model.ts';
import { letterAt, WORD_EDGE } from './script.ts';
import { type Candidate, MAX_WORD_LENGTH } from './search.ts';

/** The features that come from the models. */
export const MODEL_FEATURES = 14;
/** With those that tell how people wrote the word, which are all 0 for a word that training never saw. */
export const FEATURES = MODEL_FEATURES + 12;
export const MAX_PATTERNS = 3 * MAX_WORD_LENGTH + 3;

const PROBABILITY = Float64Array.from({ length: 8 * MAX_COST }, (_, cost) => Math.exp(-cost / STEPS_PER_NAT));
const DISCOUNT = 0.8;
const SHORTEST_STEM = 3;
/** Scales nats to the range of the other features. */
const NATS = 0.25;

export interface NativeModels {
  readonly letters: NgramModel;
  readonly lexicon: Lexicon;
}

const [JOINT, LETTERS, PREFIXED, LENGTH] = [0, 1, 2, 3];
const RELATIVE = [JOINT, LETTERS, PREFIXED, LENGTH];

/** How much `native` looks like a word: by its letters, and by the known words that it is, starts like or joins. */
function describeNative({ letters, lexicon }: NativeModels, native: string, row: Float32Array, at: number): void {
  const { levels, wordsBelow, firstChild } = lexicon;
  let state = letters.start;
  let letterCost = 0;
  // The letter model again, but trusting first the words that start with all the letters so far.
  let prefixed = 1;
  let node = 0;
  let matched = 0;
  let stem = 0;
  let stemLevel = 0;
  for (let index = 0; index <= native.length; index++) {
    const ended = index === native.length;
    const letter = ended ? WORD_EDGE : letterAt(native, index);
    const cost = letters.cost(state, letter);
    state = letters.reached;
    letterCost += cost;
    if (node < 0) {
      prefixed *= PROBABILITY[cost];
      continue;
    }
    const isWord = levels[node] > 0 ? 1 : 0;
    if (isWord && !ended && index >= SHORTEST_STEM) [stem, stemLevel] = [index, levels[node]];
    const next = ended ? node : lexicon.child(node, letter);
    const count = ended ? isWord : next < 0 ? 0 : wordsBelow[next];
    const reserved = DISCOUNT * (firstChild[node + 1] - firstChild[node] + isWord);
    prefixed *= (Math.max(count - DISCOUNT, 0) + reserved * PROBABILITY[cost]) / wordsBelow[node];
    matched = index;
    node = next;
  }
  const level = node < 0 ? 0 : levels[node];
  const rest = stem > 0 && native.length - stem >= SHORTEST_STEM ? lexicon.find(native, stem) : -1;
  row[at + LETTERS] = (letterCost / STEPS_PER_NAT) * NATS;
  row[at + PREFIXED] = -Math.log(prefixed + Number.MIN_VALUE) * NATS;
  row[at + LENGTH] = native.length / 2;
  row[at + 4] = level > 0 ? 1 : 0;
  row[at + 5] = level > 1 ? 1 : 0;
  row[at + 6] = level / LEVELS_PER_NAT / 2;
  row[at + 7] = matched / native.length;
  row[at + 8] = node < 0 ? 0 : Math.log(1 + wordsBelow[node]) / 2;
  row[at + 9] = stem / native.length;
  row[at + 10] = stemLevel / LEVELS_PER_NAT / 4;
  row[at + 11] = rest >= 0 && levels[rest] > 0 ? 1 : 0;
}

/** Writes a row of `FEATURES` numbers for each candidate, of which it sets the first `MODEL_FEATURES`. */
export function describe(
  models: NativeModels,
  word: string,
  candidates: readonly Candidate[],
  rows: Float32Array,
): void {
  const end = candidates.length * FEATURES;
  candidates.forEach(({ native, cost }, index) => {
    rows[index * FEATURES + JOINT] = cost * NATS;
    describeNative(models, native, rows, index * FEATURES);
  });
  for (const feature of RELATIVE) {
    let least = Infinity;
    for (let at = feature; at < end; at += FEATURES) least = Math.min(least, rows[at]);
    for (let at = feature; at < end; at += FEATURES) rows[at] -= least;
    if (feature !== JOINT) continue;
    for (let at = 0; at < end; at += FEATURES) {
      rows[at + 12] = word.length / 8;
      rows[at + 13] = least / NATS / (word.length + 1) - 2;
    }
  }
}

/** Hashes what the joint model cannot see: each graphone with the letters after it, and the endings. Gives the count. */
export function patterns(word: string, { native, path }: Candidate, hashes: Int32Array): number {
  let count = 0;
  for (let at = 0; at < path.length; at++) {
    const graphone = mix(1, path[at]);
    const next = mix(graphone, word.charCodeAt(at + 1) | 0);
    hashes[count++] = mix(next, word.charCodeAt(at + 2) | 0);
    hashes[count++] = mix(mix(next, 256), at > 0 ? path[at - 1] : -1);
    hashes[count++] = mix(mix(graphone, 512 + Math.min(at, 3)), Math.min(path.length - at, 6));
  }
  hashes[count++] = mix(hashEnding(native, 1), hashEnding(word, 2));
  hashes[count++] = mix(hashEnding(native, 3), 2);
  hashes[count++] = mix(hashEnding(native, 5), 3);
  return count;
}
