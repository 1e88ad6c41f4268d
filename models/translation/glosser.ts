import type { Annotate, Annotation, Span } from '../annotation.ts';
import type { Transliterator } from '../transliteration/transliterator.ts';
import type { WeightsSource } from '../weights-source.ts';

export interface TranslateOptions {
  readonly language?: string;
}

export interface GlossedWord extends Span {
  readonly english: string | null;
}

export interface Translation {
  readonly text: string;
  readonly method: 'gloss' | 'google' | 'amazon';
  readonly words: readonly GlossedWord[];
  /** Why the gloss came back, where a translation service was asked and failed. */
  readonly fallbackReason?: string;
}

export interface Glosser {
  translate(text: string, options?: TranslateOptions): Translation;
  /** The English of each token, in order; null where it is unknown. */
  gloss(annotation: Annotation): (string | null)[];
}

export function createGlosser(_stages: {
  weights: WeightsSource;
  annotate: Annotate;
  transliterator: Transliterator;
}): Glosser {
  throw new Error('Translation is not built yet.');
}
