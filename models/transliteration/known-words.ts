import { openStringTable, type StringTableArrays } from '../text/string-table.ts';
import { EVERYDAY_LEAD } from './context.ts';
import type { Lexicon } from './lexicon.ts';
import { STEPS_PER_NAT } from './ngram-model.ts';
import type { Spelling } from './ranker.ts';

// A stored spelling is its cost in the low byte, then a bit for an everyday spelling, then its native word: a node of
// the lexicon or, counting on from the last of those, a row of the table `unlisted`.
export const EVERYDAY_BIT = 1 << 8;
export const WORD_SHIFT = 9;

/** Words that training has already ranked: those that the search gets wrong, and common ones, to save time. */
export interface KnownWordArrays extends StringTableArrays<'roman'>, StringTableArrays<'unlisted'> {
  readonly firstSpelling: Uint8Array | Uint16Array | Uint32Array;
  readonly spellings: Uint32Array;
}

export function openKnownWords(arrays: KnownWordArrays, lexicon: Lexicon): (word: string) => Spelling[] | undefined {
  const { firstSpelling, spellings } = arrays;
  const words = openStringTable('roman', arrays);
  const unlisted = openStringTable('unlisted', arrays);
  const nodes = lexicon.levels.length;
  return (word) => {
    const row = words.find(word);
    if (row < 0) return undefined;
    const found: Spelling[] = [];
    for (let at = firstSpelling[row]; at < firstSpelling[row + 1]; at++) {
      const node = spellings[at] >>> WORD_SHIFT;
      found.push({
        native: node < nodes ? lexicon.text(node) : unlisted.at(node - nodes),
        score: -(spellings[at] & 0xff) / STEPS_PER_NAT,
        chatLead: spellings[at] & EVERYDAY_BIT ? EVERYDAY_LEAD : 0,
      });
    }
    return found;
  };
}
