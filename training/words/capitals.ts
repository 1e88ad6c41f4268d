import { addCount } from '../../models/counting.ts';
import { type Counts, spell } from './word-counts.ts';

const CAPITALIZED = /^\p{Lu}/u;
const WORD = /^\p{L}[\p{L}'’]*$/u;
const LEVEL_EDGES = [0.08, 0.3, 0.62, 0.86];

/** Counts how often each word has a capital in mid-sentence, which tells a name even where it is typed without. */
export class CapitalHabits {
  readonly seen: Counts;
  readonly capitalized: Counts;

  constructor(base?: CapitalHabits) {
    this.seen = new Map(base?.seen);
    this.capitalized = new Map(base?.capitalized);
  }

  /** Only writers who use capitals, and not everywhere, tell anything. */
  add(words: readonly string[]): void {
    const inside = words.filter(
      (word, index) => index > 0 && WORD.test(word) && (WORD.test(words[index - 1]) || words[index - 1] === ','),
    );
    const capitals = inside.filter((word) => CAPITALIZED.test(word)).length;
    if (capitals === 0 || capitals > 0.6 * inside.length) return;
    for (const word of inside) {
      const spelt = spell(word);
      addCount(this.seen, spelt, 1);
      if (CAPITALIZED.test(word)) addCount(this.capitalized, spelt, 1);
    }
  }

  /** From 1 (never) to 5 (always), for each word seen. */
  *levels(): Generator<[word: string, level: number]> {
    for (const [word, seen] of this.seen) {
      const share = ((this.capitalized.get(word) ?? 0) + 0.15) / (seen + 0.5);
      yield [word, 1 + LEVEL_EDGES.filter((edge) => share > edge).length];
    }
  }
}
