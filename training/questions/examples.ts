import { basename } from 'node:path';
import { KhichdiError } from '../../models/errors.ts';
import { INDIAN_LANGUAGES } from '../../models/languages.ts';
import { ANSWER_TYPES } from '../../models/questions/answer-types.ts';
import type { CueLists } from '../../models/questions/cues.ts';
import type { Accuracy } from '../../models/questions/weights.ts';
import { type Corpora, writtenData } from '../corpora.ts';

export interface Example {
  readonly label: string;
  readonly text: string;
  /** The set that it is counted under. */
  readonly source: string;
}

/** The questions that people wrote. */
function corpusQuestions(corpora: Corpora, split: 'train' | 'dev'): Example[] {
  const suffix = `.${split}.tsv`;
  return corpora
    .list('questions', suffix)
    .flatMap((path) => corpora.table(path).map(([label, , text]) => ({ label, text, source: basename(path, suffix) })));
}

export function writtenQuestions(): Example[] {
  return [...INDIAN_LANGUAGES, 'en'].flatMap((language) =>
    writtenData(`questions/${language}.tsv`).map(([label, text]) => ({
      label,
      text,
      source: `model-written, ${language === 'bn' ? 'bn' : 'other languages'}`,
    })),
  );
}

export const trainingQuestions = (corpora: Corpora): Example[] => [
  ...corpusQuestions(corpora, 'train'),
  ...writtenQuestions(),
];

/** The dev sets, for a model that knows `classes`. */
export function devQuestions(corpora: Corpora, classes: readonly string[]): Example[] {
  if (classes.some((label) => Object.hasOwn(ANSWER_TYPES, label))) return corpusQuestions(corpora, 'dev');
  throw new KhichdiError('TEST_FILE_NEEDED', {
    problem: `The dev sets are labelled with answer types, and this model's classes are ${classes.join(', ')}.`,
    remedy: 'Give --test a file labelled with those classes.',
    field: 'test',
  });
}

export const classesOf = (examples: readonly Example[]): string[] =>
  [...new Set(examples.map(({ label }) => label))].sort();

/** Of two cues for one spelling, the first stands. */
export function writtenCues(): CueLists {
  const lists: Record<string, Record<string, string>> = {};
  for (const file of ['question-words', 'nouns']) {
    for (const [cue, language, spellings] of writtenData(`questions/cues/${file}.tsv`)) {
      const list = (lists[language] ??= {});
      for (const spelling of spellings.split(' ')) list[spelling.replace('_', ' ').normalize()] ??= cue;
    }
  }
  return lists;
}

/** `rights` tells, for each example, whether it was classified rightly. */
export function accuracyBySource(examples: readonly Example[], rights: readonly boolean[]): Accuracy[] {
  return [...new Set(examples.map(({ source }) => source))].map((name) => {
    const own = rights.filter((_, at) => examples[at].source === name);
    return { name, right: own.filter(Boolean).length, count: own.length };
  });
}
