import type { Annotate } from '../annotation.ts';
import type { OwnName } from '../entities/own-names.ts';
import type { WeightsSource } from '../weights-source.ts';

export interface Annotator {
  readonly annotate: Annotate;
  readonly languages: readonly string[];
}

export function createAnnotator(_weights: WeightsSource, _names: readonly OwnName[]): Annotator {
  throw new Error('Word labelling is not built yet.');
}
