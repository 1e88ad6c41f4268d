import type { Classifier } from '../../models/questions/classifier.ts';
import type { Accuracy } from '../../models/questions/weights.ts';
import { asksNothing, type DetectorRun, withoutMarks, wordSentences } from './detector.ts';
import { accuracyBySource, type Example } from './examples.ts';

export interface Band extends Accuracy {
  readonly meanConfidence: number;
}

export interface Scores {
  readonly bySource: readonly Accuracy[];
  readonly byClass: readonly Accuracy[];
  /** The answers, grouped by their confidence. */
  readonly bands: readonly Band[];
  /** The mean gap between a band's confidence and its accuracy, weighted by its size. */
  readonly calibrationError: number;
}

const BAND_FLOORS = [0, 0.5, 0.7, 0.9, 0.99];

export function scoreClassifier(classifier: Classifier, examples: readonly Example[]): Scores {
  const answers = examples.map(({ text, label }) => {
    const { type, confidence } = classifier.classify(text);
    return { confidence, isRight: type === label };
  });
  const bands = BAND_FLOORS.map((floor, at) => {
    const ceiling = BAND_FLOORS.at(at + 1);
    const inside = answers.filter(({ confidence }) => confidence >= floor && confidence < (ceiling ?? Infinity));
    return {
      name: `${floor} to ${ceiling ?? 1}`,
      right: inside.filter(({ isRight }) => isRight).length,
      count: inside.length,
      meanConfidence: inside.reduce((sum, { confidence }) => sum + confidence, 0) / inside.length,
    };
  }).filter(({ count }) => count > 0);
  const gaps = bands.reduce(
    (sum, { right, count, meanConfidence }) => sum + Math.abs(right - count * meanConfidence),
    0,
  );
  const rights = answers.map(({ isRight }) => isRight);
  const byLabel = examples.map((example) => ({ ...example, source: example.label }));
  return {
    bySource: accuracyBySource(examples, rights),
    byClass: accuracyBySource(byLabel, rights).sort((a, b) => b.count - a.count),
    bands,
    calibrationError: gaps / examples.length,
  };
}

/** `isQuestion` on `questions` without their marks, and on as many dev sentences of words/ with no question word. */
export function scoreDetector(
  classifier: Classifier,
  questions: readonly Example[],
  { corpora, random, read }: DetectorRun,
): Accuracy[] {
  const sentences = random.shuffle(
    wordSentences(corpora, 'dev')
      .flat()
      .filter((text) => asksNothing(read(text))),
  );
  const examples = [
    ...questions.map(({ text }) => ({ text: withoutMarks(text), label: 'question', source: 'questions' })),
    ...sentences.slice(0, questions.length).map((text) => ({ text, label: 'statement', source: 'statements' })),
  ];
  const rights = examples.map(({ text, label }) => classifier.classify(text).isQuestion === (label === 'question'));
  const both = { name: 'both', right: rights.filter(Boolean).length, count: rights.length };
  return [...accuracyBySource(examples, rights), both];
}
