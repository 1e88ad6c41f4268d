import type { Weights } from '../weights-file.ts';
import type { CueLists } from './cues.ts';
import type { LinearModel } from './linear-model.ts';

export const QUESTIONS_MODEL = 'questions';

/** How many of a named set of examples were classified rightly. */
export interface Accuracy {
  readonly name: string;
  readonly right: number;
  readonly count: number;
}

export interface CrossValidation {
  readonly bySource: readonly Accuracy[];
  /** Over all examples: each expert alone, and last their combination. */
  readonly byExpert: readonly Accuracy[];
}

export interface QuestionsMeta {
  readonly classes: readonly string[];
  readonly cues: CueLists;
  /** Each scores every class. */
  readonly experts: readonly LinearModel[];
  readonly combiner: readonly number[];
  /** Its one score is above 0 for a question. */
  readonly detector: LinearModel;
  readonly crossValidation: CrossValidation;
}

export type QuestionsWeights = Weights<QuestionsMeta, Readonly<Record<'detector' | `expert${number}`, Int32Array>>>;
