import { INDIAN_LANGUAGES, isIndianLanguage } from '../../models/languages.ts';

import { scriptName } from '../../models/text/scripts.ts';
import { CAPITALS_SHIFT, Mark } from '../../models/words/marks.ts';
import { Spelling } from '../../models/words/spelling.ts';
import type { WordModels, WordsMeta } from '../../models/words/weights.ts';
import { type Corpora, writtenData } from '../corpora.ts';
import { CapitalHabits } from './capitals.ts';
import { tokenizedWords } from './chat.ts';
import { gazetteer, type ListedName, markName } from './gazetteer.ts';
import type { NativeForms } from './native-forms.ts';
import { COMMON_IN_SUBTITLES, PlainNames } from './plain-names.ts';
import { labelledWord, NAME, type Sentence } from './sentence.ts';
import { FOREIGN, weightOf } from './sources.ts';
import { chatSpellings, totalOf, WordCounts } from './word-counts.ts';
import { buildWordModels } from './word-models.ts';

const HOSTS = [FOREIGN, ...INDIAN_LANGUAGES];
const COLUMNS = ['en', NAME, ...HOSTS];

/** Hindi has the most writers; a language with little text to learn from gets its due only with a higher prior. */
const PRIORS: Readonly<Record<string, number>> = { hi: 1.5, gu: 1.4, kn: 1.4, mr: 1.3, te: 0.7, [FOREIGN]: 0.3 };

// How many words of running text each list is worth.
const SUBTITLE_WORDS = 400_000;
const WIKIPEDIA_WORDS = 10_000;
const LISTED_SPELLING = 0.05;
const EVERYDAY_SPELLING = 3;
const CHAT_SPELLING_SHARE = 0.04;
const LISTED_RESPELLING = 0.1;
const ADDRESS_SHARE = 0.002;

/** Native words need listing only to tell Hindi from Marathi, and common words from names. */
const NATIVE_WORDS = 9000;

const spelling = new Spelling();

export function wordClasses(): Map<string, number> {
  const marks = new Map<string, number>();
  for (const [name, words] of writtenData('words/word-classes.tsv')) {
    for (const word of words.split(' ')) marks.set(word, (marks.get(word) ?? 0) | Mark[name as keyof typeof Mark]);
  }
  for (const [, words] of writtenData('words/address.tsv'))
    for (const word of words.split(' ')) marks.set(word, Mark.address);
  return marks;
}

/** All that the word models are made from, other than sentences: word lists, names and English prose. */
export class Evidence {
  readonly meta: WordsMeta;
  readonly names: readonly ListedName[];
  /** English words by their count in subtitles. */
  readonly english: ReadonlyMap<string, number>;
  private readonly counts = new Map(COLUMNS.map((code) => [code, new WordCounts()]));
  /** The listed names, in lower case. */
  private readonly known: ReadonlySet<string>;
  readonly plainNames: PlainNames;
  private readonly capitals = new CapitalHabits();

  constructor(corpora: Corpora, forms: NativeForms) {
    this.names = gazetteer(corpora, forms);
    this.known = new Set(this.names.map(({ name }) => name.toLowerCase()));
    const english = new Map(corpora.table('frequencies/en.tsv').map(([word, count]) => [word, Number(count)]));
    const subtitles = totalOf(english);
    for (const [word, count] of english) this.count('en', word, Math.max(0.3, (count * SUBTITLE_WORDS) / subtitles));
    this.english = english;
    const endings = new Map(writtenData('words/endings.tsv').map(([language, list]) => [language, list.split(' ')]));
    this.plainNames = new PlainNames(this.names, english, endings);
    for (const language of INDIAN_LANGUAGES) this.addLists(corpora, language);
    this.addProse(corpora);

    const hosts = HOSTS.map((code) => ({
      code,
      scripts: [...(this.counts.get(code) as WordCounts).native.keys()]
        .slice(0, 1)
        .map((word) => scriptName(spelling.read(word).script)),
      prior: PRIORS[code] ?? 1,
      endings: endings.get(code) ?? [],
    }));
    this.meta = { hosts, englishEndings: endings.get('en') ?? [] };
  }

