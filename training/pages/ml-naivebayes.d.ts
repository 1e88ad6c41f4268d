declare module 'ml-naivebayes' {
  import type { Matrix } from 'ml-matrix';

  export class MultinomialNB {
    /** Logarithms: a row for each class, a column for each feature. */
    conditionalProbability: Matrix;
    priorProbability: Matrix;
    train(rows: Matrix | number[][], labels: number[]): void;
    predict(rows: Matrix | number[][]): number[];
  }
}
