import { NO_ROW, RowTable } from '../words/row-table.ts';
import { type Features, featureValue, type View } from './features.ts';

/** A linear model over some views of a question. Its weights are signed bytes in a `RowTable`, a column for each bias. */
export interface LinearModel {
  readonly views: readonly View[];
  readonly biases: readonly number[];
  /** What a stored 1 is worth. */
  readonly step: number;
}

/** Makes the function that gives a score for each bias. `rows` are the words of the model's table. */
export function openLinearModel(
  { views, biases, step }: LinearModel,
  rows: Int32Array,
): (features: Features) => number[] {
  const width = biases.length;
  const table = new RowTable(rows, width);
  const weights = table.scores;
  const sums = new Int32Array(width);

  return (features) => {
    const scores = biases.slice();
    for (const view of views) {
      sums.fill(0);
      for (const feature of features[view]) {
        const row = table.find(feature);
        if (row !== NO_ROW) for (let label = 0; label < width; label++) sums[label] += weights[row + label];
      }
      const scale = step * featureValue(view, features[view].length);
      for (let label = 0; label < width; label++) scores[label] += sums[label] * scale;
    }
    return scores;
  };
}
