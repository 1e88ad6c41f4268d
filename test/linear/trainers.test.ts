import { describe, expect, test } from 'vitest';
import { densifier, selectColumns, Vocabulary } from '../../training/linear/dataset.ts';
import { trainForest } from '../../training/linear/forest.ts';
import { trainGaussianBayes } from '../../training/linear/gaussian-bayes.ts';
import { trainLogistic } from '../../training/linear/logistic.ts';
import { linearScorer, trainSvm } from '../../training/linear/svm.ts';
import { createRandom } from '../../training/random.ts';

/** Rows of noise, each with one of its class's two signs. The noise takes the first columns. */
function signedRows(classCount: number) {
  const random = createRandom(1);
  const vocabulary = new Vocabulary<string>();
  const noise = Array.from({ length: 20 }, (_, at) => `noise ${at}`);
  vocabulary.learn(noise);
  const labels = Array.from({ length: 120 }, (_, at) => at % classCount);
  const rows = labels.map((label) =>
    vocabulary.learn([random.pick(noise), random.pick(noise), `sign ${label} ${random.below(2)}`]),
  );
  return { vocabulary, data: { rows, labels, classCount, columnCount: vocabulary.columns.size } };
}

type Data = ReturnType<typeof signedRows>['data'];

const trainers = {
  svm: (data: Data) => linearScorer(trainSvm(data, { random: createRandom(1) })),
  forest: (data: Data) => trainForest(data, { random: createRandom(1), trees: 25, rowsPerTree: 60, columnsPerTree: 6 }),
  logistic: (data: Data) => trainLogistic(data, selectColumns(data, 12), { steps: 50, rate: 2 }),
  bayes: (data: Data) => trainGaussianBayes(data, selectColumns(data, 12).reverse(), 0.01),
};

describe.each(Object.entries(trainers))('%s', (_name, train) => {
  test.each([2, 3])('finds the signs of %i classes among noise', (classCount) => {
    const { vocabulary, data } = signedRows(classCount);
    const score = train(data);
    for (let label = 0; label < classCount; label++) {
      const scores = score(vocabulary.encode(['noise 3', `sign ${label} 1`, 'never seen']));
      expect(scores).toHaveLength(classCount);
      expect(scores.indexOf(Math.max(...scores))).toBe(label);
    }
  });
});

test('the SVM reaches the optimum of a problem that can be solved by hand', () => {
  // w²/2 + 2C(1 − w)² is least at w = 4C / (1 + 4C).
  const vocabulary = new Vocabulary<string>();
  const rows = [vocabulary.learn(['x'], [1]), vocabulary.learn(['x'], [-1])];
  const data = { rows, labels: [0, 1], classCount: 2, columnCount: 1 };
  const { weights, biases } = trainSvm(data, { random: createRandom(1), cost: 0.25 });
  expect(weights[0]).toBeCloseTo(0.5, 1);
  expect(biases[0]).toBeCloseTo(0, 1);
});

test('a heavier row wins a disagreement', () => {
  const row = new Vocabulary<string>().learn(['x']);
  const data = { rows: [row, row, row], labels: [0, 0, 1], classCount: 2, columnCount: 1 };
  const [first, second] = linearScorer(trainSvm(data, { random: createRandom(1), rowWeights: [1, 1, 6] }))(row);
  expect(second).toBeGreaterThan(first);
});

test('selection puts the signs first', () => {
  const { data } = signedRows(3);
  expect(selectColumns(data, 6).sort((a, b) => a - b)).toEqual([20, 21, 22, 23, 24, 25]);
});

test('repeated features add up, and dense rows follow the order of the chosen columns', () => {
  const row = new Vocabulary<string>().learn(['a', 'b', 'a', 'c']);
  expect(densifier([2, 7, 0])(row)).toEqual([1, 0, 2]);
});
