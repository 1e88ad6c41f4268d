import { mix } from '../text/hash.ts';

export const NO_ROW = -1;

const KEY_BYTES = 4;
const LOAD = 0.72;

const strideFor = (width: number): number => Math.ceil((KEY_BYTES + width) / 4);

/** A hash table from non-zero keys to rows of small scores. A row lies beside its key, so a hit reads one cache line. */
export class RowTable {
  readonly words: Int32Array;
  /** Index it with what `find` returns, plus the column. */
  readonly scores: Int8Array;
  readonly width: number;
  private readonly stride: number;
  private readonly slots: number;

  constructor(words: Int32Array, width: number) {
    this.words = words;
    this.scores = new Int8Array(words.buffer, words.byteOffset, words.byteLength);
    this.width = width;
    this.stride = strideFor(width);
    this.slots = words.length / this.stride;
  }

  /** Rows that come first are the quickest to find. */
  static from(rows: ReadonlyMap<number, ArrayLike<number>>, width: number): RowTable {
    const table = new RowTable(new Int32Array((Math.ceil(rows.size / LOAD) + 1) * strideFor(width)), width);
    for (const [key, row] of rows) {
      const at = table.probe(key);
      table.words[at] = key;
      table.scores.set(row, at * 4 + KEY_BYTES);
    }
    return table;
  }

  find(key: number): number {
    const at = this.probe(key);
    return this.words[at] === 0 ? NO_ROW : at * 4 + KEY_BYTES;
  }

  keys(): number[] {
    return Array.from(this.words.filter((key, at) => at % this.stride === 0 && key !== 0));
  }

  private probe(key: number): number {
    const { words, stride } = this;
    let at = ((mix(0, key) & 0x3fffffff) % this.slots) * stride;
    while (words[at] !== key && words[at] !== 0) {
      at += stride;
      if (at === words.length) at = 0;
    }
    return at;
  }
}
