import { addCount, sum } from '../../models/counting.ts';

const ROUNDS = 8;
const NOTHING = '';
// The corpora have spaces around apostrophes.
const NEGATIVE_CONTRACTION = /\w+n ?' ?t\b/g;
const OTHER_CONTRACTION = /' ?(s|m|d|ll|re|ve)\b/g;
// How strongly a word is drawn to English words at the same relative place. Weakly: the word orders differ.
const DIAGONAL_PULL = 1;

export interface AlignedWord {
  readonly english: string;
  /** How many times the two were aligned. */
  readonly links: number;
  /** The share of the word's occurrences in which they were. */
  readonly share: number;
}

type Pair = readonly [source: readonly string[], target: readonly string[]];
type Table = Map<string, Map<string, number>>;

const wordsOf = (text: string): string[] =>
  text
    .toLowerCase()
    .replace(NEGATIVE_CONTRACTION, ' not')
    .replace(OTHER_CONTRACTION, '')
    .match(/[a-z]+/g) ?? [];

/** IBM Model 1: the expected number of times that each source word gives each target word. */
function expectedLinks(pairs: readonly Pair[]): Table {
  let links: Table = new Map();
  for (let round = 0; round < ROUNDS; round++) {
    const totals = new Map([...links].map(([word, row]) => [word, sum(row.values())]));
    const chance = (word: string, given: string): number =>
      round === 0 ? 1 : links.get(word)!.get(given)! / (totals.get(word)! + 1);
    const next: Table = new Map();
    for (const [words, target] of pairs) {
      const source = [...words, NOTHING];
      target.forEach((given, place) => {
        const nearness = (at: number): number =>
          at === words.length ? 1 : Math.exp(-DIAGONAL_PULL * Math.abs(at / words.length - place / target.length));
        const chances = source.map((word, at) => chance(word, given) * nearness(at));
        const total = sum(chances);
        source.forEach((word, at) => {
          const row = next.get(word) ?? new Map<string, number>();
          addCount(row, given, chances[at] / total);
          next.set(word, row);
        });
      });
    }
    links = next;
  }
  return links;
}

/** The English word that each romanized word most often stands for, where alignment in both directions agrees. */
export function alignWords(
  sentences: readonly (readonly [romanized: string, english: string])[],
): Map<string, AlignedWord> {
  // Words on both sides are English or names, and need no aligning.
  const pairs = sentences.map(([romanized, english]): Pair => {
    const [source, target] = [wordsOf(romanized), wordsOf(english)];
    return [source.filter((word) => !target.includes(word)), target.filter((word) => !source.includes(word))];
  });
  const forward = expectedLinks(pairs);
  const backward = expectedLinks(pairs.map(([source, target]) => [target, source]));
  const occurrences = new Map<string, number>();
  for (const word of pairs.flatMap(([source]) => source)) addCount(occurrences, word);

  const aligned = new Map<string, AlignedWord>();
  for (const [word, count] of occurrences) {
    for (const [english, there] of forward.get(word) ?? []) {
      const links = Math.sqrt(there * backward.get(english)!.get(word)!);
      if (links > (aligned.get(word)?.links ?? 0)) aligned.set(word, { english, links, share: links / count });
    }
  }
  return aligned;
}
