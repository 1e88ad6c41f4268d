import { FEATURES, MAX_PATTERNS, patterns } from './features.ts';
import { sumSparse } from './hashing.ts';
import type { Candidate } from './search.ts';

export const HIDDEN_UNITS = 16;
/** A unit's row of the network: a weight for each feature, a bias, and the weight of its output. */
export const UNIT_SIZE = FEATURES + 2;
/** The rectified units are followed by one linear row. */
export const NETWORK_SIZE = HIDDEN_UNITS * UNIT_SIZE + FEATURES;

export interface RankerArrays {
  readonly network: Float32Array;
  readonly patterns: Int8Array;
}

/** A native spelling with its log probability among those of its word. */
export interface Spelling {
  readonly native: string;
  readonly score: number;
  /** What it gains or loses in chat, since `score` is learnt mostly from an encyclopedia. */
  readonly chatLead: number;
}

/** The network's score for the first `used` features of the row at `at`. Leaves each unit's output in `outputs`. */
export function runNetwork(
  network: Float32Array,
  rows: Float32Array,
  at: number,
  used: number,
  outputs: Float32Array,
): number {
  let score = 0;
  for (let unit = 0; unit <= HIDDEN_UNITS; unit++) {
    const weights = unit * UNIT_SIZE;
    let sum = 0;
    for (let feature = 0; feature < used; feature++) sum += network[weights + feature] * rows[at + feature];
    if (unit === HIDDEN_UNITS) return score + sum;
    outputs[unit] = Math.max(sum + network[weights + FEATURES], 0);
    score += outputs[unit] * network[weights + FEATURES + 1];
  }
  return score;
}

/** Turns scores into log probabilities, in place. */
export function normalize(scores: number[]): number[] {
  const best = Math.max(...scores);
  const total = best + Math.log(scores.reduce((sum, score) => sum + Math.exp(score - best), 0));
  for (let at = 0; at < scores.length; at++) scores[at] -= total;
  return scores;
}

const outputs = new Float32Array(HIDDEN_UNITS);
const hashes = new Int32Array(MAX_PATTERNS);

/** Orders candidates, best first, by the first `used` features of their rows and by their patterns. */
export function rank(
  ranker: RankerArrays,
  word: string,
  candidates: readonly Candidate[],
  rows: Float32Array,
  used: number,
): Spelling[] {
  const scores = candidates.map(
    (candidate, index) =>
      runNetwork(ranker.network, rows, index * FEATURES, used, outputs) +
      sumSparse(ranker.patterns, hashes, patterns(word, candidate, hashes)),
  );
  return normalize(scores)
    .map((score, index) => ({ native: candidates[index].native, score, chatLead: 0 }))
    .sort((a, b) => b.score - a.score);
}
