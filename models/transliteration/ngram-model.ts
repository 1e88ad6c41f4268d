import { firstChildren, type TrieArrays } from './trie.ts';

/** Costs are negative log probabilities, stored as bytes in these steps. */
export const STEPS_PER_NAT = 12;
export const MAX_COST = 255;

/** Symbols with the same high byte form a group. A node's children are sorted by group, then by cost. */
export const GROUP_BITS = 8;

export interface NgramArrays extends TrieArrays {
  readonly costs: Uint8Array;
  readonly backoffs: Uint8Array;
}

/** A back-off n-gram model, read as an automaton whose states are the n-grams that have continuations. */
export class NgramModel {
  readonly symbols: Uint16Array;
  readonly costs: Uint8Array;
  readonly backoffs: Uint8Array;
  readonly firstChild: Int32Array;
  /** The state to back off to. Worked out on a node's first visit, since storing it would double the file. */
  readonly shorter: Int32Array;
  readonly start: number;
  /** Where the last `cost` led. */
  reached = 0;

  constructor(arrays: NgramArrays, edge: number) {
    this.symbols = arrays.symbols instanceof Uint16Array ? arrays.symbols : new Uint16Array(arrays.symbols);
    this.costs = arrays.costs;
    this.backoffs = arrays.backoffs;
    this.firstChild = firstChildren(arrays);
    this.shorter = new Int32Array(arrays.symbols.length).fill(-1);
    this.cost(0, edge);
    this.start = this.reached;
  }

  /** The first child of `state` whose group is not below `group`. */
  firstOfGroup(state: number, group: number): number {
    const { symbols } = this;
    let low = this.firstChild[state];
    let high = group === 0 ? low : this.firstChild[state + 1];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (symbols[middle] >> GROUP_BITS < group) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  /** The state after going from `state` to its child `node`. */
  enter(state: number, node: number): number {
    if (this.shorter[node] < 0) {
      if (state !== 0) this.cost(this.shorter[state], this.symbols[node]);
      this.shorter[node] = state === 0 ? 0 : this.reached;
    }
    return this.firstChild[node] < this.firstChild[node + 1] ? node : this.shorter[node];
  }

  /** The cost of `symbol` in `state`. Sets `reached`. */
  cost(state: number, symbol: number): number {
    const { symbols, firstChild } = this;
    const group = symbol >> GROUP_BITS;
    for (let backoff = 0; ; state = this.shorter[state]) {
      const end = firstChild[state + 1];
      for (let node = this.firstOfGroup(state, group); node < end && symbols[node] >> GROUP_BITS === group; node++) {
        if (symbols[node] !== symbol) continue;
        this.reached = this.enter(state, node);
        return backoff + this.costs[node];
      }
      if (state === 0) break;
      backoff += this.backoffs[state];
    }
    this.reached = 0;
    return MAX_COST;
  }
}
