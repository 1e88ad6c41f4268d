import { openStringTable, type StringTableArrays } from '../text/string-table.ts';
import type { Lexicon } from './lexicon.ts';
import { STEPS_PER_NAT } from './ngram-model.ts';
import type { Spelling } from './ranker.ts';

export const COST_BITS = 8;

/** Words that training has already ranked: those that the search gets wrong, and common ones, to save time. */
export interface KnownWordArrays extends StringTableArrays<'roman'> {
  readonly firstSpelling: Uint8Array | Uint16Array | Uint32Array;
  /** A node of the lexicon, above `COST_BITS` of cost. */
  readonly spellings: Uint32Array;
}

export function openKnownWords(arrays: KnownWordArrays, lexicon: Lexicon): (word: string) => Spelling[] | undefined {
  const { firstSpelling, spellings } = arrays;
  const words = openStringTable('roman', arrays);
  return (word) => {
    const row = words.find(word);
    if (row < 0) return undefined;
    const found: Spelling[] = [];
    for (let at = firstSpelling[row]; at < firstSpelling[row + 1]; at++) {
      const cost = spellings[at] % (1 << COST_BITS);
      found.push({ native: lexicon.text(spellings[at] >>> COST_BITS), score: -cost / STEPS_PER_NAT });
    }
    return found;
  };
}
