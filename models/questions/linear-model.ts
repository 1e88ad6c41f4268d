import { NO_ROW, RowTable, sumsFor } from '../words/row-table.ts';
import { type Features, featureValue, type View } from './features.ts';

/** A linear model over some views of a question. Its weights are bytes in a `RowTable`, a column for each bias. */
export interface LinearModel {
  readonly views: readonly View[];
  readonly biases: readonly number[];
  /** What a stored 1 is worth. */
  readonly step: number;
}

// The most rows that a table can sum at once.
const BATCH = 128;

/** Makes the function that gives a score for each bias. `rows` are the words of the model's table. */
export function openLinearModel(
  { views, biases, step }: LinearModel,
  rows: Int32Array,
): (features: Features) => number[] {
  const width = biases.length;
  const table = new RowTable(rows, width);
  const sums = sumsFor(width);
  const found = new Int32Array(BATCH);

  function sumRows(features: readonly number[]): void {
    sums.fill(0);
    let count = 0;
    for (const feature of features) {
      found[count] = table.find(feature);
      if (found[count] === NO_ROW || ++count < BATCH) continue;
      table.addRows(found, count, sums);
      count = 0;
    }
    table.addRows(found, count, sums);
  }

  return (features) => {
    const scores = biases.slice();
    for (const view of views) {
      sumRows(features[view]);
      const scale = step * featureValue(view, features[view].length);
      for (let label = 0; label < width; label++) scores[label] += sums[label] * scale;
    }
    return scores;
  };
}
