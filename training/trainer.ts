import type { Weights } from '../models/weights-file.ts';
import type { WeightsSource } from '../models/weights-source.ts';
import type { Corpora } from './corpora.ts';

/** Reports how much of a named step is done, from 0 to 1. */
export type Progress = (step: string, done: number) => void;

export interface TrainingRun {
  readonly corpora: Corpora;
  readonly seed: number;
  readonly progress: Progress;
  /** The models that this one builds on: those already trained into the output folder, else the shipped ones. */
  readonly weights: WeightsSource;
}

/** Trained models, by the name that `WeightsSource.load` takes. */
export type TrainedModels = Record<string, Weights>;
