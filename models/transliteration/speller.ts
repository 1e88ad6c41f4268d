import type { IndianLanguage } from '../languages.ts';
import {
  CONTEXT_FEATURES,
  type Context,
  contextFeatures,
  DOUBLING_FEATURES,
  doubling,
  doublingFeatures,
} from './context.ts';
import { describe, FEATURES, MODEL_FEATURES, type NativeModels } from './features.ts';
import { sumSparse } from './hashing.ts';
import { openKnownWords } from './known-words.ts';
import { Lexicon } from './lexicon.ts';
import { NgramModel } from './ngram-model.ts';
import { isSpellable } from './plain-spelling.ts';
import { rank, type Spelling } from './ranker.ts';
import { WORD_EDGE } from './script.ts';
import { createSearch, GRAPHONE_EDGE, type Search } from './search.ts';
import type { SpellerParts } from './weights.ts';

/** The best spelling and five alternatives. */
export const MAX_SPELLINGS = 6;
/** Neighbours can overturn a lead of this many nats at most. */
export const CONTEXT_REACH = 5;
export const MAX_CANDIDATES = 64;
const MEMO_SIZE = 32_768;

export interface Speller {
  /** The spellings of a word of a to z, best first; none for any other string. */
  spell(word: string): readonly Spelling[];
  /** The best of the spellings of `context.word` between its neighbours. */
  choose(spellings: readonly Spelling[], context: Context): string;
  /** `native` as it is written before the spelling `next`. */
  join(native: string, next: string): string;
}

export type SearchParts = Pick<SpellerParts, 'chunks' | 'joint' | 'letters' | 'lexicon'>;

export interface OpenModels extends NativeModels {
  readonly search: Search;
}

export function openModels(parts: SearchParts, language: IndianLanguage): OpenModels {
  const lexicon = new Lexicon(parts.lexicon, language);
  const joint = new NgramModel(parts.joint, GRAPHONE_EDGE);
  const letters = new NgramModel(parts.letters, WORD_EDGE);
  return { lexicon, letters, search: createSearch({ language, chunks: parts.chunks, joint, lexicon }) };
}

export function createSpeller(parts: SpellerParts, language: IndianLanguage): Speller {
  const models = openModels(parts, language);
  const known = openKnownWords(parts.known, models.lexicon);
  const rows = new Float32Array(MAX_CANDIDATES * FEATURES);
  const hashes = new Int32Array(CONTEXT_FEATURES);
  const memo = new Map<string, readonly Spelling[]>();

  function search(word: string): Spelling[] {
    const candidates = models.search(word);
    describe(models, word, candidates, rows);
    return rank(parts.ranker, word, candidates, rows, MODEL_FEATURES).slice(0, MAX_SPELLINGS);
  }

  return {
    spell(word) {
      let spellings = memo.get(word);
      if (spellings !== undefined) return spellings;
      if (!isSpellable(word)) return [];
      spellings = known(word) ?? search(word);
      if (memo.size === MEMO_SIZE) memo.clear();
      // The key is a copy, since a slice would keep its whole message in memory.
      memo.set(` ${word}`.trimStart(), spellings);
      return spellings;
    },
    choose(spellings, context) {
      const floor = spellings[0].score - CONTEXT_REACH;
      let best = spellings[0].native;
      if (spellings.length === 1 || spellings[1].score < floor) return best;
      let bestScore = -Infinity;
      for (const { native, score } of spellings) {
        if (score < floor) break;
        contextFeatures(context, native, hashes);
        const total = score + sumSparse(parts.context.weights, hashes, CONTEXT_FEATURES);
        if (total > bestScore) [best, bestScore] = [native, total];
      }
      return best;
    },
    join(native, next) {
      const consonant = language === 'ta' && native !== '' ? doubling(native, next) : '';
      if (consonant === '') return native;
      doublingFeatures(native, next, hashes);
      return sumSparse(parts.context.weights, hashes, DOUBLING_FEATURES) > 0 ? native + consonant : native;
    },
  };
}

export interface SpeltWord {
  /** The spelling that suits the neighbours, or '' where the word has none. */
  readonly native: string;
  readonly spellings: readonly Spelling[];
}

/** Spells words that follow one another, between the words `before` and `after`, which are left as they are. */
export function spellClause(
  speller: Speller,
  words: readonly string[],
  { before = '', after = '' }: { before?: string; after?: string } = {},
): SpeltWord[] {
  const spelt = words.map((word, at) => {
    const spellings = speller.spell(word);
    const context = { before: at > 0 ? words[at - 1] : before, word, after: words[at + 1] ?? after };
    return { native: spellings.length > 0 ? speller.choose(spellings, context) : '', spellings };
  });
  for (let at = 1; at < spelt.length; at++) spelt[at - 1].native = speller.join(spelt[at - 1].native, spelt[at].native);
  return spelt;
}
