import type { Analyzer } from '../../models/analyzer.ts';
import { addToList } from '../../models/counting.ts';
import type { IndianLanguage } from '../../models/languages.ts';
import type { Corpora } from '../corpora.ts';

export interface Score {
  /** `words`, `sentences` or `chat`. */
  readonly set: string;
  readonly language: IndianLanguage;
  readonly count: number;
  /** The share whose spelling is right. */
  readonly accuracy: number;
  /** The share with a right spelling among the alternatives too. */
  readonly withAlternatives: number;
}

/** Roman tokens that are transliterated together, each with the native spellings that count as right. */
type Item = (readonly [roman: string, right: readonly string[]])[];

/** One item for each distinct Roman spelling. */
function wordItems(corpora: Corpora, path: string): Item[] {
  const forms = new Map<string, string[]>();
  for (const [roman, native] of corpora.table(path)) addToList(forms, roman, native);
  return [...forms].map((entry) => [entry]);
}

function sentenceItems(corpora: Corpora, path: string): Item[] {
  return corpora.sentences(path).map((rows) => rows.map(([roman, native]) => [roman, [native]]));
}

/** Scores a language's dev files by exact match, over the tokens that are Roman letters alone. */
export function evaluateTransliteration(analyzer: Analyzer, corpora: Corpora, language: IndianLanguage): Score[] {
  const score = (path: string, items: readonly Item[]): Score => {
    let [count, first, offered] = [0, 0, 0];
    for (const item of items) {
      const { words } = analyzer.transliterate(item.map(([roman]) => roman).join(' '), { language, all: true });
      const byStart = new Map(words.map((word) => [word.start, word]));
      let start = 0;
      for (const [roman, right] of item) {
        const { native = roman, alternatives = [] } = byStart.get(start) ?? {};
        start += roman.length + 1;
        if (!/^[a-z]+$/i.test(roman)) continue;
        count++;
        if (right.includes(native)) first++;
        if ([native, ...alternatives].some((spelling) => right.includes(spelling))) offered++;
      }
    }
    const set = path.slice(path.indexOf('/') + 1, path.lastIndexOf('-'));
    return { set, language, count, accuracy: first / count, withAlternatives: offered / count };
  };
  const files = (extension: string): string[] => corpora.list('transliteration', `-${language}.dev.${extension}`);
  return [
    ...files('tsv').map((path) => score(path, wordItems(corpora, path))),
    ...files('conll').map((path) => score(path, sentenceItems(corpora, path))),
  ];
}
