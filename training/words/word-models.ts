import { COST_UNITS_PER_NAT, ENGLISH_COLUMN, NAME_COLUMN } from '../../models/words/columns.ts';
import { addLetterCosts } from '../../models/words/letter-model.ts';
import { LexiconBuilder } from '../../models/words/lexicon.ts';
import { RowTable, sumsFor } from '../../models/words/row-table.ts';
import { Spelling } from '../../models/words/spelling.ts';
import type { WordModelArrays } from '../../models/words/weights.ts';
import { UNLISTED_COST } from '../../models/words/word-model.ts';
import { countGrams, GramIndex, keepCommonest } from './letter-counts.ts';
import { totalOf, type WordCounts } from './word-counts.ts';

const MAX_GRAMS = 110_000;
/** A word seen once is likely rarer than that. */
const DISCOUNT = 0.5;
/** A word is listed where that lowers its cost by this much, and it was seen this often. */
const MIN_GAIN = 0.75 * COST_UNITS_PER_NAT;
const MIN_COUNT = 0.2;

/** Makes the letter model's table from its columns, each by place in `index`. */
function gramTable(order: Iterable<number>, index: GramIndex, columns: readonly Int8Array[]): RowTable {
  const rows = new Map<number, number[]>();
  for (const gram of order) {
    const place = index.places.get(gram) as number;
    rows.set(
      gram,
      columns.map((costs) => costs[place]),
    );
  }
  return RowTable.from(rows, columns.length);
}

/** Lists the words of one column whose counts say more than their letters do. */
export function listWords(lexicon: LexiconBuilder, grams: RowTable, column: number, words: WordCounts): void {
  const spelling = new Spelling();
  const costs = sumsFor(grams.width);
  // A root must be listed to be found inside a longer word.
  const listsAll = column === ENGLISH_COLUMN || column === NAME_COLUMN;
  for (const counts of [words.roman, words.native]) {
    const total = totalOf(counts);
    for (const [word, count] of counts) {
      if (count < MIN_COUNT) continue;
      addLetterCosts(grams, spelling.read(word), costs.fill(UNLISTED_COST));
      const byLetters = Math.exp(-costs[column] / COST_UNITS_PER_NAT);
      const cost = -Math.log((count - DISCOUNT * Math.min(count, 1)) / total + byLetters) * COST_UNITS_PER_NAT;
      if (listsAll || cost + MIN_GAIN < costs[column]) lexicon.addCost(spelling.hash, column, cost);
    }
  }
}

/** `columns` are the counts for English, names and each host; `marks` are by hash. */
export function buildWordModels(columns: readonly WordCounts[], marks: ReadonlyMap<number, number>): WordModelArrays {
  const gramCounts = columns.map(countGrams);
  const kept = new Set<number>();
  keepCommonest(kept, gramCounts, MAX_GRAMS);
  const index = new GramIndex(kept);
  const grams = gramTable(
    kept,
    index,
    gramCounts.map((counts) => index.costs(counts)),
  );

  const lexicon = new LexiconBuilder();
  columns.forEach((words, column) => listWords(lexicon, grams, column, words));
  for (const [hash, bits] of marks) lexicon.addMarks(hash, bits);
  return { ...lexicon.build(), grams: grams.words };
}
