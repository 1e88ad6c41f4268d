import { MAX_TEXT_LENGTH } from '../text/limits.ts';
import { reachableAfter, START, STATE_COUNT } from './states.ts';

/**
 * Forward-backward for a linear-chain CRF, on rescaled probabilities. A token keeps a node only for each state that
 * is still likely, which for most is one or two, so the work is a small share of the full table's.
 */
export class Lattice {
  /** By previous state, then next. */
  readonly transitions = new Float64Array((START + 1) * STATE_COUNT);
  /** Token t has the nodes from `firstNode[t]` up to `firstNode[t + 1]`. */
  readonly firstNode = new Int32Array(MAX_TEXT_LENGTH + 1);
  readonly state = new Uint8Array(MAX_TEXT_LENGTH * STATE_COUNT + 1);
  /** Scaled as the token's forward values are. */
  readonly potential = new Float64Array(this.state.length);
  readonly forward = new Float64Array(this.state.length);
  readonly backward = new Float64Array(this.state.length);
  private readonly beam: number;
  private length = 0;
  private nodes = 0;
  private total = 0;
  /** The first node of the token before the one being added. */
  private before = 0;

  /** A node with less than `beam` of its token's forward probability is dropped. */
  constructor(beam: number) {
    this.beam = beam;
  }

  setTransitions(logWeights: Float32Array): void {
    for (let at = 0; at < logWeights.length; at++) {
      const isPossible = reachableAfter(1 << Math.floor(at / STATE_COUNT)) & (1 << (at % STATE_COUNT));
      this.transitions[at] = isPossible ? Math.exp(logWeights[at]) : 0;
    }
  }

  /** Node 0 stands before the first token. */
  clear(): void {
    this.length = this.before = this.total = 0;
    this.nodes = this.firstNode[0] = 1;
    this.state[0] = START;
    this.forward[0] = 1;
  }

  addNode(next: number, potential: number): void {
    const { state, forward, transitions } = this;
    const end = this.firstNode[this.length];
    let sum = 0;
    for (let from = this.before; from < end; from++)
      sum += forward[from] * transitions[state[from] * STATE_COUNT + next];
    const mass = sum * potential;
    if (mass <= this.total * this.beam) return;
    const node = this.nodes++;
    state[node] = next;
    this.potential[node] = potential;
    this.total += forward[node] = mass;
  }

  /** Returns the states that the token keeps, a bit each. */
  endToken(): number {
    const { state, potential, forward } = this;
    const scale = 1 / this.total;
    let kept = (this.before = this.firstNode[this.length]);
    let states = 0;
    for (let node = kept; node < this.nodes; node++) {
      const share = forward[node] * scale;
      if (share <= this.beam) continue;
      states |= 1 << (state[kept] = state[node]);
      potential[kept] = potential[node] * scale;
      forward[kept++] = share;
    }
    this.firstNode[++this.length] = this.nodes = kept;
    this.total = 0;
    return states;
  }

  /** Runs the backward pass, after the last token. */
  finish(): void {
    const { firstNode, state, potential, backward, transitions } = this;
    for (let node = this.before; node < this.nodes; node++) backward[node] = 1;
    for (let token = this.length - 1; token > 0; token--) {
      const first = firstNode[token];
      const end = firstNode[token + 1];
      for (let from = firstNode[token - 1]; from < first; from++) {
        const row = state[from] * STATE_COUNT;
        let sum = 0;
        for (let node = first; node < end; node++)
          sum += transitions[row + state[node]] * potential[node] * backward[node];
        backward[from] = sum;
      }
    }
  }

  /** After `finish`, the probability that the node's token has its state. */
  marginal(node: number): number {
    return this.forward[node] * this.backward[node];
  }
}
