import { MAX_TEXT_LENGTH } from './limits.ts';

// What a token is. Words come first, by their letter case.
export const LOWER_WORD = 0;
export const TITLE_WORD = 1;
export const UPPER_WORD = 2;
export const MIXED_CASE_WORD = 3;
export const CASELESS_WORD = 4;
export const NUMBER = 5;
export const PUNCTUATION = 6;
export const MENTION = 7;
export const HASHTAG = 8;
export const LINK = 9;
export const PICTURE = 10;
export const KIND_COUNT = 11;

export const isWord = (kind: number): boolean => kind < NUMBER;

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
