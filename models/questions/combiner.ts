import { sigmoid } from '../probability.ts';

/** For each expert, its score for each class. */
export type Opinions = readonly (readonly number[])[];

export const indexOfLargest = (values: readonly number[]): number =>
  values.reduce((best, value, at) => (value > values[best] ? at : best), 0);

/** For each class, what the combiner knows of it: each expert's score, and its lead over that expert's best other class. */
export function combinerInputs(opinions: Opinions): number[][] {
  const inputs = opinions[0].map((): number[] => []);
  for (const scores of opinions) {
    const best = indexOfLargest(scores);
    const second = scores.reduce((most, score, label) => (label !== best && score > most ? score : most), -Infinity);
    scores.forEach((score, label) => inputs[label].push(score, score - (label === best ? second : scores[best])));
  }
  return inputs;
}

/**
 * The probability of each class. One logistic regression serves every class, so that a few dozen examples can fit it:
 * `weights` are those of its inputs, and then its bias.
 */
export function combine(weights: readonly number[], opinions: Opinions): number[] {
  const chances = combinerInputs(opinions).map((inputs) => {
    const logOdds = inputs.reduce((sum, input, at) => sum + input * weights[at], weights[inputs.length]);
    return sigmoid(logOdds) + Number.MIN_VALUE;
  });
  const total = chances.reduce((sum, chance) => sum + chance, 0);
  return chances.map((chance) => chance / total);
}
