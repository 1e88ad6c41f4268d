// Four scores to a double, 13 bits each, so that one addition sums four. A sum must stay within ±4,096, or 128 nats.
const LANE = 8192;
const TWO_LANES = 67_108_864;
const HALF = 4096;
const HALVES = 2_252_074_725_150_720; // HALF in each lane

/** How many doubles hold a score for each state. */
export const PACKED_SIZE = 3;

export function pack(scores: ArrayLike<number>, at: number): number {
  return scores[at] + scores[at + 1] * LANE + (scores[at + 2] + scores[at + 3] * LANE) * TWO_LANES;
}

export function unpack(packed: number, scores: Int32Array, at: number): void {
  const positive = packed + HALVES;
  const high = (positive / TWO_LANES) | 0;
  const low = (positive - high * TWO_LANES) | 0;
  scores[at] = (low & (LANE - 1)) - HALF;
  scores[at + 1] = (low >> 13) - HALF;
  scores[at + 2] = (high & (LANE - 1)) - HALF;
  scores[at + 3] = (high >> 13) - HALF;
}