  /** Word models that have seen `sentences` and the names that `listed` lets through. */
  wordModels(sentences: readonly Sentence[], listed: (name: ListedName) => boolean = () => true): WordModels {
    const counts = new Map([...this.counts].map(([code, words]) => [code, new WordCounts(words)]));
    const capitals = new CapitalHabits(this.capitals);
    const names = this.names.filter(listed);
    const classes = wordClasses();

    for (const { name, weight } of names) for (const word of name.split(' ')) counts.get(NAME)?.add(word, weight);
    for (const sentence of sentences) {
      const weight = weightOf(sentence.source);
      for (const { text, teaches } of sentence.words)
        if (teaches && !(teaches === NAME && classes.has(text.toLowerCase()))) counts.get(teaches)?.add(text, weight);
      capitals.add(sentence.words.map(({ text }) => text));
    }

    for (const [language, words] of writtenData('words/address.tsv')) {
      const { roman } = counts.get(language) as WordCounts;
      const least = ADDRESS_SHARE * totalOf(roman);
      for (const word of words.split(' ')) roman.set(word, Math.max(least, roman.get(word) ?? 0));
    }
    for (const code of [NAME, ...INDIAN_LANGUAGES]) this.addChatSpellings(counts.get(code) as WordCounts);

    const marks = new Map<number, number>();
    const mark = (hash: number, bits: number): void => void marks.set(hash, (marks.get(hash) ?? 0) | bits);
    for (const name of names) markName(name, mark);
    for (const [word, bits] of classes) mark(spelling.read(word).hash, bits);
    for (const [word, level] of capitals.levels()) mark(spelling.read(word).hash, level << CAPITALS_SHIFT);
    return { meta: this.meta, arrays: buildWordModels([...counts.values()], marks) };
  }

  private count(code: string, word: string, amount: number): void {
    if (isIndianLanguage(code) && this.plainNames.has(word, code)) return;
    this.counts.get(code)?.add(word, amount);
  }

  private addLists(corpora: Corpora, language: string): void {
    const frequency = new Map(
      corpora.table(`frequencies/${language}.tsv`).map(([word, count]) => [word, Number(count)]),
    );
    const total = totalOf(frequency);
    [...frequency].forEach(([word, count], rank) =>
      this.count(language, word, rank < NATIVE_WORDS ? count : LISTED_SPELLING),
    );

    for (const path of corpora.list('transliteration', `-${language}.train.tsv`)) {
      for (const [roman, native, writers] of corpora.table(path)) {
        // These lists have English words and names too, as Wikipedia writes them in its own script.
        if (this.english.has(roman) || this.known.has(roman)) continue;
        const share = Math.min(1, Number(writers) / 4);
        this.count(language, roman, LISTED_SPELLING + (share * WIKIPEDIA_WORDS * (frequency.get(native) ?? 0)) / total);
      }
    }
    for (const [native, spellings] of writtenData(`vocabulary/${language}.tsv`)) {
      this.count(language, native, total / 5000);
      for (const roman of spellings.split(' '))
        this.count(language, roman, this.english.has(roman) ? 0.3 : EVERYDAY_SPELLING);
    }
  }

  private addProse(corpora: Corpora): void {
    const prose = [
      ...corpora.table('wikipedia/abstracts.train.tsv').flatMap(([, abstract]) => abstract.split('. ')),
      ...corpora.table('questions/trec.train.tsv').map(([, , question]) => question),
      ...corpora.list('parallel', '.train.tsv').flatMap((path) => corpora.table(path).map(([, , english]) => english)),
    ];
    for (const text of prose) {
      const words = tokenizedWords(text, (word) => labelledWord(word, 'en'));
      this.capitals.add(words.map(({ text }) => text));
      for (const { text, teaches } of words) if (teaches && /^[a-z]+$/.test(text)) this.count('en', text, 0.3);
    }
    for (const [word, level] of this.capitals.levels())
      if (level >= 4) this.count(NAME, word, 0.15 * Math.sqrt(this.capitals.seen.get(word) as number));
  }

  private addChatSpellings(words: WordCounts): void {
    for (const [word, count] of Array.from(words.roman)) {
      if (count < 3) continue;
      for (const variant of chatSpellings(word))
        if ((this.english.get(variant) ?? 0) < COMMON_IN_SUBTITLES)
          words.add(variant, Math.max(LISTED_RESPELLING, CHAT_SPELLING_SHARE * count));
    }
  }
}
