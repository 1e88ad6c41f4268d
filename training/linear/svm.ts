import type { Random } from '../random.ts';
import type { Dataset, Scorer } from './dataset.ts';

export interface SvmOptions {
  readonly random: Random;
  /** The price of a margin error, C. Lower values give smaller weights. */
  readonly cost?: number;
  /** How much each row counts; 1 unless given. */
  readonly rowWeights?: readonly number[];
  readonly maxPasses?: number;
}

export interface LinearModel {
  /** The weight of a column for a class is at `column * biases.length + class`. */
  readonly weights: Float32Array;
  readonly biases: Float32Array;
}

const TOLERANCE = 0.05;

/**
 * A linear SVM for each class against the rest, with squared hinge loss, by coordinate descent on the dual (Hsieh et
 * al., 2008). Time is linear in the number of non-zero cells.
 */
export function trainSvm(data: Dataset, options: SvmOptions): LinearModel {
  const { classCount, columnCount } = data;
  const weights = new Float32Array(columnCount * classCount);
  const biases = new Float32Array(classCount);
  let separator: Float64Array;
  for (let label = 0; label < classCount; label++) {
    // Of two classes, the second's problem is the first's mirror image.
    separator = classCount === 2 && label === 1 ? separator!.map((weight) => -weight) : separate(data, label, options);
    for (let column = 0; column < columnCount; column++) weights[column * classCount + label] = separator[column];
    biases[label] = separator[columnCount];
  }
  return { weights, biases };
}

/** The weights that tell `label` from the rest, and after them the bias. */
function separate(
  { rows, labels, columnCount }: Dataset,
  label: number,
  { random, cost = 1, rowWeights, maxPasses = 40 }: SvmOptions,
): Float64Array {
  const weights = new Float64Array(columnCount + 1);
  const duals = new Float64Array(rows.length);
  const everyRow = [...rows.keys()];
  let active = everyRow;
  for (let pass = 0; pass < maxPasses; pass++) {
    const stillActive: number[] = [];
    let steepest = 0;
    for (const at of random.shuffle(active)) {
      const { columns, values } = rows[at];
      const sign = labels[at] === label ? 1 : -1;
      const slack = 0.5 / (cost * (rowWeights?.[at] ?? 1));
      let score = weights[columnCount];
      let squaredLength = 1;
      for (let cell = 0; cell < columns.length; cell++) {
        score += weights[columns[cell]] * values[cell];
        squaredLength += values[cell] * values[cell];
      }
      const gradient = sign * score - 1 + slack * duals[at];
      if (duals[at] === 0 && gradient >= 0) continue;
      stillActive.push(at);
      steepest = Math.max(steepest, Math.abs(gradient));
      const change = Math.max(-duals[at], -gradient / (squaredLength + slack));
      duals[at] += change;
      for (let cell = 0; cell < columns.length; cell++) weights[columns[cell]] += sign * change * values[cell];
      weights[columnCount] += sign * change;
    }
    if (steepest < TOLERANCE && active === everyRow) break;
    // Rows beyond the margin seldom come back, so they are looked at only every few passes.
    active = steepest < TOLERANCE || pass % 4 === 3 ? everyRow : stillActive;
  }
  return weights;
}

export function linearScorer({ weights, biases }: LinearModel): Scorer {
  return ({ columns, values }) => {
    const scores = Array.from(biases);
    for (let cell = 0; cell < columns.length; cell++) {
      const first = columns[cell] * scores.length;
      for (let label = 0; label < scores.length; label++) scores[label] += weights[first + label] * values[cell];
    }
    return scores;
  };
}
