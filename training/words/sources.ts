import { basename } from 'node:path';
import { INDIAN_LANGUAGES } from '../../models/languages.ts';
import {
  ALL_STATES,
  BEGIN,
  ENGLISH,
  HOST,
  INSIDE,
  NAME_STATES,
  OTHER,
  PLAIN_STATES,
} from '../../models/words/states.ts';
import { type Corpora, writtenData } from '../corpora.ts';
import { CHAT, chatSentences, tokenizedWords } from './chat.ts';
import { labelledWord, type Sentence, taggedWords } from './sentence.ts';

export const FOREIGN = 'O';
export const SOCIAL = 'social';

const sourceOf = (path: string): string => basename(path).replace(/\.train\..*/, '');

/** Corpora that tag only people, places and organisations leave other names outside. */
const OTHER_NAME_STATES = (1 << (BEGIN + 3)) | (1 << (INSIDE + 3));

/** Sentences with labels on their words. */
export function labelledSentences(corpora: Corpora): Sentence[] {
  const languageLabelled = corpora
    .list('words', '.train.conll')
    .flatMap((path) =>
      corpora
        .sentences(path)
        .map((rows) => ({ source: sourceOf(path), words: rows.map(([text, label]) => labelledWord(text, label)) })),
    );
  const nameTagged = corpora.list('entities', '.train.conll').flatMap((path) => {
    const source = sourceOf(path);
    const sentences = corpora.sentences(path);
    const untagged = sentences.some((rows) => rows.some(([, tag]) => tag === 'B-MISC')) ? 0 : OTHER_NAME_STATES;
    const isMixed = source.startsWith('hinglish');
    const states = isMixed ? PLAIN_STATES : (1 << ENGLISH) | (1 << OTHER);
    const outside: Parameters<typeof taggedWords>[1] = (text) => ({
      text,
      states: states | (/^\p{Lu}/u.test(text) ? untagged : 0),
      teaches: isMixed ? undefined : 'en',
    });
    return sentences.map((rows) => ({ source, words: taggedWords(rows, outside) }));
  });
  const foreign = corpora.table('sentences/other-languages.train.tsv').map(([, post]) => ({
    source: 'other-languages',
    words: tokenizedWords(post, (text) => ({
      text,
      states: /^(RT|http)$/.test(text) ? 1 << OTHER : (1 << HOST) | (/^\p{Lu}/u.test(text) ? NAME_STATES : 0),
      teaches: FOREIGN,
    })),
  }));
  return [...languageLabelled, ...nameTagged, ...foreign, ...chatSentences()];
}

export function plainSentence(source: string, language: string, text: string): Sentence {
  return { source, language, words: tokenizedWords(text, (word) => ({ text: word, states: ALL_STATES })) };
}

/** Text whose language is known only by the sentence. */
export function plainSentences(corpora: Corpora): Sentence[] {
  const fromTables = (folder: string, languageAt: number, textAt: number): Sentence[] =>
    corpora
      .list(folder, '.train.tsv')
      .flatMap((path) => corpora.table(path).map((row) => plainSentence(sourceOf(path), row[languageAt], row[textAt])));
  const romanized = corpora.list('transliteration', '.train.conll').flatMap((path) => {
    const [source, language] = sourceOf(path).split('-');
    return corpora
      .sentences(path)
      .map((rows) => plainSentence(`romanized-${source}`, language, rows.map(([roman]) => roman).join(' ')));
  });
  const written = INDIAN_LANGUAGES.flatMap((language) =>
    writtenData(`questions/${language}.tsv`).map(([, question]) =>
      plainSentence('written-questions', language, question),
    ),
  );
  // This corpus split the sign from its hashtags.
  const social = corpora
    .table('sentences/social.train.tsv')
    .map(([language, post]) => plainSentence(SOCIAL, language, post.replaceAll('# ', '#')));
  return [
    ...social,
    ...fromTables('parallel', 0, 1),
    ...fromTables('questions', 1, 2),
    ...romanized,
    ...written,
  ].filter(({ language }) => language !== 'en');
}

/** How much a word counts towards its word model, by its source: chat is what users bring, and some labels are noisy. */
const WEIGHTS: Readonly<Record<string, number>> = {
  [CHAT]: 6,
  'cmtet-te': 0.4,
  'romanized-sentences': 0.25,
  'hinglish-top': 0.15,
  gujlish: 0.25,
};

export const weightOf = (source: string): number => WEIGHTS[source] ?? 1;
