import type { IndianLanguage } from '../languages.ts';
import { memoize } from '../transliteration/memo.ts';
import { type Find, throughEndings } from './endings.ts';
import { type GlossWeights, openGlossTables } from './gloss-tables.ts';
import { createGrammar } from './grammar.ts';
import type { SenseChooser } from './senses.ts';
import { soundKey, unstretched } from './sound-key.ts';
import { tableForm } from './table-form.ts';

/** One language's glosses. Each takes a word as it was typed, and gives null where it has none. */
export interface Lexicon {
  gloss(this: void, word: string): string | null;
  /** For an English root with an ending from this language. */
  mixed(this: void, word: string): string | null;
  readonly sense: SenseChooser;
}

const LONGEST_WORD = 40;
const SHORTEST_GUESSED = 3;
const SHORTEST_LOAN = 4;
// A short word's other spellings are mostly other words, so only its best is looked up.
const SHORTEST_RESPELT = 7;
const SPELLINGS_TRIED = 3;
// What a word may lose where an ending joins it: `veedu` + `la`, `padam` + `athil`.
const LOST_AT_JOIN = ['', 'u', 'a', 'am'];
const MEMO_ROWS = 32_768;
const ROMAN_WORD = /^[a-z]+$/;
const COUNTED = /^(\d+)([a-z]{3,})$/;
const INNER_MARKS = /['-]/g;

/** `spellings` gives a Roman word's native spellings, best first. It is slow, so the tables are asked before it. */
export function createLexicon(
  weights: GlossWeights,
  language: IndianLanguage,
  spellings: (word: string) => readonly string[],
): Lexicon {
  const tables = openGlossTables(weights);
  const nativeRelative = throughEndings(weights.meta.nativeEndings, tables.native);
  const soundRelative = throughEndings(weights.meta.soundEndings, tables.sound);
  const grammar = createGrammar(weights.meta.grammar);

  const listed: Find = (word) => tables.roman(word) ?? grammar.verb(word) ?? tables.sound(soundKey(word, language));
  const listedStem: Find = (stem) =>
    firstFound(
      LOST_AT_JOIN.map((lost) => stem + lost),
      listed,
    );
  const english: Find = (word) => (word.length >= SHORTEST_LOAN && tables.isEnglish(word) ? word : undefined);

  function guess(word: string): string | undefined {
    const natives = spellings(word).slice(0, word.length < SHORTEST_RESPELT ? 1 : SPELLINGS_TRIED);
    return (
      firstFound(natives.slice(0, 1), tables.native) ??
      grammar.withCase(word, tables.everyday) ??
      firstFound(natives.slice(1), tables.native) ??
      grammar.withCase(word, english) ??
      grammar.withCase(word, listedStem) ??
      firstFound(natives.slice(0, 1), nativeRelative) ??
      soundRelative(soundKey(word, language)) ??
      grammar.withCase(word, (stem) => grammar.withCase(stem, listedStem))
    );
  }

  function search(folded: string): string | undefined {
    const [, count, unit] = COUNTED.exec(folded) ?? [];
    if (count !== undefined && tables.everyday(unit)) return `${count} ${tables.everyday(unit)}`;
    const word = unstretched(folded.replace(INNER_MARKS, ''));
    if (!ROMAN_WORD.test(word)) return tables.native(word) ?? nativeRelative(word);
    return listed(word) ?? (word.length < SHORTEST_GUESSED ? undefined : guess(word));
  }

  const glossOf = memoize(MEMO_ROWS, (folded) => search(folded) ?? null);
  const gloss = (word: string): string | null => (word.length > LONGEST_WORD ? null : glossOf(tableForm(word)));

  function mixed(word: string): string | null {
    if (word.length > LONGEST_WORD) return null;
    const folded = tableForm(word).replace(INNER_MARKS, '');
    return grammar.withCase(folded, english) ?? grammar.withCase(folded, (root) => root) ?? gloss(word);
  }

  return { gloss, mixed, sense: grammar.sense };
}

function firstFound(words: readonly string[], find: Find): string | undefined {
  for (const word of words) {
    const gloss = find(word);
    if (gloss !== undefined) return gloss;
  }
  return undefined;
}
