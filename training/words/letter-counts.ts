import { addCount } from '../../models/counting.ts';
import { COST_UNITS_PER_NAT } from '../../models/words/columns.ts';
import {
  isStartSymbol,
  lastSymbols,
  MAX_SYMBOLS,
  ORDER,
  SYMBOL_BITS,
  SYMBOL_COUNT,
  writeSymbols,
} from '../../models/words/letter-model.ts';
import { Spelling } from '../../models/words/spelling.ts';
import { type WordCounts } from './word-counts.ts';

export type GramCounts = Map<number, number>;

/** The share of a count that goes to shorter contexts, and a further amount for each different letter seen. */
const ESCAPE_PER_LETTER = 2.5;
const LETTERS = 30;
/** Native words are only ever told apart between languages of one script, for which this is ample. */
const NATIVE_ORDER = 3;

export const gramLength = (gram: number): number => Math.ceil((32 - Math.clz32(gram)) / SYMBOL_BITS);

const contextOf = (gram: number): number => gram >> SYMBOL_BITS;
const shorten = (gram: number): number => lastSymbols(gram, gramLength(gram) - 1);

/** The letter model stands for words not yet seen, so a frequent word counts little more than a rare one. */
const typeWeight = (count: number): number => (count < 1 ? Math.sqrt(count) : 1 + 0.5 * Math.log(count));

export function countGrams({ roman, native }: WordCounts): GramCounts {
  const byLength = Array.from({ length: ORDER + 1 }, (): GramCounts => new Map());
  const spelling = new Spelling();
  const symbols = new Uint8Array(MAX_SYMBOLS);
  for (const [counts, order] of [
    [roman, ORDER],
    [native, NATIVE_ORDER],
  ] as const) {
    for (const [word, count] of counts) {
      const length = writeSymbols(spelling.read(word), symbols);
      const weight = typeWeight(count);
      for (let index = 1, gram = symbols[0]; index < length; index++) {
        gram = (lastSymbols(gram, order - 1) << SYMBOL_BITS) | symbols[index];
        addCount(byLength[Math.min(index + 1, order)], gram, weight);
      }
    }
  }
  for (let length = ORDER; length > 1; length--) {
    for (const [gram, count] of byLength[length]) addCount(byLength[length - 1], shorten(gram), count);
  }
  const all: GramCounts = new Map();
  for (const counts of byLength) for (const [gram, count] of counts) all.set(gram, count);
  return all;
}

/** Adds to `kept` the commonest n-grams, up to `limit` in all, each with the shorter ones that it rests on. */
export function keepCommonest(kept: Set<number>, columns: readonly GramCounts[], limit: number): void {
  const totals: GramCounts = new Map();
  for (const counts of columns) for (const [gram, count] of counts) addCount(totals, gram, count);
  const keep = (gram: number): void => {
    if (gram === 0 || kept.has(gram)) return;
    kept.add(gram);
    keep(contextOf(gram));
    keep(shorten(gram));
  };
  for (let symbol = 1; symbol < SYMBOL_COUNT; symbol++) keep(symbol);
  for (const [gram] of [...totals].sort((a, b) => b[1] - a[1])) {
    if (kept.size >= limit) break;
    keep(gram);
  }
}

/** The kept n-grams, shortest first, with the places of the two that each rests on. Place 0 is the empty one. */
export class GramIndex {
  readonly grams: Int32Array;
  readonly context: Int32Array;
  readonly shorter: Int32Array;
  readonly places: ReadonlyMap<number, number>;

  constructor(kept: ReadonlySet<number>) {
    this.grams = Int32Array.from([0, ...kept]).sort();
    const places = new Map(Array.from(this.grams, (gram, place) => [gram, place]));
    this.context = this.grams.map((gram) => places.get(contextOf(gram)) ?? 0);
    this.shorter = this.grams.map((gram) => places.get(shorten(gram)) ?? 0);
    this.places = places;
  }

  /** One column of the letter model, by place: Witten-Bell smoothing, with the back-off weights folded in. */
  costs(counts: GramCounts): Int8Array {
    const { grams, context, shorter, places } = this;
    const own = new Float64Array(grams.length);
    const total = new Float64Array(grams.length);
    const escaped = new Float64Array(grams.length);
    for (const [gram, count] of counts) {
      const from = places.get(contextOf(gram));
      if (from === undefined) continue;
      const place = places.get(gram);
      const escape = ESCAPE_PER_LETTER * Math.min(count, 1);
      total[from] += count + escape;
      escaped[from] += place === undefined ? count + escape : escape;
      if (place !== undefined) own[place] = count;
    }

    const backOff = total.map((sum, place) => (sum > 0 ? escaped[place] / sum : 1));
    const probability = new Float64Array(grams.length).fill(1 / LETTERS);
    // The log of the weight of backing off all the way from each n-gram.
    const allTheWay = new Float64Array(grams.length);
    const costs = new Int8Array(grams.length);
    for (let place = 1; place < grams.length; place++) {
      const from = context[place];
      probability[place] =
        (own[place] > 0 ? own[place] / total[from] : 0) + backOff[from] * probability[shorter[place]];
      allTheWay[place] = Math.log(backOff[place]) + allTheWay[shorter[place]];
      const logProbability = isStartSymbol(grams[place]) ? 0 : Math.log(probability[place]);
      const cost = -(logProbability + allTheWay[place] - allTheWay[from]) * COST_UNITS_PER_NAT;
      costs[place] = Math.max(-128, Math.min(127, Math.round(cost)));
    }
    return costs;
  }
}
