import type { Annotate, Annotation, Entity, Span, Token } from '../annotation.ts';
import { isNameLabel, labelLanguage } from '../labels.ts';
import { INDIAN_LANGUAGES, type IndianLanguage, isIndianLanguage } from '../languages.ts';
import { lazy } from '../lazy.ts';
import { checkLanguage } from '../text/limits.ts';
import type { WeightsSource } from '../weights-source.ts';
import { isIndianName, NAME_ORIGIN_MODEL, type NameOriginWeights } from './name-origin.ts';
import { plainSpelling } from './plain-spelling.ts';
import { createSpeller, MAX_SPELLINGS, type Speller, spellClause } from './speller.ts';
import { fromWeights, modelName } from './weights.ts';

export interface TransliterateOptions {
  /** The language of every Indian word. Without it, each word's language is detected. */
  readonly language?: string;
  /** Convert English words and all names too. */
  readonly all?: boolean;
}

export interface TransliteratedWord extends Span {
  readonly native: string;
  /** Up to five other spellings, the likeliest first. */
  readonly alternatives: readonly string[];
}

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

/** With `all`, a message with no Indian word is written in this language. */
const DEFAULT_LANGUAGE = 'hi';

function mainIndianLanguage({ language, languages }: Annotation): IndianLanguage | undefined {
  if (isIndianLanguage(language)) return language;
  return INDIAN_LANGUAGES.filter((code) => languages[code] > 0).sort((a, b) => languages[b] - languages[a])[0];
}

/** The language of a word or of its ending, where that is Indian. */
function ownLanguage(label: string): IndianLanguage | undefined {
  const code = isNameLabel(label) ? label.slice('NE_'.length) : labelLanguage(label);
  return isIndianLanguage(code) ? code : undefined;
}

const isAbbreviation = ({ label, text }: Token): boolean => /^NE_.A$/.test(label) && text.length > 1;

export function createTransliterator(stages: { weights: WeightsSource; annotate: Annotate }): Transliterator {
  const { weights, annotate } = stages;
  const spellers: Partial<Record<IndianLanguage, Speller>> = {};
  const spellerOf = (language: IndianLanguage): Speller =>
    (spellers[language] ??= createSpeller(fromWeights(weights.load(modelName(language))), language));
  const origins = lazy(() => weights.load<NameOriginWeights>(NAME_ORIGIN_MODEL));

  /** The language to write each token in, or undefined to leave it. */
  function targets({ tokens, entities }: Annotation, ofNames: IndianLanguage | undefined): Targets {
    const isIndian = (name: Pick<Entity, 'text' | 'type'>): boolean => isIndianName(origins(), name);
    let next = 0;
    let verdict: boolean | undefined;
    return tokens.map((token) => {
      const own = ownLanguage(token.label);
      if (!isNameLabel(token.label)) return own;
      if ((own ?? ofNames) === undefined || isAbbreviation(token)) return undefined;
      for (; next < entities.length && entities[next].end <= token.start; next++) verdict = undefined;
      const entity = entities[next];
      const inEntity = entity !== undefined && entity.start <= token.start;
      const converted = inEntity
        ? (verdict ??= isIndian({ text: entity.stem ?? entity.text, type: entity.type }))
        : isIndian({ text: token.text, type: 'other' });
      return converted ? (own ?? ofNames) : undefined;
    });
  }

  function convert(tokens: readonly Token[], languages: Targets): TransliteratedWord[] {
    const plain = tokens.map(({ text }) => plainSpelling(text));
    const words: TransliteratedWord[] = [];
    // A run of words in one language is spelt together, since neighbours decide between spellings.
    for (let from = 0, to = 1; from < tokens.length; from = to++) {
      const language = languages[from];
      if (language === undefined || plain[from] === '') continue;
      while (to < tokens.length && languages[to] === language && plain[to] !== '') to++;
      const speller = spellerOf(language);
      const clause = spellClause(speller, plain.slice(from, to), { before: plain[from - 1], after: plain[to] });
      clause.forEach(({ native, spellings }, at) => {
        if (native === '') return;
        const { text, start, end } = tokens[from + at];
        const alternatives: string[] = [];
        for (const other of spellings) {
          if (other.native !== native && alternatives.length < MAX_SPELLINGS - 1) alternatives.push(other.native);
        }
        words.push({ text, start, end, native, alternatives });
      });
    }
    return words;
  }

  return {
    transliterate(text, { language: given, all = false } = {}) {
      if (given !== undefined) checkLanguage(given, INDIAN_LANGUAGES, 'language');
      const chosen = given as IndianLanguage | undefined;
      const annotation = annotate(text, chosen && { languages: [chosen] });
      const { tokens } = annotation;
      let language = chosen ?? annotation.language;
      let languages: Targets;
      if (all) {
        const main = (language = chosen ?? mainIndianLanguage(annotation) ?? DEFAULT_LANGUAGE);
        languages = tokens.map(({ label }) => chosen ?? ownLanguage(label) ?? main);
      } else {
        const host = annotation.language ?? chosen;
        languages = targets(annotation, isIndianLanguage(host) ? (chosen ?? host) : undefined);
        if (chosen) languages = languages.map((code) => code && chosen);
      }
      const words = convert(tokens, languages);
      let result = '';
      let copied = 0;
      for (const { start, end, native } of words) {
        result += text.slice(copied, start) + native;
        copied = end;
      }
      return {
        text: result + text.slice(copied),
        language: words.length > 0 ? language : (chosen ?? annotation.language),
        words,
      };
    },
    spellings: (word, language) =>
      spellerOf(language)
        .spell(plainSpelling(word))
        .map(({ native }) => native),
  };
}

type Targets = (IndianLanguage | undefined)[];
