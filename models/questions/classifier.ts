import type { Annotate } from '../annotation.ts';
import type { Glosser } from '../translation/glosser.ts';
import type { WeightsSource } from '../weights-source.ts';

export interface Classification {
  /** One of the nine answer types, or one of the user's own classes. */
  readonly type: string;
  readonly confidence: number;
  readonly scores: Readonly<Record<string, number>>;
  readonly isQuestion: boolean;
}

export interface Classifier {
  classify(question: string): Classification;
}

export function createClassifier(_stages: {
  weights: WeightsSource;
  annotate: Annotate;
  glosser: Glosser;
}): Classifier {
  throw new Error('Question classification is not built yet.');
}
