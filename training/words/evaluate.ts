import { type Annotate, ENTITY_TYPES } from '../../models/annotation.ts';
import { addCount } from '../../models/counting.ts';
import { isIndianLanguage } from '../../models/languages.ts';
import type { Corpora, Row } from '../corpora.ts';
import type { Verdict } from './measures.ts';
import { taggedWords, typedNames } from './sentence.ts';

export type Recase = (text: string) => string;

/** A token with a space in it would be read as two. */
const joined = (rows: readonly Row[], recase: Recase): string =>
  recase(rows.map(([text]) => text.replace(/\s/g, '_')).join(' '));

/** Labels sentences of (token, label) rows. */
export function judge(
  annotate: Annotate,
  sentences: readonly (readonly Row[])[],
  recase: Recase = String,
): Verdict[][] {
  return sentences.map((rows) =>
    annotate(joined(rows, recase), { pretokenized: true }).tokens.map(({ label, confidence }, at) => ({
      gold: rows[at][1],
      said: label,
      confidence,
    })),
  );
}

/** A figure, with the number of things that it was measured on. */
export interface Figure {
  readonly value: number;
  readonly count: number;
}

/** Exact-span F1 over people, places and organisations, on sentences of (token, BIO tag) rows. */
export function entityF1(annotate: Annotate, sentences: readonly (readonly Row[])[], recase: Recase = String): Figure {
  let [right, wanted, said] = [0, 0, 0];
  for (const rows of sentences) {
    const { tokens, entities } = annotate(joined(rows, recase), { pretokenized: true });
    const gold = typedNames({ source: '', words: taggedWords(rows, (text) => ({ text, states: 0 })) })
      .map(({ start, texts, type }) => ({
        start: tokens[start].start,
        end: tokens[start + texts.length - 1].end,
        type: ENTITY_TYPES[type],
      }))
      .filter(({ type }) => type !== 'other');
    wanted += gold.length;
    said += entities.filter(({ type }) => type !== 'other').length;
    right += gold.filter((name) =>
      entities.some(({ start, end, type }) => start === name.start && end === name.end && type === name.type),
    ).length;
  }
  return { value: (2 * right) / (wanted + said), count: wanted };
}

const shareOf = (outcomes: readonly boolean[]): Figure => ({
  value: outcomes.filter(Boolean).length / outcomes.length,
  count: outcomes.length,
});

/** For each language of the social posts, the share whose commonest Indian label is that language. */
export function socialLanguages(annotate: Annotate, corpora: Corpora): Map<string, Figure> {
  const outcomes = new Map<string, boolean[]>();
  for (const [language, post] of corpora.table('sentences/social.dev.tsv')) {
    const votes = new Map<string, number>();
    for (const { label } of annotate(post, { pretokenized: true }).tokens)
      if (isIndianLanguage(label)) addCount(votes, label, 1);
    const [winner] = [...votes].sort((a, b) => b[1] - a[1]);
    if (!outcomes.has(language)) outcomes.set(language, []);
    outcomes.get(language)?.push(winner?.[0] === language);
  }
  return new Map(
    [...outcomes].sort(([a], [b]) => a.localeCompare(b)).map(([language, right]) => [language, shareOf(right)]),
  );
}

const MIN_WORDS = 5;

/** The share of posts of five words or more that are given `language`. */
export function shareCalled(annotate: Annotate, posts: readonly string[], language: string): Figure {
  const longEnough = posts.filter((post) => post.split(' ').filter((word) => /^\p{L}/u.test(word)).length >= MIN_WORDS);
  return shareOf(longEnough.map((post) => annotate(post).language === language));
}

export const foreignPosts = (corpora: Corpora): string[] =>
  corpora.table('sentences/other-languages.dev.tsv').map(([, post]) => post);

export const englishPosts = (corpora: Corpora): string[] =>
  corpora
    .list('entities', '.dev.conll')
    .filter((path) => !path.includes('hinglish'))
    .flatMap((path) => corpora.sentences(path).map((rows) => joined(rows, String)));
