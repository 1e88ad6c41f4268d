import type { Annotate } from '../../models/annotation.ts';
import { coarseLabel } from '../../models/labels.ts';
import type { Corpora, Row } from '../corpora.ts';
import { textTable } from '../text-table.ts';
import { englishPosts, entityF1, type Figure, foreignPosts, judge, shareCalled, socialLanguages } from './evaluate.ts';
import { scoreWords, type Verdict, type WordScores } from './measures.ts';

const fixed = (value: number): string => value.toFixed(3);
const withCount = ({ value, count }: Figure): string => `${fixed(value)} (${count})`;
const nameOf = (path: string): string => path.replace(/^.*\/|\.dev\..*$/g, '');
const lowerCase = (text: string): string => text.toLowerCase();
const upperCase = (text: string): string => text.toUpperCase();

function confusionTable({ labels, confusion }: WordScores): string {
  const said = [
    ...new Set([...labels.map(({ label }) => label), ...[...confusion.values()].flatMap((row) => [...row.keys()])]),
  ];
  return textTable([
    ['gold \\ said', ...said],
    ...labels.map(({ label }) => [label, ...said.map((other) => confusion.get(label)?.get(other) ?? '.')]),
  ]);
}

function scoresSection(title: string, scores: WordScores): string {
  const { labels, weightedF, meanF, tokenAccuracy, sentenceAccuracy } = scores;
  return [
    `${title}: weighted F ${fixed(weightedF)}, mean F ${fixed(meanF)}, token accuracy ${fixed(tokenAccuracy)}, sentence accuracy ${fixed(sentenceAccuracy)}`,
    textTable([
      ['label', 'precision', 'recall', 'F', 'tokens'],
      ...labels.map(({ label, precision, recall, f, support }) => [
        label,
        fixed(precision),
        fixed(recall),
        fixed(f),
        support,
      ]),
    ]),
    confusionTable(scores),
  ].join('\n\n');
}

/** Every measure of one test set. */
export function wordsReport(verdicts: readonly (readonly Verdict[])[]): string {
  return [
    scoresSection('NE and MIX subtypes merged', scoreWords(verdicts, coarseLabel)),
    scoresSection('Strict', scoreWords(verdicts)),
  ].join('\n\n');
}

/** Each dev split in full, then the figures of the model card. */
export function corporaReport(annotate: Annotate, corpora: Corpora): string {
  const read = (folder: string): [string, Row[][]][] =>
    corpora.list(folder, '.dev.conll').map((path) => [nameOf(path), corpora.sentences(path)]);
  const wordSets = read('words');
  const wordRows = wordSets.map(([name, sentences]) => {
    const [asTyped, lower, upper] = [String, lowerCase, upperCase].map((recase) =>
      scoreWords(judge(annotate, sentences, recase), coarseLabel),
    );
    return [
      name,
      asTyped.tokens,
      fixed(asTyped.weightedF),
      fixed(lower.weightedF),
      fixed(upper.weightedF),
      fixed(asTyped.calibrationError),
    ];
  });
  const entityRows = read('entities').map(([name, sentences]) => [
    name,
    withCount(entityF1(annotate, sentences)),
    fixed(entityF1(annotate, sentences, lowerCase).value),
  ]);
  const social = [...socialLanguages(annotate, corpora)];
  return [
    ...wordSets.map(([name, sentences]) => `== ${name}\n\n${wordsReport(judge(annotate, sentences))}`),
    '== Summary',
    textTable([['words', 'tokens', 'weighted F', 'lower case', 'upper case', 'calibration error'], ...wordRows]),
    textTable([['names', 'span F1', 'lower case'], ...entityRows]),
    textTable([
      ['posts', 'share right'],
      ...social.map(([language, figure]) => [`social ${language}`, withCount(figure)]),
      ['social, mean', fixed(social.reduce((sum, [, { value }]) => sum + value, 0) / social.length)],
      ['foreign, called O', withCount(shareCalled(annotate, foreignPosts(corpora), 'O'))],
      ['English, called en', withCount(shareCalled(annotate, englishPosts(corpora), 'en'))],
    ]),
  ].join('\n\n');
}
