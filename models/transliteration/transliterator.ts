import type { Annotate } from '../annotation.ts';
import { INDIAN_LANGUAGES, type IndianLanguage } from '../languages.ts';
import { lazy } from '../lazy.ts';
import { checkLanguage } from '../text/limits.ts';
import type { WeightsSource } from '../weights-source.ts';
import { convertTokens, type TransliteratedWord } from './convert.ts';
import { isIndianName, NAME_ORIGIN_MODEL, type NameOriginWeights } from './name-origin.ts';
import { plainSpelling } from './plain-spelling.ts';
import { createSpeller, type Speller } from './speller.ts';
import { allTargets, indianTargets, mainIndianLanguage, type Name } from './targets.ts';
import { fromWeights, modelName } from './weights.ts';

export interface TransliterateOptions {
  /** The language of every Indian word. Without it, each word's language is detected. */
  readonly language?: string;
  /** Convert English words and all names too. */
  readonly all?: boolean;
}

export type { TransliteratedWord };

export interface Transliteration {
  readonly text: string;
  /** The language given, else the message's. */
  readonly language: string | null;
  /** The words that were converted. Their offsets point into the input. */
  readonly words: readonly TransliteratedWord[];
}

export interface Transliterator {
  transliterate(text: string, options?: TransliterateOptions): Transliteration;
  /** The native spellings of one Roman word, best first. */
  spellings(word: string, language: IndianLanguage): readonly string[];
}

function splice(text: string, words: readonly TransliteratedWord[]): string {
  let result = '';
  let copied = 0;
  for (const { start, end, native } of words) {
    result += text.slice(copied, start) + native;
    copied = end;
  }
  return result + text.slice(copied);
}

export function createTransliterator(stages: { weights: WeightsSource; annotate: Annotate }): Transliterator {
  const { weights, annotate } = stages;
  const spellers: Partial<Record<IndianLanguage, Speller>> = {};
  const spellerOf = (language: IndianLanguage): Speller =>
    (spellers[language] ??= createSpeller(fromWeights(weights.load(modelName(language))), language));
  const origins = lazy(() => weights.load<NameOriginWeights>(NAME_ORIGIN_MODEL));
  const isIndian = (name: Name): boolean => isIndianName(origins(), name);

  return {
    transliterate(text, options) {
      if (options?.language !== undefined) checkLanguage(options.language, INDIAN_LANGUAGES, 'language');
      const given = options?.language as IndianLanguage | undefined;
      const annotation = annotate(text, given && { languages: [given] });
      const targets = options?.all ? allTargets(annotation, given) : indianTargets(annotation, given, isIndian);
      const words = convertTokens(annotation.tokens, targets, spellerOf);
      const language =
        given ?? (options?.all && words.length > 0 ? mainIndianLanguage(annotation) : annotation.language);
      return { text: splice(text, words), language, words };
    },
    spellings: (word, language) =>
      spellerOf(language)
        .spell(plainSpelling(word))
        .map(({ native }) => native),
  };
}
