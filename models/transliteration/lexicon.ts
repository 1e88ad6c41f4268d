import type { IndianLanguage } from '../languages.ts';
import { letterAt, unitsOf } from './script.ts';
import { firstChildren, type TrieArrays } from './trie.ts';

export const LEVELS_PER_NAT = 12;

export interface LexiconArrays extends TrieArrays {
  /** 0 where no word ends; else 1 + `LEVELS_PER_NAT` × ln(1 + the word's count in running text). */
  readonly levels: Uint8Array;
}

/** The native words of a language, as a trie. A node stands for the letters that lead to it, and -1 for none. */
export class Lexicon {
  readonly levels: Uint8Array;
  /** How many words start with each node's letters. */
  readonly wordsBelow: Int32Array;
  readonly firstChild: Int32Array;
  private readonly letters: TrieArrays['symbols'];
  private readonly units: Uint16Array;

  constructor(arrays: LexiconArrays, language: IndianLanguage) {
    this.levels = arrays.levels;
    this.letters = arrays.symbols;
    this.units = unitsOf(language);
    this.firstChild = firstChildren(arrays);
    this.wordsBelow = countWords(arrays.levels, this.firstChild);
  }

  child(node: number, letter: number): number {
    const { letters } = this;
    const end = this.firstChild[node + 1];
    for (let child = this.firstChild[node]; child < end; child++) if (letters[child] === letter) return child;
    return -1;
  }

  find(native: string, from = 0): number {
    let node = 0;
    for (let at = from; at < native.length && node >= 0; at++) node = this.child(node, letterAt(native, at));
    return node;
  }

  level(native: string): number {
    const node = this.find(native);
    return node < 0 ? 0 : this.levels[node];
  }

  has(native: string): boolean {
    return this.level(native) > 0;
  }

  text(node: number): string {
    const units: number[] = [];
    for (; node > 0; node = this.parent(node)) units.push(this.units[this.letters[node]]);
    return String.fromCharCode(...units.reverse());
  }

  private parent(node: number): number {
    let low = 0;
    let high = node;
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if (this.firstChild[middle] <= node) low = middle;
      else high = middle;
    }
    return low;
  }
}

function countWords(levels: Uint8Array, firstChild: Int32Array): Int32Array {
  const counts = new Int32Array(levels.length);
  for (let node = levels.length - 1; node >= 0; node--) {
    let count = levels[node] > 0 ? 1 : 0;
    for (let child = firstChild[node]; child < firstChild[node + 1]; child++) count += counts[child];
    counts[node] = count;
  }
  return counts;
}
