// Bhargava, Khandelwal, Bhatia and Sharma, FIRE 2016. docs/papers.md lists where this departs from them.
import { isNameLabel } from '../../models/labels.ts';
import { indexOfLargest } from '../../models/questions/combiner.ts';
import type { ReaderStages } from '../../models/questions/terms.ts';
import type { Accuracy } from '../../models/questions/weights.ts';
import { type Dataset, type Scorer, selectColumns, Vocabulary } from '../linear/dataset.ts';
import { trainForest } from '../linear/forest.ts';
import { trainGaussianBayes } from '../linear/gaussian-bayes.ts';
import { trainLogistic } from '../linear/logistic.ts';
import type { Random } from '../random.ts';
import type { Progress } from '../trainer.ts';
import { accuracyBySource, classesOf, type Example } from './examples.ts';

interface PaperRun {
  readonly stages: ReaderStages;
  readonly random: Random;
  readonly progress: Progress;
}

// The ml-* packages take dense rows. The paper's 330 questions keep all their n-grams within these numbers of cells.
const BAYES_CELLS = 30e6;
const LOGISTIC_CELLS = 5e6;
// Plain gradient descent is slow to move the weights of rare features, and larger counts hasten it.
const COUNT_SCALE = 3;

const columnsWithin = (data: Dataset, cells: number): number[] => selectColumns(data, cells / data.rows.length);

const METHODS = {
  'gaussian-nb': (data) => trainGaussianBayes(data, columnsWithin(data, BAYES_CELLS), 0.01 * COUNT_SCALE ** 2),
  logistic: (data) => trainLogistic(data, columnsWithin(data, LOGISTIC_CELLS), { steps: 60, rate: 5 }),
  forest: (data, { random, progress }) =>
    trainForest(data, {
      random,
      trees: 30,
      rowsPerTree: 600,
      columnsPerTree: 100,
      onTree: (done) => progress('training', done),
    }),
} satisfies Record<string, (data: Dataset, run: PaperRun) => Scorer>;

export type PaperMethod = keyof typeof METHODS;

export const PAPER_METHODS = Object.keys(METHODS);

/** The word 2- to 4-grams of the text in lower case, with its names taken out and the rest in English. */
export function paperFeatures(text: string, { annotate, glosser }: ReaderStages): string[] {
  const annotation = annotate(text);
  const glosses = glosser.gloss(annotation);
  const english = annotation.tokens.flatMap((token, at) =>
    isNameLabel(token.label) ? [] : (glosses[at] ?? token.text),
  );
  // As scikit-learn's CountVectorizer does, this drops punctuation and single letters.
  const words =
    english
      .join(' ')
      .toLowerCase()
      .match(/[\p{L}\p{M}\p{N}]{2,}/gu) ?? [];
  return [2, 3, 4].flatMap((length) => words.slice(length - 1).map((_, at) => words.slice(at, at + length).join(' ')));
}

export function scorePaperMethod(
  method: PaperMethod,
  { train, test }: Record<'train' | 'test', readonly Example[]>,
  run: PaperRun,
): Accuracy[] {
  run.progress('training', 0);
  const counted = (text: string): [string[], number[]] => {
    const ngrams = paperFeatures(text, run.stages);
    return [ngrams, ngrams.map(() => COUNT_SCALE)];
  };
  const classes = classesOf(train);
  const vocabulary = new Vocabulary<string>();
  const rows = train.map(({ text }) => vocabulary.learn(...counted(text)));
  const labels = train.map(({ label }) => classes.indexOf(label));
  const data = { rows, labels, classCount: classes.length, columnCount: vocabulary.columns.size };
  const score = METHODS[method](data, run);
  const rights = test.map(
    ({ text, label }) => classes[indexOfLargest(score(vocabulary.encode(...counted(text))))] === label,
  );
  return accuracyBySource(test, rights);
}
