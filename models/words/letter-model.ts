import { LATIN } from '../text/scripts.ts';
import { NO_ROW, type RowTable } from './row-table.ts';
import { MAX_LETTERS, type Spelling } from './spelling.ts';

// A character 5-gram model for each column. An n-gram is its symbols packed into one integer, the newest lowest.
// Its row has the back-off weights already folded in (Heafield et al. 2012), so a word's cost is the plain sum of the
// rows of the longest known n-gram at each position.
export const ORDER = 5;
export const SYMBOL_BITS = 6;

const OTHER_ROMAN = 27;
const ROMAN_START = 28;
const ROMAN_END = 29;
const NATIVE_START = 30;
const NATIVE_END = 31;
// Other scripts share 32 symbols. That is enough, as only languages of the same script are ever compared.
const FIRST_NATIVE = 32;

export const SYMBOL_COUNT = 1 << SYMBOL_BITS;
export const MAX_SYMBOLS = MAX_LETTERS + 2;

export const isStartSymbol = (symbol: number): boolean => symbol === ROMAN_START || symbol === NATIVE_START;

/** The last `length` symbols of an n-gram. */
export const lastSymbols = (gram: number, length: number): number => gram & ((1 << (SYMBOL_BITS * length)) - 1);

/** Writes the word's symbols, between those for its start and end, and returns how many there are. */
export function writeSymbols({ codes, length, script }: Spelling, symbols: Uint8Array): number {
  const roman = script === LATIN;
  symbols[0] = roman ? ROMAN_START : NATIVE_START;
  for (let index = 0; index < length; index++) {
    const code = codes[index];
    if (!roman) symbols[index + 1] = FIRST_NATIVE + (code % 32);
    else symbols[index + 1] = code >= 0x61 && code <= 0x7a ? code - 0x60 : OTHER_ROMAN;
  }
  symbols[length + 1] = roman ? ROMAN_END : NATIVE_END;
  return length + 2;
}

const symbols = new Uint8Array(MAX_SYMBOLS);
const rows = new Int32Array(MAX_SYMBOLS);

/** Adds the cost of the word's letters to each of `costs`. */
export function addLetterCosts(grams: RowTable, spelling: Spelling, costs: Int32Array): void {
  const count = writeSymbols(spelling, symbols);
  let gram = 0;
  let length = 0;
  for (let index = 0; index < count; index++) {
    gram = (lastSymbols(gram, ORDER - 1) << SYMBOL_BITS) | symbols[index];
    length = Math.min(length + 1, ORDER);
    let row = grams.find(gram);
    // Every single symbol has a row, so this ends.
    while (row === NO_ROW) {
      gram = lastSymbols(gram, --length);
      row = grams.find(gram);
    }
    rows[index] = row;
  }
  grams.addRows(rows, count, costs);
}
