import LogisticRegression from 'ml-logistic-regression';
import { Matrix } from 'ml-matrix';
import { type Dataset, densifier, type Scorer } from './dataset.ts';

export interface LogisticOptions {
  readonly steps: number;
  /** The size of a step along the mean gradient. */
  readonly rate: number;
}

/**
 * For each class, the weights of its log odds against the rest, and after them the bias. `labels` must use every
 * number from 0 up to their largest.
 */
export function fitLogistic(
  rows: readonly number[][],
  labels: readonly number[],
  { steps, rate }: LogisticOptions,
): number[][] {
  // The package has no intercept, and sums its gradient over the rows.
  const model = new LogisticRegression({ numSteps: steps, learningRate: rate / rows.length });
  model.train(new Matrix(rows.map((row) => [...row, 1])), Matrix.columnVector(labels));
  return model.classifiers.map(({ weights }) => weights.getRow(0).map((weight) => -weight));
}

/** Logistic regression over the chosen `columns`. Scores are log odds. Every class needs a row. */
export function trainLogistic(data: Dataset, columns: readonly number[], options: LogisticOptions): Scorer {
  const densify = densifier(columns);
  const classes = fitLogistic(data.rows.map(densify), data.labels, options);
  return (row) => {
    const dense = densify(row);
    return classes.map((weights) => dense.reduce((sum, value, at) => sum + value * weights[at], weights[dense.length]));
  };
}
