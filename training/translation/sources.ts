import { addCount } from '../../models/counting.ts';
import { INDIAN_LANGUAGES, type IndianLanguage } from '../../models/languages.ts';
import { tableForm } from '../../models/translation/table-form.ts';
import type { GrammarRows, GrammarRules } from '../../models/translation/grammar.ts';
import type { Place } from '../../models/translation/senses.ts';
import { type Corpora, type Row, writtenData } from '../corpora.ts';
import type { DictionarySources } from './dictionaries.ts';

export interface EverydayWord {
  readonly native: string;
  readonly spellings: readonly string[];
  readonly gloss: string;
}

export interface Spelling {
  readonly roman: string;
  readonly native: string;
  /** An estimate of how often running text has the word so spelt. */
  readonly weight: number;
}

/** All that one language's tables are learnt from. */
export interface GlossSources extends DictionarySources {
  readonly everyday: readonly EverydayWord[];
  readonly grammar: GrammarRules;
  readonly spellings: readonly Spelling[];
  readonly parallel: readonly (readonly [romanized: string, english: string])[];
}

// A word in a few thousand sentences is worth many in all of Wikipedia, and more so in chat.
const RUNNING_TEXT_WEIGHT = 5;
const CHAT_WEIGHT = 200;
const LOWER_CASE_WEIGHT = 30;
const FEWEST_CAPITALS = 3;

const wiktionaryPath = (language: IndianLanguage): string => `dictionaries/wiktionary-${language}.tsv`;

/** A hyphen stands for no English at all. */
const written = (gloss: string): string => (gloss === '-' ? '' : gloss);

const counts = (rows: readonly Row[]): Map<string, number> =>
  new Map(rows.map(([word, count]) => [word, Number(count)]));

export function everydayWords(language: IndianLanguage): EverydayWord[] {
  return writtenData(`vocabulary/${language}.tsv`).map(([native, spellings, gloss]) => ({
    native: tableForm(native),
    spellings: spellings.split(' '),
    gloss: written(gloss),
  }));
}

export function grammarRules(language: IndianLanguage): GrammarRules {
  const rows = (file: string): Row[] => writtenData(`vocabulary/${file}.tsv`).filter(([code]) => code === language);
  const pairs = (file: string): GrammarRows => rows(file).map(([, spellings, english]) => [spellings, english]);
  return {
    verbStems: pairs('verb-stems'),
    verbEndings: pairs('verb-endings'),
    caseEndings: pairs('case-endings'),
    senses: rows('senses').map(([, spellings, place, cues, gloss]) => [
      spellings,
      place as Place,
      cues,
      written(gloss),
    ]),
  };
}

/** The English words that edited text nearly always gives a capital, even between lower-case words. */
export function properNouns(corpora: Corpora): Set<string> {
  const lead = new Map<string, number>();
  const paths = [...corpora.list('wikipedia', '.train.tsv'), ...INDIAN_LANGUAGES.map(wiktionaryPath)];
  for (const [, text] of paths.flatMap((path) => corpora.table(path))) {
    for (const word of text.match(/(?<=\b[a-z]+,? )[A-Za-z][a-z]{3,}\b(?! [A-Z])/g) ?? []) {
      const lower = word.toLowerCase();
      addCount(lead, lower, word === lower ? -LOWER_CASE_WEIGHT : 1);
    }
  }
  return new Set([...lead].filter(([, votes]) => votes >= FEWEST_CAPITALS).map(([word]) => word));
}

function attestedSpellings(corpora: Corpora, language: IndianLanguage, nativeCounts: Map<string, number>): Spelling[] {
  const listed = corpora
    .list('transliteration', `-${language}.train.tsv`)
    .flatMap((path) => corpora.table(path))
    .map(([roman, native, people]) => ({ roman, native, weight: Number(people) * (nativeCounts.get(native) ?? 1) }));
  const running = corpora.list('transliteration', `-${language}.train.conll`).flatMap((path) => {
    const weight = path.includes('/chat-') ? CHAT_WEIGHT : RUNNING_TEXT_WEIGHT;
    return corpora.table(path).map(([roman, native = '']) => ({ roman, native, weight }));
  });
  return [...listed, ...running]
    .map(({ roman, native, weight }) => ({ roman: tableForm(roman), native: tableForm(native), weight }))
    .filter(({ roman }) => /^[a-z]{3,}$/.test(roman));
}

export function readSources(corpora: Corpora, language: IndianLanguage): GlossSources {
  const nativeCounts = counts(corpora.table(`frequencies/${language}.tsv`));
  return {
    everyday: everydayWords(language),
    grammar: grammarRules(language),
    crowd: corpora.table(`dictionaries/crowd-${language}.tsv`),
    wiktionary: corpora.table(wiktionaryPath(language)),
    englishCounts: counts(corpora.table('frequencies/en.tsv')),
    nativeCounts,
    spellings: attestedSpellings(corpora, language, nativeCounts),
    parallel: corpora
      .list('parallel', '.train.tsv')
      .flatMap((path) => corpora.table(path))
      .filter(([code]) => code === language)
      .map(([, romanized, english]) => [romanized, english]),
  };
}
