// Shah et al., FIRE 2015. docs/papers.md lists where this departs from them.
import { KhichdiError } from '../../models/errors.ts';
import { isNameLabel } from '../../models/labels.ts';
import { indexOfLargest } from '../../models/questions/combiner.ts';
import type { Row } from '../corpora.ts';
import { type Dataset, type Scorer, selectColumns, Vocabulary } from '../linear/dataset.ts';
import { trainForest } from '../linear/forest.ts';
import { trainLogistic } from '../linear/logistic.ts';
import { linearScorer, trainSvm } from '../linear/svm.ts';
import type { Random } from '../random.ts';
import type { Progress } from '../trainer.ts';
import { UNKNOWN_LABEL } from '../words/measures.ts';
import { type Description, describeWords, type Extractor, languageFeatures, nameFeatures } from './features.ts';
import { isX } from './x-rules.ts';

export interface HierarchicalRun {
  readonly random: Random;
  readonly progress: Progress;
}

/** Gives a label for each word of a sentence. */
export type Labeller = (words: readonly string[]) => string[];

interface Example {
  readonly word: Description;
  readonly label: string;
}

/** Gives, for each word of a sentence, the class that each of a stage's classifiers chose. */
type Stage = (sentence: readonly Description[]) => string[][];

const NAME = 'NE';
const NOT_NAME = 'word';
// Chosen on a held-out quarter of FIRE 2015's training split.
const NAME_COST = 0.3;
const LANGUAGE_COST = 0.03;
// ml-logistic-regression takes dense rows, so it gets as many columns as fit in this number of cells.
const LOGISTIC_CELLS = 4e6;

function trainStage(sentences: readonly Example[][], extract: Extractor, fit: (data: Dataset) => Scorer[]): Stage {
  const vocabulary = new Vocabulary<string>();
  const known = sentences.flatMap((sentence) =>
    extract(sentence.map(({ word }) => word)).flatMap((features, at) => {
      const { label } = sentence[at];
      return label === UNKNOWN_LABEL ? [] : { row: vocabulary.learn(features), label };
    }),
  );
  const classes = [...new Set(known.map(({ label }) => label))];
  const scorers = fit({
    rows: known.map(({ row }) => row),
    labels: known.map(({ label }) => classes.indexOf(label)),
    classCount: classes.length,
    columnCount: vocabulary.columns.size,
  });
  return (sentence) =>
    extract(sentence).map((features) => {
      const row = vocabulary.encode(features);
      return scorers.map((score) => classes[indexOfLargest(score(row))]);
    });
}

function trainNames(sentences: readonly Example[][], { random, progress }: HierarchicalRun): Stage {
  const nameOrNot = ({ word, label }: Example): Example => ({
    word,
    label: label === UNKNOWN_LABEL ? label : isNameLabel(label) ? NAME : NOT_NAME,
  });
  progress('names: SVM and logistic regression', 0);
  return trainStage(
    sentences.map((sentence) => sentence.map(nameOrNot)),
    nameFeatures,
    (data) => [
      linearScorer(trainSvm(data, { random, cost: NAME_COST })),
      trainLogistic(data, selectColumns(data, LOGISTIC_CELLS / data.rows.length), { steps: 100, rate: 3 }),
      trainForest(data, {
        random,
        trees: 20,
        rowsPerTree: 800,
        columnsPerTree: 40,
        onTree: (done) => progress('names: forest', done),
      }),
    ],
  );
}

function trainLanguages(sentences: readonly Example[][], { random, progress }: HierarchicalRun): Stage {
  progress('languages: SVM', 0);
  return trainStage(
    sentences.map((sentence) => sentence.filter(({ label }) => !isNameLabel(label))),
    languageFeatures,
    (data) => [linearScorer(trainSvm(data, { random, cost: LANGUAGE_COST }))],
  );
}

/**
 * Learns from sentences of (word, label) rows. Rules take out X, any one of three classifiers takes out a name, and an
 * SVM gives the rest their language. No stage sees the words that an earlier one took.
 */
export function trainHierarchical(sentences: readonly (readonly Row[])[], run: HierarchicalRun): Labeller {
  const examples = sentences.map((sentence) => {
    const rows = sentence.filter(([, label]) => label !== 'X');
    return describeWords(rows.map(([word]) => word)).map((word, at) => ({ word, label: rows[at][1] }));
  });
  if (examples.flat().every(({ label }) => label === UNKNOWN_LABEL || isNameLabel(label))) {
    throw new KhichdiError('NO_EXAMPLES', {
      problem: 'No word of the training set is labelled with a language.',
      remedy: 'Give sentences with labels such as en and hi, besides names and X.',
      field: 'train',
    });
  }
  const findNames = trainNames(examples, run);
  const findLanguages = trainLanguages(examples, run);

  return (tokens) => {
    const labels = tokens.map(() => 'X');
    const places = [...tokens.keys()].filter((at) => !isX(tokens[at]));
    const words = describeWords(places.map((at) => tokens[at]));
    const votes = findNames(words);
    const plain = [...words.keys()].filter((at) => !votes[at].includes(NAME));
    for (const place of places) labels[place] = NAME;
    findLanguages(plain.map((at) => words[at])).forEach(([language], at) => (labels[places[plain[at]]] = language));
    return labels;
  };
}
