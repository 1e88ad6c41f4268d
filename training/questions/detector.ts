import { QUESTION_CUES } from '../../models/questions/cues.ts';
import { extractFeatures } from '../../models/questions/features.ts';
import type { Question } from '../../models/questions/terms.ts';
import { type Corpora, type Row, writtenData } from '../corpora.ts';
import type { Random } from '../random.ts';
import { chatSentences } from '../words/chat.ts';
import { type Fitted, fitLinearModel, viewDataset } from './fit.ts';

type Read = (text: string) => Question;

export interface DetectorRun {
  readonly corpora: Corpora;
  readonly random: Random;
  readonly read: Read;
}

const LONGEST_SENTENCE = 30;
// A few written statements stand against thousands of questions on the same subjects.
const WRITTEN_STATEMENT_WEIGHT = 4;
// Tag questions and rhetorical ones read as statements once their mark is gone.
const MARKED_POST_WEIGHT = 0.3;

const joined = (sentence: readonly Row[], column = 0): string => sentence.map((row) => row[column]).join(' ');

export const withoutMarks = (text: string): string => text.replaceAll('?', ' ').trim();

/** Whether the text has words, and neither a question word nor a question mark. */
export const asksNothing = ({ terms, hasQuestionMark }: Question): boolean =>
  terms.length > 0 && !hasQuestionMark && !terms.some(({ cue }) => QUESTION_CUES.has(cue));

/** The sentences of each file of words/. */
export function wordSentences(corpora: Corpora, split: 'train' | 'dev'): string[][] {
  return corpora.list('words', `.${split}.conll`).map((path) => corpora.sentences(path).map((rows) => joined(rows)));
}

/** Learns to tell `questions` from statements. The features see no punctuation, so a question mark teaches nothing. */
export function trainDetector(questions: readonly string[], run: DetectorRun): Fitted {
  const { random, read } = run;
  const posts = samplePosts(run);
  const groups = [
    { texts: questions.map(withoutMarks), label: 0, weight: 1 },
    { texts: posts.filter(isOneQuestion).map(withoutMarks), label: 0, weight: MARKED_POST_WEIGHT },
    { texts: posts.filter((post) => asksNothing(read(post))), label: 1, weight: 1 },
    { texts: sampleProse(run), label: 1, weight: 1 },
    { texts: writtenData('questions/statements.txt').flat(), label: 1, weight: WRITTEN_STATEMENT_WEIGHT },
  ];
  const examples = groups.flatMap(({ texts, ...kind }) => texts.map((text) => ({ text, ...kind })));
  const features = examples.map(({ text }) => extractFeatures(read(text)));
  const labels = examples.map(({ label }) => label);
  const data = viewDataset(features, ['words', 'letters', 'meaning', 'focus'], { labels, classCount: 2 });
  const rowWeights = examples.map(({ weight }) => weight);
  return fitLinearModel(data, { random, cost: 0.5, rowWeights, maxFeatures: 30_000, width: 1 });
}

const isOneQuestion = (post: string): boolean => /^[^.!?]{8,80}\?[\s?]*$/.test(post);

/** Social posts and chat, in which people often leave the question mark out. */
function samplePosts({ corpora, random }: DetectorRun): string[] {
  const social = corpora.table('sentences/social.train.tsv').map(([, post]) => post);
  return [
    ...wordSentences(corpora, 'train').flatMap((sentences) => random.shuffle(sentences).slice(0, 3000)),
    ...random.shuffle(social).slice(0, 8000),
    ...chatSentences().map(({ words }) => words.map(({ text }) => text).join(' ')),
  ];
}

/** Wikipedia sentences in both scripts: statements on the subjects of questions, some with "who" or "where" in them. */
function sampleProse({ corpora, random }: DetectorRun): string[] {
  const indian = corpora
    .list('transliteration', '.train.conll')
    .filter((path) => path.includes('/sentences-'))
    .flatMap((path) =>
      random
        .shuffle(corpora.sentences(path).filter(({ length }) => length <= LONGEST_SENTENCE))
        .slice(0, 600)
        .map((sentence, at) => joined(sentence, at % 3 === 0 ? 1 : 0)),
    );
  const english = random
    .shuffle(corpora.table('wikipedia/abstracts.train.tsv'))
    .slice(0, 1000)
    .flatMap(([, abstract]) => abstract.split(/(?<=[a-z]{2}\.) /))
    .filter((sentence) => sentence.split(' ').length <= LONGEST_SENTENCE);
  return [...indian, ...english].filter((sentence) => !sentence.includes('?'));
}
