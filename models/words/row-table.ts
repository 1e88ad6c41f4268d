export const NO_ROW = -1;

/** Low, since half of all searches are for keys that are not there. */
const LOAD = 0.6;
/** Scores are stored plus this, so that several can be summed in one integer. */
const BIAS = 128;

const strideFor = (width: number): number => 1 + Math.ceil(width / 4);

/** A hash table from non-zero keys to rows of one-byte scores. A row lies beside its key, in one cache line. */
export class RowTable {
  readonly words: Int32Array;
  readonly width: number;
  private readonly stride: number;
  /** Turns a 30-bit hash into a slot. */
  private readonly slotsPerHash: number;

  constructor(words: Int32Array, width: number) {
    this.words = words;
    this.width = width;
    this.stride = strideFor(width);
    this.slotsPerHash = words.length / this.stride / 2 ** 30;
  }

  /** Rows that come first are the quickest to find. */
  static from(rows: ReadonlyMap<number, ArrayLike<number>>, width: number): RowTable {
    const table = new RowTable(new Int32Array((Math.ceil(rows.size / LOAD) + 1) * strideFor(width)), width);
    const bytes = new Uint8Array(table.words.buffer);
    for (const [key, scores] of rows) {
      const row = table.probe(key);
      table.words[row] = key;
      for (let column = 0; column < width; column++) bytes[4 * (row + 1) + column] = scores[column] + BIAS;
    }
    return table;
  }

  find(key: number): number {
    const row = this.probe(key);
    return this.words[row] === 0 ? NO_ROW : row;
  }

  /** Adds the first `count` of `rows` to `sums`, whose length must reach a multiple of four. */
  addRows(rows: Int32Array, count: number, sums: Int32Array): void {
    const { words, stride } = this;
    const bias = BIAS * count;
    for (let word = 1, column = 0; word < stride; word++, column += 4) {
      let even = 0;
      let odd = 0;
      for (let index = 0; index < count; index++) {
        const four = words[rows[index] + word];
        even = (even + (four & 0xff00ff)) | 0;
        odd = (odd + ((four >> 8) & 0xff00ff)) | 0;
      }
      sums[column] += (even & 0xffff) - bias;
      sums[column + 1] += (odd & 0xffff) - bias;
      sums[column + 2] += (even >> 16) - bias;
      sums[column + 3] += (odd >> 16) - bias;
    }
  }

  /** What `from` was given. */
  rows(): Map<number, number[]> {
    const { words, stride, width } = this;
    const bytes = new Uint8Array(words.buffer, words.byteOffset, words.byteLength);
    const rows = new Map<number, number[]>();
    for (let row = 0; row < words.length; row += stride) {
      const scores = bytes.subarray(4 * (row + 1), 4 * (row + 1) + width);
      if (words[row] !== 0)
        rows.set(
          words[row],
          Array.from(scores, (score) => score - BIAS),
        );
    }
    return rows;
  }

  private probe(key: number): number {
    const { words, stride } = this;
    let row = (((Math.imul(key ^ (key >> 15), 0x9e3779b1) >>> 2) * this.slotsPerHash) | 0) * stride;
    for (let found = words[row]; found !== key && found !== 0; found = words[row]) {
      row += stride;
      if (row === words.length) row = 0;
    }
    return row;
  }
}

/** Room for the sums of rows of this width. */
export const sumsFor = (width: number): Int32Array => new Int32Array(4 * Math.ceil(width / 4));
