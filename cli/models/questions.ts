import { Option } from 'commander';
import { openClassifier } from '../../models/questions/classifier.ts';
import { createQuestionReader } from '../../models/questions/terms.ts';
import { type Accuracy, QUESTIONS_MODEL, type QuestionsWeights } from '../../models/questions/weights.ts';
import { openWeights } from '../../models/weights-source.ts';
import { openCorpora } from '../../training/corpora.ts';
import { type Scores, scoreClassifier, scoreDetector } from '../../training/questions/evaluate.ts';
import { classesOf, devQuestions, type Example, trainingQuestions } from '../../training/questions/examples.ts';
import { readTestFile, readTrainingFile } from '../../training/questions/own-examples.ts';
import { PAPER_METHODS, type PaperMethod, scorePaperMethod } from '../../training/questions/paper.ts';
import { FOLDS } from '../../training/questions/stack.ts';
import { openStages } from '../../training/questions/stages.ts';
import { trainOwnClasses, trainQuestions } from '../../training/questions/train.ts';
import { createRandom } from '../../training/random.ts';
import { printable } from '../terminal/printable.ts';
import {
  type EvalOptions,
  evalCommand,
  type TrainOptions,
  trainAndSave,
  trainCommand,
  withProgress,
} from '../training-options.ts';

interface QuestionEvalOptions extends EvalOptions {
  readonly method?: PaperMethod;
  readonly train?: string;
  readonly test?: string;
}

const LABELLED_FILE = 'a CSV or TSV file with a label and a text in each row';

function printAccuracies(title: string, accuracies: readonly Accuracy[]): void {
  console.log(title);
  for (const { name, right, count } of accuracies) {
    console.log(`  ${(right / count).toFixed(3)} ${`(${right} of ${count})`.padEnd(16)} ${printable(name)}`);
  }
}

const printCrossValidation = ({ meta }: QuestionsWeights): void =>
  printAccuracies(`Cross-validated accuracy, ${FOLDS} folds`, meta.crossValidation.bySource);

function printScores({ bySource, byClass, bands, calibrationError }: Scores): void {
  printAccuracies('Accuracy', bySource);
  printAccuracies('Recall by class', byClass);
  printAccuracies(
    `Accuracy by confidence (expected calibration error ${calibrationError.toFixed(3)})`,
    bands.map((band) => ({ ...band, name: `${band.name}, mean ${band.meanConfidence.toFixed(3)}` })),
  );
}

export const train = trainCommand('questions', 'learn the nine answer types, or classes of your own')
  .option('--train <file>', `learn your own classes, with no corpora, from ${LABELLED_FILE}`)
  .action(async (options: TrainOptions & { train?: string }) => {
    const examples = options.train === undefined ? undefined : await readTrainingFile(options.train);
    let model: QuestionsWeights | undefined;
    await trainAndSave(options, (run) => {
      model = examples === undefined ? trainQuestions(run) : trainOwnClasses(examples, run);
      return { [QUESTIONS_MODEL]: model };
    });
    if (model === undefined) return;
    console.log(`Classes: ${printable(model.meta.classes.join(', '))}`);
    printCrossValidation(model);
  });

const testExamples = async ({ test, corpora }: QuestionEvalOptions, classes: readonly string[]): Promise<Example[]> =>
  test === undefined ? devQuestions(openCorpora(corpora), classes) : readTestFile(test, classes);

async function evaluatePaper(method: PaperMethod, options: QuestionEvalOptions): Promise<void> {
  const train =
    options.train === undefined
      ? trainingQuestions(openCorpora(options.corpora))
      : await readTrainingFile(options.train);
  const test = await testExamples(options, classesOf(train));
  const run = { stages: openStages(openWeights(options.weights)), random: createRandom(options.seed) };
  const accuracies = await withProgress((progress) => scorePaperMethod(method, { train, test }, { ...run, progress }));
  printAccuracies(`Accuracy of ${method}, trained on ${train.length} questions`, accuracies);
}

async function evaluateTraining(path: string, options: QuestionEvalOptions): Promise<void> {
  const examples = await readTrainingFile(path);
  const test = await testExamples(options, classesOf(examples));
  const weights = openWeights(options.weights);
  const model = await withProgress((progress) => trainOwnClasses(examples, { weights, seed: options.seed, progress }));
  printScores(scoreClassifier(openClassifier(model, openStages(weights)), test));
}

async function evaluateWeights(options: QuestionEvalOptions): Promise<void> {
  const weights = openWeights(options.weights);
  const model = weights.load<QuestionsWeights>(QUESTIONS_MODEL);
  const test = await testExamples(options, model.meta.classes);
  const stages = openStages(weights);
  const classifier = openClassifier(model, stages);
  printScores(scoreClassifier(classifier, test));
  if (options.test !== undefined) return;
  const read = createQuestionReader(model.meta.cues, stages);
  const run = { corpora: openCorpora(options.corpora), random: createRandom(options.seed), read };
  printAccuracies('isQuestion, without question marks', scoreDetector(classifier, test, run));
  printCrossValidation(model);
  printAccuracies('The same over all examples, by expert', model.meta.crossValidation.byExpert);
}

export const evaluate = evalCommand('questions', 'score the question classifier, or a method of the FIRE 2016 paper')
  .addOption(new Option('--method <name>', "train and score one of the paper's methods").choices(PAPER_METHODS))
  .option('--train <file>', `first train on ${LABELLED_FILE}`)
  .option('--test <file>', 'score on such a file, not on the dev sets')
  .action((options: QuestionEvalOptions) => {
    if (options.method !== undefined) return evaluatePaper(options.method, options);
    return options.train === undefined ? evaluateWeights(options) : evaluateTraining(options.train, options);
  });
