import { MAX_TEXT_LENGTH } from './limits.ts';
import { isWord } from './token-kinds.ts';

/** The tokens of one text. The arrays are reused from text to text, and only the pages in use take memory. */
export class Tokens {
  count = 0;
  readonly start = new Int32Array(MAX_TEXT_LENGTH);
  readonly end = new Int32Array(MAX_TEXT_LENGTH);
  readonly kind = new Uint8Array(MAX_TEXT_LENGTH);
  /** The part that the models read: all of the token, except where a pretokenized one holds punctuation too. */
  readonly coreStart = new Int32Array(MAX_TEXT_LENGTH);
  readonly coreEnd = new Int32Array(MAX_TEXT_LENGTH);
  /** For a word, two hashes that ignore ASCII letter case; together they identify it. */
  readonly hash = new Int32Array(MAX_TEXT_LENGTH);
  readonly check = new Int32Array(MAX_TEXT_LENGTH);

  add(start: number, end: number, kind: number, hash: number, check: number): void {
    const index = this.count++;
    this.start[index] = this.coreStart[index] = start;
    this.end[index] = this.coreEnd[index] = end;
    this.kind[index] = kind;
    this.hash[index] = hash;
    this.check[index] = check;
  }

  /** Joins tokens that touch. The longest word among them, or else the longest token, stands for the whole. */
  joinTouching(): void {
    const { start, end, kind, coreStart, coreEnd, hash, check } = this;
    const weight = (index: number): number =>
      coreEnd[index] - coreStart[index] + (isWord(kind[index]) ? MAX_TEXT_LENGTH : 0);
    let last = -1;
    for (let index = 0; index < this.count; index++) {
      const touches = last >= 0 && end[last] === start[index];
      if (!touches) start[++last] = start[index];
      end[last] = end[index];
      if (touches && weight(index) <= weight(last)) continue;
      coreStart[last] = coreStart[index];
      coreEnd[last] = coreEnd[index];
      kind[last] = kind[index];
      hash[last] = hash[index];
      check[last] = check[index];
    }
    this.count = last + 1;
  }
}
