import { sum } from '../../models/counting.ts';
import { FEATURES, MAX_PATTERNS, patterns } from '../../models/transliteration/features.ts';
import {
  HIDDEN_UNITS,
  NETWORK_SIZE,
  normalize,
  type RankerArrays,
  runNetwork,
  UNIT_SIZE,
} from '../../models/transliteration/ranker.ts';
import type { Random } from '../random.ts';
import type { Described } from './describe-evidence.ts';
import { SparseWeights } from './sparse-weights.ts';

const EPOCHS = 4;
/** Patterns soon learn the examples by heart, so they train in the last epoch only. */
const PATTERN_EPOCHS = 1;
const PATTERN_RATE = 0.13;
const PATTERN_BITS = 17;
// The network learns by AdamW, at a rate that falls to 0.
const NETWORK_RATE = 0.01;
const DECAY = 0.03;
const BATCH = 32;
const NEGLIGIBLE = 0.004;

/** A word as models that never saw it describe it. */
export interface RankingExample extends Described {
  readonly word: string;
  /** How much each candidate was the right one. */
  readonly wanted: number[];
}

function addGradient(
  network: Float32Array,
  gradient: Float32Array,
  { rows, at, outputs, error }: { rows: Float32Array; at: number; outputs: Float32Array; error: number },
): void {
  for (let unit = 0; unit <= HIDDEN_UNITS; unit++) {
    const weights = unit * UNIT_SIZE;
    let passed = error;
    if (unit < HIDDEN_UNITS) {
      if (outputs[unit] === 0) continue;
      passed *= network[weights + FEATURES + 1];
      gradient[weights + FEATURES] += passed;
      gradient[weights + FEATURES + 1] += error * outputs[unit];
    }
    for (let feature = 0; feature < FEATURES; feature++) gradient[weights + feature] += passed * rows[at + feature];
  }
}

/** Fits the network and the pattern weights together, to the likelihood of the wanted candidates. */
export function fitRanker(all: readonly RankingExample[], random: Random): RankerArrays {
  const examples = all.filter(({ wanted }) => wanted.length > 1 && wanted.some((share) => share > 0));
  const network = Float32Array.from({ length: NETWORK_SIZE }, () => (random.next() - 0.5) / 2);
  const gradient = new Float32Array(NETWORK_SIZE);
  const momentum = new Float32Array(NETWORK_SIZE);
  const squares = new Float32Array(NETWORK_SIZE).fill(1);
  const sparse = new SparseWeights(PATTERN_BITS, PATTERN_RATE);
  const most = examples.reduce((size, { wanted }) => Math.max(size, wanted.length), 0);
  const outputs = Array.from({ length: most }, () => new Float32Array(HIDDEN_UNITS));
  const hashes = Array.from({ length: most }, () => new Int32Array(MAX_PATTERNS));
  const counts = new Int32Array(most);

  for (let epoch = 0; epoch < EPOCHS; epoch++) {
    const withPatterns = epoch >= EPOCHS - PATTERN_EPOCHS;
    random.shuffle(examples).forEach(({ word, candidates, rows, wanted }, seen) => {
      const scores = candidates.map((candidate, index) => {
        if (withPatterns) counts[index] = patterns(word, candidate, hashes[index]);
        const dense = runNetwork(network, rows, index * FEATURES, FEATURES, outputs[index]);
        return dense + sparse.sum(hashes[index], counts[index]);
      });
      const total = sum(wanted);
      normalize(scores).forEach((score, index) => {
        const error = wanted[index] - total * Math.exp(score);
        if (Math.abs(error) < NEGLIGIBLE) return;
        addGradient(network, gradient, { rows, at: index * FEATURES, outputs: outputs[index], error });
        sparse.raise(hashes[index], counts[index], error);
      });
      if (seen % BATCH !== 0) return;
      const rate = NETWORK_RATE * (1 - (epoch + seen / examples.length) / EPOCHS);
      for (let at = 0; at < NETWORK_SIZE; at++) {
        squares[at] += (gradient[at] ** 2 - squares[at]) / 100;
        momentum[at] += (gradient[at] - momentum[at]) / 10;
        network[at] += (rate * momentum[at]) / Math.sqrt(squares[at] + 1e-3) - rate * DECAY * network[at];
      }
      gradient.fill(0);
    });
  }
  return { network, patterns: sparse.toBytes() };
}
