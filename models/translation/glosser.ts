import type { Annotate, Annotation, Span, Token } from '../annotation.ts';
import { labelLanguage } from '../labels.ts';
import { INDIAN_LANGUAGES, type IndianLanguage, isIndianLanguage } from '../languages.ts';
import { checkLanguage } from '../text/limits.ts';
import type { Transliterator } from '../transliteration/transliterator.ts';
import type { WeightsSource } from '../weights-source.ts';
import { glossModelName } from './gloss-tables.ts';
import { createLexicon, type Lexicon } from './lexicon.ts';

export interface TranslateOptions {
  /** The language of the words that are not English. By default the tagger tells, word by word. */
  readonly language?: string;
}

export interface GlossedWord extends Span {
  /** The word itself for English, names and X; empty for a particle that English lacks; null where unknown. */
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
  /** The English of each token, in order, as in `GlossedWord`. */
  gloss(annotation: Annotation): (string | null)[];
}

export interface GlosserStages {
  readonly weights: WeightsSource;
  readonly annotate: Annotate;
  readonly transliterator: Pick<Transliterator, 'spellings'>;
}

export function createGlosser({ weights, annotate, transliterator }: GlosserStages): Glosser {
  const lexicons: Partial<Record<IndianLanguage, Lexicon>> = {};
  const lexicon = (language: IndianLanguage): Lexicon =>
    (lexicons[language] ??= createLexicon(weights.load(glossModelName(language)), language, (word) =>
      transliterator.spellings(word, language),
    ));

  function glossToken({ text, label }: Token): string | null {
    const language = labelLanguage(label);
    if (language === null || label === 'en') return text;
    if (!isIndianLanguage(language)) return null;
    return label.startsWith('MIX_en') ? lexicon(language).mixed(text) : lexicon(language).gloss(text);
  }

  function gloss({ tokens }: Annotation): (string | null)[] {
    const usual = tokens.map(glossToken);
    return tokens.map(({ label }, at) =>
      isIndianLanguage(label) ? (lexicon(label).sense(tokens, usual, at) ?? usual[at]) : usual[at],
    );
  }

  function translate(text: string, { language }: TranslateOptions = {}): Translation {
    if (language !== undefined) checkLanguage(language, INDIAN_LANGUAGES, 'language');
    const annotation = annotate(text, language === undefined ? undefined : { languages: [language] });
    const glosses = gloss(annotation);
    const words = annotation.tokens.map(({ text, start, end }, at) => ({ text, start, end, english: glosses[at] }));
    return { text: replaceWords(text, words), method: 'gloss', words };
  }

  return { translate, gloss };
}

function replaceWords(text: string, words: readonly GlossedWord[]): string {
  let result = '';
  let copied = 0;
  for (const { start, end, english } of words) {
    if (english === null) continue;
    const gap = text.slice(copied, start);
    copied = end;
    // A particle with no English goes, and takes one space with it.
    if (english !== '') result += gap + english;
    else if (gap.endsWith(' ')) result += gap.slice(0, -1);
    else {
      result += gap;
      if (text[end] === ' ') copied++;
    }
  }
  return result + text.slice(copied);
}
