import { mix } from '../../models/transliteration/hashing.ts';
import type { TrieArrays } from '../../models/transliteration/trie.ts';

/** A trie under construction. Nodes are numbered as they are made, so a parent comes before its children. */
export class GrowingTrie {
  size = 1;
  readonly parents: Int32Array;
  readonly symbols: Uint16Array;
  private slots = new Int32Array(1 << 16);

  constructor(capacity: number) {
    this.parents = new Int32Array(capacity + 1);
    this.symbols = new Uint16Array(capacity + 1);
  }

  /** The child of `parent` by `symbol`, made if it is new. */
  child(parent: number, symbol: number): number {
    const slot = this.slotOf(parent, symbol);
    if (this.slots[slot] !== 0) return this.slots[slot];
    const node = this.size++;
    this.slots[slot] = node;
    this.parents[node] = parent;
    this.symbols[node] = symbol;
    if (2 * this.size > this.slots.length) {
      this.slots = new Int32Array(4 * this.slots.length);
      for (let old = 1; old <= node; old++) this.slots[this.slotOf(this.parents[old], this.symbols[old])] = old;
    }
    return node;
  }

  /** Lays out the nodes that `keep` accepts, with siblings in the order of `key`. `nodes` tells where each came from. */
  pack(keep: (node: number) => boolean, key: (node: number) => number): { arrays: TrieArrays; nodes: number[] } {
    const lastChild = new Int32Array(this.size);
    const sibling = new Int32Array(this.size);
    for (let node = 1; node < this.size; node++) {
      if (!keep(node)) continue;
      sibling[node] = lastChild[this.parents[node]];
      lastChild[this.parents[node]] = node;
    }
    const nodes = [0];
    const counts: number[] = [];
    for (const node of nodes) {
      const first = nodes.length;
      for (let child = lastChild[node]; child !== 0; child = sibling[child]) {
        let at = nodes.push(child) - 1;
        for (; at > first && key(nodes[at - 1]) > key(child); at--) nodes[at] = nodes[at - 1];
        nodes[at] = child;
      }
      counts.push(nodes.length - first);
    }
    const wide = counts.findLastIndex((count) => count > 0xff) + 1;
    const symbols = nodes.map((node) => this.symbols[node]);
    const arrays = {
      symbols: symbols.some((symbol) => symbol > 0xff) ? new Uint16Array(symbols) : new Uint8Array(symbols),
      wideCounts: new Uint16Array(counts.slice(0, wide)),
      childCounts: new Uint8Array(counts.slice(wide, counts.findLastIndex((count) => count > 0) + 1)),
    };
    return { arrays, nodes };
  }

  private slotOf(parent: number, symbol: number): number {
    const { slots, parents, symbols } = this;
    const mask = slots.length - 1;
    let slot = mix(mix(0, parent), symbol) & mask;
    while (slots[slot] !== 0 && (parents[slots[slot]] !== parent || symbols[slots[slot]] !== symbol)) {
      slot = (slot + 1) & mask;
    }
    return slot;
  }
}
