import type { IndianLanguage } from '../languages.ts';
import { foldWord } from '../text/fold.ts';
import { type Find, throughEndings } from './endings.ts';
import { type GlossWeights, openGlossTables } from './gloss-tables.ts';
import { soundKey, unstretched } from './sound-key.ts';

/** One language's glosses. Each takes a word as it was typed, and gives null where it has none. */
export interface Lexicon {
  gloss(word: string): string | null;
  /** Only from the everyday vocabulary, as spelt. */
  everyday(word: string): string | null;
  /** For an English root with an ending from this language. */
  mixed(word: string): string | null;
}

export const LONGEST_WORD = 40;
export const SHORTEST_SOUND_KEY = 3;
const SHORTEST_HEAD = 4;
const SHORTEST_ROOT = 3;
const MEMO_ROWS = 32_768;
const ROMAN_WORD = /^[a-z]+$/;
const INNER_MARKS = /['-]/g;

const joined = (head: string, tail: string): string => `${head} ${tail}`.trim();

/** `spellings` gives a Roman word's native spellings, best first. It is slow, so the tables are asked before it. */
export function createLexicon(
  weights: GlossWeights,
  language: IndianLanguage,
  spellings: (word: string) => readonly string[],
): Lexicon {
  const tables = openGlossTables(weights);
  const nativeRelative = throughEndings(weights.meta.nativeEndings, tables.native);
  const soundRelative = throughEndings(weights.meta.soundEndings, tables.sound);
  const memo = new Map<string, string | null>();

  const listed: Find = (word) => tables.roman(word) ?? tables.sound(soundKey(word, language));
  const inflected: Find = (word) => soundRelative(soundKey(word, language));

  const transliterated: Find = (word) => {
    const [best, ...others] = spellings(word);
    if (best === undefined) return undefined;
    return tables.native(best) ?? firstFound(others, tables.native) ?? nativeRelative(best);
  };

  // "hobena", "padamilla": an everyday word typed onto the one before it.
  const runTogether: Find = (word) => {
    for (let cut = SHORTEST_HEAD; cut < word.length - 1; cut++) {
      const tail = tables.everyday(word.slice(cut));
      if (tail === undefined) continue;
      const head = word.slice(0, cut);
      // The vowel that ends the first word is often lost at the join.
      const gloss = firstFound([head, `${head}u`, `${head}a`], listed);
      if (gloss !== undefined) return joined(gloss, tail);
    }
    return undefined;
  };

  function search(folded: string): string | undefined {
    const word = unstretched(folded.replace(INNER_MARKS, ''));
    if (!ROMAN_WORD.test(word)) return tables.native(word) ?? nativeRelative(word);
    const gloss = listed(word);
    if (gloss !== undefined || word.length < SHORTEST_SOUND_KEY) return gloss;
    return transliterated(word) ?? runTogether(word) ?? inflected(word);
  }

  function gloss(word: string): string | null {
    if (word.length > LONGEST_WORD) return null;
    const folded = foldWord(word);
    let english = memo.get(folded);
    if (english === undefined) {
      english = search(folded) ?? null;
      if (memo.size === MEMO_ROWS) memo.clear();
      // A slice of a message would keep the whole message alive.
      memo.set(structuredClone(folded), english);
    }
    return english;
  }

  function mixed(word: string): string | null {
    if (word.length > LONGEST_WORD) return null;
    const folded = foldWord(word).replace(INNER_MARKS, '');
    let bareRoot: string | undefined;
    for (let cut = folded.length - 1; cut >= SHORTEST_ROOT; cut--) {
      const root = folded.slice(0, cut);
      if (!tables.isEnglish(root)) continue;
      const ending = tables.everyday(folded.slice(cut));
      if (ending !== undefined) return joined(root, ending);
      if (cut >= SHORTEST_HEAD) bareRoot ??= root;
    }
    return bareRoot ?? gloss(word);
  }

  return { gloss, mixed, everyday: (word) => tables.everyday(foldWord(word)) ?? null };
}

function firstFound(words: readonly string[], find: Find): string | undefined {
  for (const word of words) {
    const gloss = find(word);
    if (gloss !== undefined) return gloss;
  }
  return undefined;
}
