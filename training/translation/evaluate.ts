import type { Analyzer } from '../../models/analyzer.ts';
import { INDIAN_LANGUAGES, type IndianLanguage } from '../../models/languages.ts';
import type { GlossedWord } from '../../models/translation/glosser.ts';
import type { Corpora } from '../corpora.ts';

type Translator = Pick<Analyzer, 'annotate' | 'translate'>;

export interface GlossedText {
  readonly language: IndianLanguage;
  readonly corpus: string;
  /** The words that are in the language. */
  readonly words: readonly GlossedWord[];
}

export interface Recall {
  readonly corpus: string;
  readonly wanted: number;
  readonly found: number;
}

const SOCIAL = 'sentences/social.dev.tsv';

/** Posts have no word labels, so the words in the language are those that the tagger says are. */
function glossPosts({ annotate, translate }: Translator, posts: readonly string[], language: string): GlossedWord[] {
  return posts.flatMap((post) => {
    const { tokens } = annotate(post, { languages: [language] });
    return translate(post, { language }).words.filter((_, at) => tokens[at].label === language);
  });
}

/** A labelled word that the tagger takes for English or a name is left as it is, and so counts as having no gloss. */
function glossLabelled({ translate }: Translator, sentences: string[][][], language: string): GlossedWord[] {
  return sentences.flatMap((sentence) => {
    const own = new Set(sentence.filter(([, label]) => label === language).map(([word]) => word));
    if (own.size === 0) return [];
    return translate(sentence.map(([word]) => word).join(' '), { language })
      .words.filter(({ text }) => own.has(text))
      .map((word) => (word.english === word.text ? { ...word, english: null } : word));
  });
}

/** Glosses the dev posts of each language or, where it has none, its labelled dev sentences. */
export function glossDevText(translator: Translator, corpora: Corpora): GlossedText[] {
  const social = corpora.table(SOCIAL);
  const labelled = corpora.list('words', '.dev.conll').flatMap((path) => corpora.sentences(path));
  return INDIAN_LANGUAGES.map((language) => {
    const posts = social.filter(([code]) => code === language).map(([, post]) => post);
    return posts.length > 0
      ? { language, corpus: SOCIAL, words: glossPosts(translator, posts, language) }
      : { language, corpus: 'words/*.dev.conll', words: glossLabelled(translator, labelled, language) };
  });
}

const stemsOf = (text: string): Set<string> =>
  new Set(
    text
      .toLowerCase()
      .match(/[a-z]{4,}/g)
      ?.map((word) => word.slice(0, 4)),
  );

/** The reference's words of four letters or more that the source lacks, and how many the gloss has, by four letters. */
export function recallOf(source: string, reference: string, gloss: string): Omit<Recall, 'corpus'> {
  const [given, said] = [stemsOf(source), stemsOf(gloss)];
  const wanted = [...stemsOf(reference)].filter((stem) => !given.has(stem));
  return { wanted: wanted.length, found: wanted.filter((stem) => said.has(stem)).length };
}

/** Gloss recall on each parallel dev file, with no language given. */
export function glossRecall({ translate }: Translator, corpora: Corpora): Recall[] {
  return corpora.list('parallel', '.dev.tsv').map((corpus) =>
    corpora
      .table(corpus)
      .map(([, source, reference]) => recallOf(source, reference, translate(source).text))
      .reduce<Recall>((sum, { wanted, found }) => ({ corpus, wanted: sum.wanted + wanted, found: sum.found + found }), {
        corpus,
        wanted: 0,
        found: 0,
      }),
  );
}
