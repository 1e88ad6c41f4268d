import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Lattice } from '../../models/words/lattice.ts';
import { addLetterCosts } from '../../models/words/letter-model.ts';
import { Lexicon, LexiconBuilder } from '../../models/words/lexicon.ts';
import { pack, unpack } from '../../models/words/packed-scores.ts';
import { NO_ROW, RowTable, sumsFor } from '../../models/words/row-table.ts';
import { Spelling } from '../../models/words/spelling.ts';
import { reachableAfter, START, STATE_COUNT } from '../../models/words/states.ts';
import { WordCounts } from '../../training/words/word-counts.ts';
import { buildWordModels } from '../../training/words/word-models.ts';

const exactly = <T>(item: fc.Arbitrary<T>, length: number) => fc.array(item, { minLength: length, maxLength: length });
const weight = fc.integer({ min: -30, max: 30 }).map((tenths) => tenths / 10);

test('the lattice gives the marginals that summing over every path gives', () => {
  const cases = fc.tuple(
    exactly(weight, (START + 1) * STATE_COUNT),
    fc.array(exactly(weight, STATE_COUNT), { minLength: 1, maxLength: 3 }),
  );
  const lattice = new Lattice(0);
  const agrees = fc.property(cases, ([transitions, scores]) => {
    lattice.setTransitions(Float32Array.from(transitions));
    lattice.clear();
    for (const row of scores) {
      row.forEach((score, state) => lattice.addNode(state, Math.exp(score)));
      lattice.endToken();
    }
    lattice.finish();

    const mass = scores.map(() => new Float64Array(STATE_COUNT));
    let total = 0;
    const walk = (path: number[], score: number) => {
      if (path.length === scores.length) {
        path.forEach((state, token) => (mass[token][state] += Math.exp(score)));
        total += Math.exp(score);
        return;
      }
      const previous = path.at(-1) ?? START;
      for (let state = 0; state < STATE_COUNT; state++) {
        if (reachableAfter(1 << previous) & (1 << state))
          walk([...path, state], score + transitions[previous * STATE_COUNT + state] + scores[path.length][state]);
      }
    };
    walk([], 0);

    scores.forEach((_, token) => {
      const found = new Float64Array(STATE_COUNT);
      for (let node = lattice.firstNode[token]; node < lattice.firstNode[token + 1]; node++)
        found[lattice.state[node]] = lattice.marginal(node);
      found.forEach((marginal, state) => expect(marginal).toBeCloseTo(mass[token][state] / total, 5));
    });
  });
  fc.assert(agrees, { seed: 1, numRuns: 40 });
});

const columnSums = (rows: number[][], width: number) =>
  Array.from({ length: width }, (_, column) => rows.reduce((sum, row) => sum + row[column], 0));
const byte = fc.integer({ min: -128, max: 127 });

test('packed scores add as their parts do', () => {
  const adds = fc.property(fc.array(exactly(byte, 4), { maxLength: 31 }), (rows) => {
    const sums = new Int32Array(4);
    unpack(
      rows.reduce((sum, row) => sum + pack(row, 0), 0),
      sums,
      0,
    );
    expect(Array.from(sums)).toEqual(columnSums(rows, 4));
  });
  fc.assert(adds, { seed: 2 });
});

test('a row table finds and sums what it was given, and nothing else', () => {
  const entries = fc.uniqueArray(fc.tuple(fc.integer({ min: 1 }), exactly(byte, 11)), {
    selector: ([key]) => key,
    maxLength: 32,
  });
  const keeps = fc.property(entries, (rows) => {
    const table = RowTable.from(new Map(rows), 11);
    const sums = sumsFor(11);
    table.addRows(
      Int32Array.from(rows, ([key]) => table.find(key)),
      rows.length,
      sums,
    );
    expect(Array.from(sums.subarray(0, 11))).toEqual(
      columnSums(
        rows.map(([, row]) => row),
        11,
      ),
    );
    expect(table.rows()).toEqual(new Map(rows));
    expect(table.find(-5)).toBe(NO_ROW);
  });
  fc.assert(keeps, { seed: 3 });
});

test('the lexicon gives back marks and costs, also after it is added to', () => {
  const keeps = fc.property(fc.integer(), fc.nat(2 ** 24 - 1), fc.nat(254), (hash, marks, cost) => {
    const first = new LexiconBuilder();
    first.addMarks(hash, marks);
    const second = new LexiconBuilder(first.build());
    second.addCost(hash, 1, cost);
    const costs = Int32Array.of(255, 255);
    expect(new Lexicon(second.build()).read(hash, costs)).toBe(marks);
    expect(Array.from(costs)).toEqual([255, cost]);
  });
  fc.assert(keeps, { seed: 4, numRuns: 8 });
});

test("the letter model's probabilities, with back-off folded in, sum to about one", () => {
  const words = new WordCounts();
  const spellings = (length: number): string[] =>
    length === 0 ? [''] : spellings(length - 1).flatMap((start) => ['a', 'k', 'l'].map((letter) => start + letter));
  const seen = [1, 2, 3, 4].flatMap(spellings).filter((word) => !/(.)\1\1/.test(word));
  for (const word of seen) words.add(word, 1e9);
  const grams = new RowTable(buildWordModels([words], new Map()).grams, 1);
  const probability = (word: string) => {
    const costs = sumsFor(1);
    addLetterCosts(grams, new Spelling().read(word), costs);
    return Math.exp(-costs[0] / 8);
  };
  const all = [1, 2, 3, 4, 5, 6, 7].flatMap(spellings).filter((word) => !/(.)\1\1/.test(word));
  const total = all.reduce((sum, word) => sum + probability(word), 0);
  // Each letter's cost is rounded to an eighth of a nat.
  expect(Math.abs(Math.log(total))).toBeLessThan(0.125);
  expect(probability('kal')).toBeGreaterThan(100 * probability('zub'));
});
