import { addCount, sum } from '../../models/counting.ts';

/** The non-zero cells of a row. No column appears twice. */
export interface SparseRow {
  readonly columns: Int32Array;
  readonly values: Float32Array;
}

export interface Dataset {
  readonly rows: readonly SparseRow[];
  /** The class of each row, from 0 to `classCount` − 1. */
  readonly labels: readonly number[];
  readonly classCount: number;
  readonly columnCount: number;
}

/** A trained model: a score for each class, the highest for the likeliest. */
export type Scorer = (row: SparseRow) => number[];

/** Numbers features, such as strings or hashes, in the order in which it meets them. */
export class Vocabulary<Feature> {
  readonly columns = new Map<Feature, number>();

  /** The row of a training example. A repeated feature adds up its values, which are 1 unless given. */
  learn(features: readonly Feature[], values?: readonly number[]): SparseRow {
    for (const feature of features) if (!this.columns.has(feature)) this.columns.set(feature, this.columns.size);
    return this.encode(features, values);
  }

  /** The same for a test example: features that were never learnt are left out. */
  encode(features: readonly Feature[], values?: readonly number[]): SparseRow {
    const cells = new Map<number, number>();
    features.forEach((feature, at) => {
      const column = this.columns.get(feature);
      if (column !== undefined) addCount(cells, column, values?.[at] ?? 1);
    });
    return { columns: Int32Array.from(cells.keys()), values: Float32Array.from(cells.values()) };
  }
}

/** The dataset with only the rows at `indexes`. */
export function subset(data: Dataset, indexes: readonly number[]): Dataset {
  return { ...data, rows: indexes.map((at) => data.rows[at]), labels: indexes.map((at) => data.labels[at]) };
}

/** The `count` columns whose presence says most about the class, by χ², best first. */
export function selectColumns({ rows, labels, classCount, columnCount }: Dataset, count: number): number[] {
  const observed = new Int32Array(columnCount * classCount);
  const classSizes = new Int32Array(classCount);
  rows.forEach(({ columns }, at) => {
    classSizes[labels[at]]++;
    for (const column of columns) observed[column * classCount + labels[at]]++;
  });
  const chiSquared = Float64Array.from({ length: columnCount }, (_, column) => {
    const counts = observed.subarray(column * classCount, (column + 1) * classCount);
    const share = sum(counts) / rows.length;
    return counts.reduce((total, seen, label) => {
      const expected = share * classSizes[label];
      return expected > 0 ? total + (seen - expected) ** 2 / expected : total;
    }, 0);
  });
  return [...chiSquared.keys()].sort((a, b) => chiSquared[b] - chiSquared[a]).slice(0, count);
}

/** Makes the function that gives a row's values in `columns`, for the ml-* packages, which take only dense rows. */
export function densifier(columns: readonly number[]): (row: SparseRow) => number[] {
  const places = new Map(columns.map((column, place) => [column, place]));
  return (row) => {
    const dense = columns.map(() => 0);
    row.columns.forEach((column, at) => {
      const place = places.get(column);
      if (place !== undefined) dense[place] = row.values[at];
    });
    return dense;
  };
}
