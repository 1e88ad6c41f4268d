// These packages ship no types. Only what we call is declared.

declare module 'ml-cart' {
  import type { Matrix } from 'ml-matrix';

  export class DecisionTreeClassifier {
    constructor(options: { maxDepth: number; minNumSamples: number; gainThreshold: number });
    train(rows: number[][], labels: number[]): void;
    /** `classify` gives one row of class shares, which ends at the last class that reached the leaf. */
    readonly root: { classify(row: number[]): Matrix };
  }
}

declare module 'ml-logistic-regression' {
  import type { Matrix } from 'ml-matrix';

  export default class LogisticRegression {
    constructor(options: { numSteps: number; learningRate: number });
    train(rows: Matrix, labels: Matrix): void;
    /** One for each class. Its weights give the log odds of *not* being that class. */
    readonly classifiers: readonly { readonly weights: Matrix }[];
  }
}

declare module 'ml-naivebayes' {
  export class GaussianNB {
    train(rows: number[][], labels: number[]): void;
    readonly means: readonly number[][];
    /** For each class: its log prior, then for each column [1 / (σ√(2π)), −2σ²]. */
    readonly calculateProbabilities: readonly [number, ...[number, number][]][];
  }
}
