import { GROUP_BITS } from '../../models/transliteration/ngram-model.ts';
import { ROMAN_LETTERS, romanLetterAt } from '../../models/transliteration/graphones.ts';
import type { Pair } from './sources.ts';

/** The first guess at how likely a Roman letter is to stand for 0, 1, 2 or 3 native letters. */
const LENGTH_PRIOR = [0.3, 1, 0.1, 0.01];
const LENGTHS = LENGTH_PRIOR.length;
const ROUNDS = 6;
const PAIRS_PER_ROUND = 15_000;
const RAREST_GRAPHONE = 1.5;
/** A pair that costs more than this for each Roman letter is a translation or a slip, not a spelling. */
const WORST_COST = 2.6;

export interface Alignment {
  /** For each Roman letter, the native side of its graphones. */
  readonly chunks: string[][];
  /** Each pair's graphones, or null where it has no likely alignment. */
  readonly paths: (number[] | null)[];
}

/** Learns by expectation maximization which native letters each Roman letter stands for, and aligns each pair. */
export function align(pairs: readonly Pair[]): Alignment {
  const ids = new Map<string, number>([['', 0]]);
  const spansByWord = new Map<string, Int32Array>();
  // spans[end * LENGTHS + length] is where the probabilities start for the chunk of that length that ends there.
  const spans = pairs.map(({ native }) => {
    let ofWord = spansByWord.get(native);
    if (ofWord !== undefined) return ofWord;
    spansByWord.set(native, (ofWord = new Int32Array((native.length + 1) * LENGTHS)));
    for (let end = 1; end <= native.length; end++) {
      for (let length = 1; length < LENGTHS && length <= end; length++) {
        const chunk = native.slice(end - length, end);
        if (!ids.has(chunk)) ids.set(chunk, ids.size);
        ofWord[end * LENGTHS + length] = ids.get(chunk)! * ROMAN_LETTERS;
      }
    }
    return ofWord;
  });
  const texts = [...ids.keys()];
  const chunkAt = (cell: number): string => texts[Math.floor(cell / ROMAN_LETTERS)];

  let probabilities = new Float64Array(texts.length * ROMAN_LETTERS).map(
    (_, cell) => LENGTH_PRIOR[chunkAt(cell).length],
  );
  for (let round = 0; round < ROUNDS; round++) {
    const last = round === ROUNDS - 1;
    const stride = last ? 1 : Math.ceil(pairs.length / PAIRS_PER_ROUND);
    // Until the last round, the floor keeps alive what a sample has missed.
    const counts = new Float64Array(probabilities.length).fill(last ? 0 : 1e-3);
    for (let at = round % stride; at < pairs.length; at += stride) expect(pairs[at], spans[at], probabilities, counts);
    const totals = new Float64Array(ROMAN_LETTERS);
    counts.forEach((count, cell) => (totals[cell % ROMAN_LETTERS] += count));
    probabilities = counts.map((count, cell) =>
      last && count < RAREST_GRAPHONE ? 0 : count / totals[cell % ROMAN_LETTERS],
    );
  }

  const graphones = new Map<number, number>();
  const chunks = Array.from({ length: ROMAN_LETTERS }, (_, letter) => {
    const cells = texts.map((_, id) => id * ROMAN_LETTERS + letter).filter((cell) => probabilities[cell] > 0);
    cells.sort((a, b) => probabilities[b] - probabilities[a]);
    for (const cell of cells.splice(1 << GROUP_BITS)) probabilities[cell] = 0;
    cells.forEach((cell, index) => graphones.set(cell, (letter << GROUP_BITS) + index));
    return cells.map(chunkAt);
  });
  const paths = pairs.map(
    (pair, at) => bestCells(pair, spans[at], probabilities)?.map((cell) => graphones.get(cell)!) ?? null,
  );
  return { chunks, paths };
}

let lattice = new Float64Array(0);

/** Two zeroed tables, each of `size` cells, side by side. */
function clearedLattice(size: number): Float64Array {
  if (lattice.length < 2 * size) lattice = new Float64Array(4 * size);
  return lattice.fill(0, 0, 2 * size);
}

/**
 * Fills the first table with the probability of each start of the pair: of all its alignments, or of its best one.
 * For the best, the second table gets the length of the chunk that ends it.
 */
function forwardPass(
  { roman, native }: Pair,
  spans: Int32Array,
  probabilities: Float64Array,
  over: 'all' | 'best',
): Float64Array {
  const width = native.length + 1;
  const size = (roman.length + 1) * width;
  const table = clearedLattice(size);
  const sums = over === 'all';
  table[0] = 1;
  for (let at = 0; at < roman.length; at++) {
    const letter = romanLetterAt(roman, at);
    for (let from = 0; from < width; from++) {
      const before = table[at * width + from];
      for (let end = from; before > 0 && end < width && end - from < LENGTHS; end++) {
        const probability = before * probabilities[spans[end * LENGTHS + end - from] + letter];
        const to = (at + 1) * width + end;
        if (sums) table[to] += probability;
        else if (probability > table[to]) {
          table[to] = probability;
          table[size + to] = end - from;
        }
      }
    }
  }
  return table;
}

/** Adds the expected count of each graphone in the pair, by the forward-backward algorithm. */
function expect(pair: Pair, spans: Int32Array, probabilities: Float64Array, counts: Float64Array): void {
  const { roman, native } = pair;
  const width = native.length + 1;
  const size = (roman.length + 1) * width;
  const table = forwardPass(pair, spans, probabilities, 'all');
  if (table[size - 1] === 0) return;
  table[2 * size - 1] = 1 / table[size - 1];
  for (let at = roman.length - 1; at >= 0; at--) {
    const letter = romanLetterAt(roman, at);
    for (let end = 0; end < width; end++) {
      const backward = table[size + (at + 1) * width + end];
      if (backward * table[(at + 1) * width + end] < 1e-6) continue;
      for (let length = 0; length < LENGTHS && length <= end; length++) {
        const cell = spans[end * LENGTHS + length] + letter;
        const share = backward * probabilities[cell];
        table[size + at * width + end - length] += share;
        counts[cell] += share * table[at * width + end - length];
      }
    }
  }
}

/** The cells of `probabilities` on the pair's likeliest alignment. */
function bestCells(pair: Pair, spans: Int32Array, probabilities: Float64Array): number[] | null {
  const { roman, native } = pair;
  const width = native.length + 1;
  const size = (roman.length + 1) * width;
  const table = forwardPass(pair, spans, probabilities, 'best');
  if (table[size - 1] < Math.exp(-WORST_COST * (roman.length + 1))) return null;
  const cells: number[] = [];
  for (let at = roman.length, end = native.length; at > 0; at--) {
    const length = table[size + at * width + end];
    cells.push(spans[end * LENGTHS + length] + romanLetterAt(roman, at - 1));
    end -= length;
  }
  return cells.reverse();
}
