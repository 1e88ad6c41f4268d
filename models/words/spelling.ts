import { foldWord } from '../text/fold.ts';
import { mix } from '../text/hash.ts';
import { LATIN, scriptOf } from '../text/scripts.ts';

/** Only so much of a word is read, so that an endless one costs no more than a long one. */
export const MAX_LETTERS = 30;

const NOT_LETTER_OR_DIGIT = /[^\p{L}\p{M}\p{N}]/gu;
// A bit for each of a, e, i, o and u, counted from a.
const VOWELS = 0x104111;

/** A word as the tagger reads it: folded, without apostrophes or dots, and with "sooooo" cut to "soo". Reused. */
export class Spelling {
  readonly codes = new Uint16Array(MAX_LETTERS);
  /** `hashes[n]` is the hash of the first n letters. */
  readonly hashes = new Int32Array(MAX_LETTERS + 1);
  length = 0;
  /** The script of the last letter that is not Latin, if any. */
  script = LATIN;
  /** How many Roman letters the word starts with. */
  romanLength = 0;
  hasDigit = false;
  hasVowel = false;
  /** A letter stood three times or more in a row. */
  stretched = false;
  /** Where the last apostrophe stood, else 0. */
  apostropheAt = 0;

  get hash(): number {
    return this.hashes[this.length];
  }

  read(text: string, start = 0, end = text.length): this {
    const limit = Math.min(end, start + 4 * MAX_LETTERS);
    if (!this.fill(text, start, limit, false)) {
      const folded = foldWord(text.slice(start, limit)).replace(NOT_LETTER_OR_DIGIT, (sign) =>
        sign === "'" ? sign : '',
      );
      this.fill(folded, 0, folded.length, true);
    }
    return this;
  }

  /** The hash of the letters from `start` to `end`, as if they were a word. */
  hashOf(start: number, end: number): number {
    let hash = 0;
    for (let index = start; index < end; index++) hash = mix(hash, this.codes[index]);
    return hash;
  }

  toString(): string {
    return String.fromCharCode(...this.codes.subarray(0, this.length));
  }

  /** Gives up, returning false, at the first character that needs folding. */
  private fill(text: string, start: number, end: number, folded: boolean): boolean {
    const { codes, hashes } = this;
    let length = 0;
    this.script = LATIN;
    this.romanLength = this.apostropheAt = 0;
    this.hasDigit = this.hasVowel = this.stretched = false;
    for (let index = start; index < end && length < MAX_LETTERS; index++) {
      let code = text.charCodeAt(index);
      if (code > 0x7f) {
        if (!folded) return false;
        this.script = scriptOf(code) || this.script;
      } else if (code >= 0x41) {
        code |= 0x20;
        if ((VOWELS >> (code - 0x61)) & 1) this.hasVowel = true;
      } else if (code >= 0x30 && code <= 0x39) this.hasDigit = true;
      else {
        if (code === 0x27) this.apostropheAt = length;
        continue;
      }
      if (length >= 2 && code === codes[length - 1] && code === codes[length - 2]) {
        this.stretched = true;
        continue;
      }
      codes[length] = code;
      hashes[length + 1] = mix(hashes[length], code);
      length++;
      if (this.script === LATIN) this.romanLength = length;
    }
    this.length = length;
    return true;
  }
}
