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

// A node is known by where its record starts. Its fields lie together, since the search waits mostly on memory.
/** The node's symbol, above a byte of cost. */
export const ARC = 0;
/** Its first child, above a byte of back-off cost. The next record's first child ends the list. */
export const CHILDREN = 1;
/** The state to back off to. Worked out on the node's first visit, since storing it would double the file. */
export const SHORTER = 2;
export const RECORD = 3;

function toRecords(arrays: NgramArrays): Int32Array {
  const { symbols, costs, backoffs } = arrays;
  const firstChild = firstChildren(arrays);
  const records = new Int32Array(firstChild.length * RECORD).fill(-1);
  for (let node = 0; node < firstChild.length; node++) {
    if (node < symbols.length) records[node * RECORD + ARC] = (symbols[node] << 8) | costs[node];
    records[node * RECORD + CHILDREN] =
      ((firstChild[node] * RECORD) << 8) | (node < backoffs.length ? backoffs[node] : 0);
  }
  return records;
}

/** A back-off n-gram model, read as an automaton whose states are the n-grams that have continuations. */
export class NgramModel {
  readonly records: Int32Array;
  readonly start: number;
  /** Where the last `cost` led. */
  reached = 0;

  constructor(arrays: NgramArrays, edge: number) {
    this.records = toRecords(arrays);
    this.cost(0, edge);
    this.start = this.reached;
  }

  firstChild(state: number): number {
    return this.records[state + CHILDREN] >> 8;
  }

  /** The first child of `state` whose group is not below `group`. */
  firstOfGroup(state: number, group: number): number {
    const { records } = this;
    const least = group << (GROUP_BITS + 8);
    let low = this.firstChild(state);
    let count = group === 0 ? 0 : ((this.firstChild(state + RECORD) - low) / RECORD) | 0;
    while (count > 0) {
      const half = count >> 1;
      // All ones where the middle child is too low. A branch here would be mispredicted half the time.
      const below = (records[low + half * RECORD + ARC] - least) >> 31;
      low += below & ((count - half) * RECORD);
      count = half;
    }
    return low;
  }

  /** The state after going from `state` to its child `node`. */
  enter(state: number, node: number): number {
    const { records } = this;
    if (records[node + SHORTER] < 0) {
      if (state !== 0) this.cost(records[state + SHORTER], records[node + ARC] >> 8);
      records[node + SHORTER] = state === 0 ? 0 : this.reached;
    }
    return this.firstChild(node) < this.firstChild(node + RECORD) ? node : records[node + SHORTER];
  }

  /** The cost of `symbol` in `state`. Sets `reached`. */
  cost(state: number, symbol: number): number {
    const { records } = this;
    const last = (symbol << 8) | ((1 << (GROUP_BITS + 8)) - 1);
    for (let backoff = 0; ; state = records[state + SHORTER]) {
      const end = this.firstChild(state + RECORD);
      for (let node = this.firstOfGroup(state, symbol >> GROUP_BITS); node < end; node += RECORD) {
        const arc = records[node + ARC];
        if (arc > last) break;
        if (arc >> 8 !== symbol) continue;
        this.reached = this.enter(state, node);
        return backoff + (arc & 0xff);
      }
      if (state === 0) break;
      backoff += records[state + CHILDREN] & 0xff;
    }
    this.reached = 0;
    return MAX_COST;
  }
}
