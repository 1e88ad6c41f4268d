import { combine, combinerInputs, indexOfLargest, type Opinions } from '../../models/questions/combiner.ts';
import type { Features, View } from '../../models/questions/features.ts';
import { openLinearModel } from '../../models/questions/linear-model.ts';
import type { CrossValidation } from '../../models/questions/weights.ts';
import { subset } from '../linear/dataset.ts';
import { fitLogistic } from '../linear/logistic.ts';
import type { Random } from '../random.ts';
import type { Progress } from '../trainer.ts';
import { accuracyBySource, classesOf, type Example } from './examples.ts';
import { type Fitted, fitLinearModel, viewDataset } from './fit.ts';

export interface Stack {
  readonly classes: readonly string[];
  readonly experts: readonly Fitted[];
  readonly combiner: readonly number[];
  readonly crossValidation: CrossValidation;
}

// One SVM over everything leans on whichever view fits the training set best. Two that lack the other's views make up
// for it where a gloss is wrong, or a spelling is new.
const EXPERTS: readonly { name: string; views: View[]; cost: number; maxFeatures: number }[] = [
  { name: 'all features', views: ['words', 'letters', 'meaning', 'focus'], cost: 1, maxFeatures: 36_000 },
  { name: 'words as typed', views: ['words', 'letters'], cost: 2, maxFeatures: 28_000 },
  { name: 'gloss and question word', views: ['meaning', 'focus'], cost: 2, maxFeatures: 26_000 },
];
export const FOLDS = 5;
const CANDIDATES = 3;
const LEAST_WEIGHT = 0.01;

/** Trains the experts, and their combiner on what they say of examples that they have not seen. */
export function trainStack(
  examples: readonly Example[],
  features: readonly Features[],
  { random, progress }: { random: Random; progress: Progress },
): Stack {
  const classes = classesOf(examples);
  const labels = examples.map(({ label }) => classes.indexOf(label));
  const folds = dealFolds(examples, random);
  const unseen = examples.map((): number[][] => []);
  const experts = EXPERTS.map(({ views, ...options }, expert) => {
    const data = viewDataset(features, views, { labels, classCount: classes.length });
    for (let fold = 0; fold < FOLDS; fold++) {
      progress('training the classifier', (expert + fold / (FOLDS + 1)) / EXPERTS.length);
      const others = [...folds.keys()].filter((at) => folds[at] !== fold);
      const { model, rows } = fitLinearModel({ ...data, ...subset(data, others) }, { ...options, random });
      const score = openLinearModel(model, rows);
      for (const at of folds.keys()) if (folds[at] === fold) unseen[at].push(score(features[at]));
    }
    return fitLinearModel(data, { ...options, random });
  });
  const combiner = fitCombiner(unseen, labels);

  const verdicts = (score: (opinions: Opinions) => readonly number[]): boolean[] =>
    unseen.map((opinions, at) => indexOfLargest(score(opinions)) === labels[at]);
  const combined = verdicts((opinions) => combine(combiner, opinions));
  const alone = EXPERTS.map(({ name }, expert) => [name, verdicts((opinions) => opinions[expert])] as const);
  const byExpert = [...alone, ['combined', combined] as const].map(([name, rights]) => ({
    name,
    right: rights.filter(Boolean).length,
    count: rights.length,
  }));
  return { classes, experts, combiner, crossValidation: { bySource: accuracyBySource(examples, combined), byExpert } };
}

/** The fold of each example. Each class is dealt out evenly, and copies of one text stay together. */
export function dealFolds(examples: readonly Example[], random: Random): number[] {
  const keyOf = ({ text }: Example): string => text.toLowerCase().replace(/[\s\p{P}]+/gu, '');
  const byClass = random.shuffle([...examples]).sort((a, b) => Number(a.label > b.label) - Number(a.label < b.label));
  const folds = new Map([...new Set(byClass.map(keyOf))].map((key, turn) => [key, turn % FOLDS]));
  return examples.map((example) => folds.get(keyOf(example)) ?? 0);
}

/** Learns whether a class is the right one, from the right one and the likeliest wrong ones of each example. */
function fitCombiner(unseen: readonly Opinions[], labels: readonly number[]): number[] {
  const rows: number[][] = [];
  const targets: number[] = [];
  unseen.forEach((opinions, at) => {
    const inputs = combinerInputs(opinions);
    const [scores] = opinions;
    const likeliest = [...scores.keys()].sort((a, b) => scores[b] - scores[a]).slice(0, CANDIDATES);
    for (const label of new Set([labels[at], ...likeliest])) {
      rows.push(inputs[label]);
      targets.push(Number(label === labels[at]));
    }
  });
  const [, weights] = fitLogistic(rows, targets, { steps: 200, rate: 3 });
  // With a handful of examples an expert can do worse than chance, and must not then be read backwards.
  return weights.map((weight, at) => (at < rows[0].length ? Math.max(weight, LEAST_WEIGHT) : weight));
}
