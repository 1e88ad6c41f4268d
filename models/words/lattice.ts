import { MAX_TEXT_LENGTH } from '../text/limits.ts';
import { reachableAfter, START, STATE_COUNT } from './states.ts';

/** Turns log weights by (previous, next) state into the factors that a lattice takes. */
export function transitionFactors(weights: Float32Array, factors = new Float64Array(weights.length)): Float64Array {
  for (let at = 0; at < weights.length; at++) {
    factors[at] =
      reachableAfter(1 << Math.floor(at / STATE_COUNT)) & (1 << (at % STATE_COUNT)) ? Math.exp(weights[at]) : 0;
  }
  return factors;
}

/**
 * Forward-backward for a linear-chain CRF, on rescaled probabilities. A token has a node only for each state that is
 * open to it, which for most is one or two, so the work is a small share of the full table's.
 */
export class Lattice {
  /** Token t has the nodes from `firstNode[t]` up to `firstNode[t + 1]`. */
  readonly firstNode = new Int32Array(MAX_TEXT_LENGTH + 2);
  readonly state = new Uint8Array(MAX_TEXT_LENGTH * STATE_COUNT + 1);
  readonly potential = new Float64Array(this.state.length);
  readonly forward = new Float64Array(this.state.length);
  readonly backward = new Float64Array(this.state.length);
  /** What each token's forward values were multiplied by, to sum to one. */
  readonly scale = new Float64Array(MAX_TEXT_LENGTH);
  length = 0;
  private nodes = 0;

  /** Node 0 stands before the first token. */
  clear(): void {
    this.length = 0;
    this.nodes = this.firstNode[0] = 1;
    this.state[0] = START;
    this.forward[0] = 1;
  }

  addNode(state: number, potential: number): void {
    this.state[this.nodes] = state;
    this.potential[this.nodes++] = potential;
  }

  endToken(): void {
    this.firstNode[++this.length] = this.nodes;
  }

  /** After `solve`, the probability that the node's token has its state. */
  marginal(node: number): number {
    return this.forward[node] * this.backward[node];
  }

  solve(transitions: Float64Array): void {
    const { firstNode, state, potential, forward, backward, scale, length } = this;
    let before = 0;
    for (let token = 0; token < length; token++) {
      const first = firstNode[token];
      const end = firstNode[token + 1];
      let total = 0;
      for (let node = first; node < end; node++) {
        let sum = 0;
        for (let from = before; from < first; from++) {
          sum += forward[from] * transitions[state[from] * STATE_COUNT + state[node]];
        }
        total += forward[node] = sum * potential[node];
      }
      const factor = (scale[token] = 1 / total);
      for (let node = first; node < end; node++) forward[node] *= factor;
      before = first;
    }

    for (let node = before; node < this.nodes; node++) backward[node] = 1;
    for (let token = length - 1; token > 0; token--) {
      const first = firstNode[token];
      const end = firstNode[token + 1];
      for (let from = firstNode[token - 1]; from < first; from++) {
        const row = state[from] * STATE_COUNT;
        let sum = 0;
        for (let node = first; node < end; node++)
          sum += transitions[row + state[node]] * potential[node] * backward[node];
        backward[from] = sum * scale[token];
      }
    }
  }
}
