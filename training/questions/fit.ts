import { type Features, featureValue, type View } from '../../models/questions/features.ts';
import type { LinearModel } from '../../models/questions/linear-model.ts';
import { RowTable } from '../../models/words/row-table.ts';
import { type Dataset, Vocabulary } from '../linear/dataset.ts';
import { type SvmOptions, trainSvm } from '../linear/svm.ts';

export interface ViewDataset extends Dataset {
  readonly views: readonly View[];
  /** The feature of each column. */
  readonly hashes: readonly number[];
}

export interface FitOptions extends SvmOptions {
  /** The features with the largest and most used weights are kept, up to this many. */
  readonly maxFeatures: number;
  /** Keep the scores of only the first so many classes. */
  readonly width?: number;
}

export interface Fitted {
  readonly model: LinearModel;
  readonly rows: Int32Array;
}

export function viewDataset(
  examples: readonly Features[],
  views: readonly View[],
  { labels, classCount }: Pick<Dataset, 'labels' | 'classCount'>,
): ViewDataset {
  const vocabulary = new Vocabulary<number>();
  const rows = examples.map((features) => {
    const values = views.map((view) => features[view].map(() => featureValue(view, features[view].length)));
    const joined = (lists: readonly (readonly number[])[]): number[] => ([] as number[]).concat(...lists);
    return vocabulary.learn(joined(views.map((view) => features[view])), joined(values));
  });
  const hashes = [...vocabulary.columns.keys()];
  return { rows, labels, classCount, columnCount: hashes.length, hashes, views };
}

/** Trains an SVM, prunes it and rounds it, so that cross-validation scores what would ship. */
export function fitLinearModel(data: ViewDataset, options: FitOptions): Fitted {
  const { classCount, hashes, views } = data;
  const { maxFeatures, width = classCount } = options;
  const { weights, biases } = trainSvm(data, options);
  const sizes = new Float32Array(hashes.length);
  weights.forEach((weight, at) => {
    const column = Math.floor(at / classCount);
    sizes[column] = Math.max(sizes[column], Math.abs(weight));
  });
  const step = sizes.reduce((most, size) => Math.max(most, size), Number.EPSILON) / 127;
  const uses = new Int32Array(hashes.length);
  for (const { columns } of data.rows) for (const column of columns) uses[column]++;
  const worth = sizes.map((size, column) => size * Math.sqrt(uses[column]));
  const kept = [...sizes.keys()]
    .filter((column) => sizes[column] >= step / 2)
    .sort((a, b) => worth[b] - worth[a])
    .slice(0, maxFeatures);
  const rowOf = (column: number): Float32Array =>
    weights.subarray(column * classCount, column * classCount + width).map((weight) => Math.round(weight / step));
  const table = RowTable.from(new Map(kept.map((column) => [hashes[column], rowOf(column)])), width);
  return { model: { views, biases: Array.from(biases.subarray(0, width)), step }, rows: table.words };
}
