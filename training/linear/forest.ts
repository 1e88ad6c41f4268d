import { DecisionTreeClassifier } from 'ml-cart';
import type { Random } from '../random.ts';
import { type Dataset, densifier, type Scorer, type SparseRow, selectColumns, subset } from './dataset.ts';

export interface ForestOptions {
  readonly random: Random;
  readonly trees: number;
  /** ml-cart's time grows with the square of this. */
  readonly rowsPerTree: number;
  readonly columnsPerTree: number;
  readonly maxDepth?: number;
  readonly onTree?: (done: number) => void;
}

/**
 * A forest of ml-cart trees that ask whether a feature is present. Each gets a sample of the rows, and a random half
 * of the columns that say most about that sample. Scores are the trees' mean class shares.
 */
export function trainForest(data: Dataset, options: ForestOptions): Scorer {
  const trees = Array.from({ length: options.trees }, (_, grown) => {
    options.onTree?.(grown / options.trees);
    return growTree(data, options);
  });
  return (row) => {
    const votes = Array.from({ length: data.classCount }, () => 0);
    for (const tree of trees) tree(row).forEach((share, label) => (votes[label] += share / trees.length));
    return votes;
  };
}

function growTree(data: Dataset, { random, rowsPerTree, columnsPerTree, maxDepth = 30 }: ForestOptions): Scorer {
  const drawn = Array.from({ length: Math.min(rowsPerTree, data.rows.length) }, () => random.below(data.rows.length));
  // ml-cart tries a threshold wherever the class changes along a sorted column. Rows in class order keep those few.
  const sample = subset(
    data,
    drawn.sort((a, b) => data.labels[a] - data.labels[b]),
  );
  const densify = densifier(random.shuffle(selectColumns(sample, 2 * columnsPerTree)).slice(0, columnsPerTree));
  // For the same reason it can miss a column whose 1s are all of one class, as a telling feature's are. So 1 is "absent".
  const absences = (row: SparseRow): number[] => densify(row).map((value) => (value === 0 ? 1 : 0));
  const tree = new DecisionTreeClassifier({ maxDepth, minNumSamples: 2, gainThreshold: 1e-4 });
  tree.train(sample.rows.map(absences), [...sample.labels]);
  return (row) => tree.root.classify(absences(row)).getRow(0);
}
