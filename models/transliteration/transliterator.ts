import type { Annotate, Span } from '../annotation.ts';
import type { IndianLanguage } from '../languages.ts';
import type { WeightsSource } from '../weights-source.ts';

export interface TransliterateOptions {
  readonly language?: string;
  /** Convert English words and all names too. */
  readonly all?: boolean;
}

export interface TransliteratedWord extends Span {
  readonly native: string;
  readonly alternatives: readonly string[];
}

export interface Transliteration {
  readonly text: string;
  readonly language: string | null;
  readonly words: readonly TransliteratedWord[];
}

export interface Transliterator {
  transliterate(text: string, options?: TransliterateOptions): Transliteration;
  /** The native spellings of one Roman word, best first. */
  spellings(word: string, language: IndianLanguage): readonly string[];
}

export function createTransliterator(_stages: { weights: WeightsSource; annotate: Annotate }): Transliterator {
  throw new Error('Transliteration is not built yet.');
}
