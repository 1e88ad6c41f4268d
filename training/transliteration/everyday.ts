import type { Search } from '../../models/transliteration/search.ts';
import type { Pair } from './sources.ts';

/** A native word of the model-written vocabulary, and the Roman words that share its gloss. */
export interface VocabularyRow {
  readonly native: string;
  readonly romans: readonly string[];
}

/** How far behind the search's best a native word may be, in nats, and still be what the Roman word spells. */
const PLAUSIBLE = 4.5;

const consonants = (roman: string): string => roman.replace(/(?<=.)[aeiou]/g, '');

/** Whether `short` is `full` with inner vowels left out, or all its vowels, or all but its first letter. */
function isShortFor(short: string, full: string): boolean {
  if (short.length === 1) return true;
  const endsAlike = short.at(-1) === full.at(-1) || short === consonants(short);
  return short.length < full.length && endsAlike && consonants(short) === consonants(full);
}

/**
 * The pairs of the vocabulary that are spellings. A row's first Roman word is one, but the rest may be other forms of
 * the word or synonyms, and "chale" must not become चला.
 */
export function everydaySpellings(rows: readonly VocabularyRow[], search: Search): Pair[] {
  return rows.flatMap(({ native, romans }) => {
    const spelt = romans.filter((roman, at) => {
      if (at === 0) return true;
      const candidates = search.candidates(roman);
      const limit = Math.min(...candidates.map(({ cost }) => cost)) + PLAUSIBLE;
      return candidates.some((candidate) => candidate.native === native && candidate.cost <= limit);
    });
    return romans
      .filter((roman) => spelt.some((full) => full === roman || isShortFor(roman, full)))
      .map((roman) => ({ roman, native }));
  });
}
