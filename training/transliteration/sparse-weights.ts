import { SPARSE_STEP } from '../../models/transliteration/hashing.ts';

/** Weights of hashed features, learnt by AdaGrad. */
export class SparseWeights {
  private readonly weights: Float32Array;
  private readonly squares: Float32Array;
  private readonly mask: number;
  private readonly rate: number;

  constructor(bits: number, rate: number) {
    this.weights = new Float32Array(1 << bits);
    // Starting above 0 keeps a feature's first, small gradients from moving it far.
    this.squares = new Float32Array(1 << bits).fill(1);
    this.mask = (1 << bits) - 1;
    this.rate = rate;
  }

  sum(hashes: Int32Array, count: number): number {
    let sum = 0;
    for (let at = 0; at < count; at++) sum += this.weights[hashes[at] & this.mask];
    return sum;
  }

  raise(hashes: Int32Array, count: number, gradient: number): void {
    for (let at = 0; at < count; at++) {
      const slot = hashes[at] & this.mask;
      this.squares[slot] += gradient * gradient;
      this.weights[slot] += (this.rate * gradient) / Math.sqrt(this.squares[slot]);
    }
  }

  toBytes(): Int8Array {
    return Int8Array.from(this.weights, (weight) => Math.max(-127, Math.min(127, Math.round(weight / SPARSE_STEP))));
  }
}
