import type { IndianLanguage } from '../languages.ts';
import {
  CONTEXT_FEATURES,
  type Context,
  contextFeatures,
  DOUBLING_FEATURES,
  doubling,
  doublingFeatures,
  inChatOrder,
  REGISTER_FEATURES,
  registerFeatures,
  rivalsOf,
  scoreIn,
} from './context.ts';
import { describe, FEATURES, MODEL_FEATURES, type NativeModels } from './features.ts';
import { GRAPHONE_EDGE } from './graphones.ts';
import { sumSparse } from './hashing.ts';
import { openKnownWords } from './known-words.ts';
import { Lexicon } from './lexicon.ts';
import { memoize } from './memo.ts';
import { NgramModel } from './ngram-model.ts';
import { isSpellable } from './plain-spelling.ts';
import { rank, type Spelling } from './ranker.ts';
import { WORD_EDGE } from './script.ts';
import { BEAM, Search } from './search.ts';
import type { SpellerParts } from './weights.ts';

/** The best spelling and five alternatives. */
export const MAX_SPELLINGS = 6;
/** The log odds from which a message counts as prose. Chat is the default. */
const FORMAL_ODDS = 2;
// In prose, a word that nearly spells a known word is mostly a slip. In chat it is mostly a word that the lexicon lacks,
// so there a spelling loses this share of its joint cost beyond a fair margin over the cheapest.
const CHAT_DISTRUST = 0.8;
const FAIR_COST = 2;
const STRETCHED = /(.)\1\1/;
/** Words a language. Each takes up to a kilobyte, and all eight memos must fit a function of 512 MB. */
const MEMO_SIZE = 16_384;

export interface Speller {
  /** The spellings of a word of a to z, best first; none for any other string. */
  spell(word: string): readonly Spelling[];
  /** Whether a message of these words is prose rather than chat. */
  isFormal(words: readonly string[]): boolean;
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
  return { lexicon, letters, search: new Search(language, parts.chunks, joint, lexicon) };
}

export function createSpeller(parts: SpellerParts, language: IndianLanguage): Speller {
  const models = openModels(parts, language);
  const known = openKnownWords(parts.known, models.lexicon);
  const rows = new Float32Array(BEAM * FEATURES);
  const hashes = new Int32Array(CONTEXT_FEATURES);

  function search(word: string): Spelling[] {
    const candidates = models.search.candidates(word);
    if (candidates.length === 1) return [{ native: candidates[0].native, score: 0, chatLead: 0 }];
    describe(models, word, candidates, rows);
    const cheapest = candidates.reduce((least, { cost }) => Math.min(least, cost), Infinity);
    const distrust = (native: string): number => {
      const { cost } = candidates.find((candidate) => candidate.native === native)!;
      return -CHAT_DISTRUST * Math.max(0, cost - cheapest - FAIR_COST);
    };
    return inChatOrder(rank(parts.ranker, word, candidates, rows, MODEL_FEATURES), distrust).slice(0, MAX_SPELLINGS);
  }

  /** "nahiiii" and "yaaaar": a stretched letter stands for one or for two, whichever gives the commoner word. */
  function unstretch(word: string): Spelling[] {
    const [once, twice] = ['$1', '$1$1']
      .map((letters) => word.replace(new RegExp(`${STRETCHED.source}+`, 'g'), letters))
      .map((shorter) => known(shorter) ?? search(shorter));
    const level = ([best]: Spelling[]): number => (best === undefined ? -1 : models.lexicon.level(best.native));
    return level(once) > level(twice) ? once : twice;
  }

  return {
    spell: memoize(MEMO_SIZE, (word) => {
      if (!isSpellable(word)) return [];
      return known(word) ?? (STRETCHED.test(word) ? unstretch(word) : search(word));
    }),
    isFormal(words) {
      let odds = 0;
      for (const word of words) {
        if (word !== '') odds += sumSparse(parts.context.register, registerFeatures(word, hashes), REGISTER_FEATURES);
      }
      return odds > FORMAL_ODDS;
    },
    choose(spellings, context) {
      if (spellings.length === 1) return spellings[0].native;
      const rivals = rivalsOf(spellings, context.formal);
      let best = rivals[0].native;
      let bestScore = -Infinity;
      for (let at = 0; at < rivals.length && rivals.length > 1; at++) {
        contextFeatures(context, rivals[at].native, hashes);
        const score = scoreIn(rivals[at], context.formal) + sumSparse(parts.context.weights, hashes, CONTEXT_FEATURES);
        if (score <= bestScore) continue;
        best = rivals[at].native;
        bestScore = score;
      }
      return best;
    },
    join(native, next) {
      const consonant = language === 'ta' ? doubling(native, next) : '';
      if (consonant === '') return native;
      doublingFeatures(native, next, hashes);
      return sumSparse(parts.context.weights, hashes, DOUBLING_FEATURES) > 0 ? native + consonant : native;
    },
  };
}
