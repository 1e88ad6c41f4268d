import type { WeightsSource } from '../weights-source.ts';
import { combine, indexOfLargest } from './combiner.ts';
import { extractFeatures } from './features.ts';
import { openLinearModel } from './linear-model.ts';
import { createQuestionReader, type ReaderStages } from './terms.ts';
import { QUESTIONS_MODEL, type QuestionsWeights } from './weights.ts';

export interface Classification {
  /** One of the nine answer types, or one of the user's own classes. */
  readonly type: string;
  /** The score of `type`. */
  readonly confidence: number;
  /** The probability of each class, to four decimals. They add up to 1. */
  readonly scores: Readonly<Record<string, number>>;
  readonly isQuestion: boolean;
}

export interface Classifier {
  classify(question: string): Classification;
}

const PRECISION = 10_000;

export function createClassifier(stages: ReaderStages & { weights: WeightsSource }): Classifier {
  return openClassifier(stages.weights.load(QUESTIONS_MODEL), stages);
}

export function openClassifier({ meta, arrays }: QuestionsWeights, stages: ReaderStages): Classifier {
  const { classes, combiner } = meta;
  const read = createQuestionReader(meta.cues, stages);
  const experts = meta.experts.map((expert, at) => openLinearModel(expert, arrays[`expert${at}`]));
  const detect = openLinearModel(meta.detector, arrays.detector);
  const noScores = Object.fromEntries(classes.map((name) => [name, 0]));

  return {
    classify(text) {
      const question = read(text);
      const features = extractFeatures(question);
      const probabilities = combine(
        combiner,
        experts.map((score) => score(features)),
      );
      const best = indexOfLargest(probabilities);
      const scores = { ...noScores };
      // The others are rounded down, and the best takes what is left.
      let left = PRECISION;
      probabilities.forEach((probability, label) => {
        const parts = label === best ? 0 : Math.floor(probability * PRECISION);
        scores[classes[label]] = parts / PRECISION;
        left -= parts;
      });
      scores[classes[best]] = left / PRECISION;
      const isQuestion = question.terms.length > 0 && (question.hasQuestionMark || detect(features)[0] > 0);
      return { type: classes[best], confidence: left / PRECISION, scores, isQuestion };
    },
  };
}
