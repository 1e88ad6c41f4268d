import type { Annotate, AnnotateOptions, Annotation } from './annotation.ts';
import type { OwnName } from './entities/own-names.ts';
import { lazy } from './lazy.ts';
import { type Classification, createClassifier } from './questions/classifier.ts';
import { checkText } from './text/limits.ts';
import { createGlosser, type TranslateOptions, type Translation } from './translation/glosser.ts';
import {
  createTransliterator,
  type TransliterateOptions,
  type Transliteration,
} from './transliteration/transliterator.ts';
import { openWeights } from './weights-source.ts';
import { createAnnotator } from './words/annotator.ts';

export interface AnalyzerOptions {
  /** A folder that `khichdi train` wrote. Each model in it replaces the shipped one. */
  readonly weights?: string;
  /** Names of your own, to be found in any letter case. */
  readonly names?: readonly OwnName[];
}

export interface Analyzer {
  /** Labels each word's language and finds the names. */
  annotate(this: void, text: string, options?: AnnotateOptions): Annotation;
  /** Writes romanized words in their own script. */
  transliterate(this: void, text: string, options?: TransliterateOptions): Transliteration;
  /** Gives the English of each word, in the order of the original. */
  translate(this: void, text: string, options?: TranslateOptions): Translation;
  /** Tells what kind of answer a question wants. */
  classify(this: void, question: string): Classification;
  /** The codes of the languages that `annotate` knows. */
  languages(this: void): readonly string[];
  /** The checksum of each model, by name. */
  versions(this: void): Record<string, string>;
}

/**
 * Makes an analyzer that works offline. Each model loads on first use, and every call is synchronous.
 *
 * @example
 * const analyzer = createAnalyzer();
 * analyzer.annotate('kal Delhi me Modi ka speech tha').language; // 'hi'
 */
export function createAnalyzer({ weights: folder, names = [] }: AnalyzerOptions = {}): Analyzer {
  const weights = openWeights(folder);
  const annotator = lazy(() => createAnnotator(weights, names));
  const annotate: Annotate = (text, options) => annotator().annotate(text, options);
  const transliterator = lazy(() => createTransliterator({ weights, annotate }));
  const glosser = lazy(() => createGlosser({ weights, annotate, transliterator: transliterator() }));
  const classifier = lazy(() => createClassifier({ weights, annotate, glosser: glosser() }));

  return {
    annotate: checked(annotate),
    transliterate: checked((text, options) => transliterator().transliterate(text, options)),
    translate: checked((text, options) => glosser().translate(text, options)),
    classify: checked((question) => classifier().classify(question)),
    languages: () => annotator().languages,
    versions: () => weights.versions(),
  };
}

type Job<Options, Result> = (text: string, options?: Options) => Result;

function checked<Options, Result>(job: Job<Options, Result>): Job<Options, Result> {
  return (text, options) => {
    checkText(text);
    return job(text, options);
  };
}
