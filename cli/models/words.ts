import { Option } from 'commander';
import { readLabelledSentences, readSentences } from '../../files/labelled.ts';
import { createAnalyzer } from '../../models/analyzer.ts';
import { KhichdiError } from '../../models/errors.ts';
import { WORDS_MODEL, type WordsWeights } from '../../models/words/weights.ts';
import { openCorpora, type Row } from '../../training/corpora.ts';
import { createRandom } from '../../training/random.ts';
import type { TrainingRun } from '../../training/trainer.ts';
import { adaptTagger } from '../../training/words/adapt.ts';
import { addLanguage } from '../../training/words/add-language.ts';
import { judge } from '../../training/words/evaluate.ts';
import { corporaReport, wordsReport } from '../../training/words/report.ts';
import { labelledWord } from '../../training/words/sentence.ts';
import { trainWords } from '../../training/words/train.ts';
import { printable } from '../terminal/printable.ts';
import { type EvalOptions, evalCommand, type TrainOptions, trainAndSave, trainCommand } from '../training-options.ts';

interface TrainWordsOptions extends TrainOptions {
  readonly train?: string[];
  readonly addLanguage?: string;
  readonly sentences?: string;
}

interface EvalWordsOptions extends EvalOptions {
  readonly test?: string[];
}

const LABELLED = "a CoNLL file, or FIRE's input and annotation files";
const SKIPPED_SHOWN = 3;

const misuse = (problem: string, remedy: string): KhichdiError =>
  new KhichdiError('INVALID_OPTION', { problem, remedy });

/** Sentences of (word, label) rows. */
async function readLabelled(paths: readonly string[]): Promise<Row[][]> {
  if (paths.length > 2) throw misuse(`${paths.length} files were given as one set.`, `Give ${LABELLED}.`);
  const { sentences, skipped } = await readLabelledSentences(paths[0], paths[1]);
  if (skipped.length > 0)
    console.error(
      printable(`Skipped ${skipped.length} of the utterances. ${skipped.slice(0, SKIPPED_SHOWN).join(' ')}`),
    );
  if (sentences.length === 0) throw misuse(`${paths[0]} has no labelled sentence.`, `Give ${LABELLED}.`);
  return sentences.map(({ words, labels }) => words.map((word, at) => [word, labels[at]]));
}

async function trainFrom(options: TrainWordsOptions, run: TrainingRun): Promise<WordsWeights> {
  const base = (): WordsWeights => run.weights.load<WordsWeights>(WORDS_MODEL);
  if (options.addLanguage !== undefined && options.sentences !== undefined) {
    return addLanguage(base(), options.addLanguage, await readSentences(options.sentences));
  }
  if (options.addLanguage !== undefined || options.sentences !== undefined) {
    throw misuse(
      '--add-language and --sentences go together.',
      "Give both the language's code and a file of its sentences.",
    );
  }
  if (options.train === undefined) return trainWords(run);
  const sentences = (await readLabelled(options.train)).map((rows) => ({
    source: 'own',
    words: rows.map(([word, label]) => labelledWord(word, label)),
  }));
  return adaptTagger(base(), sentences, createRandom(run.seed), run.progress);
}

export const train = trainCommand('words', 'train the model that labels words and finds names')
  .addOption(new Option('--train <files...>', `adapt the present weights to ${LABELLED}`).conflicts('addLanguage'))
  .option('--add-language <code>', 'add a language to the present weights')
  .option('--sentences <file>', "that language's sentences, one a line")
  .action((options: TrainWordsOptions) =>
    trainAndSave(options, async (run) => ({ [WORDS_MODEL]: await trainFrom(options, run) })),
  );

export const evaluate = evalCommand('words', 'score word labels and names')
  .option('--test <files...>', `score ${LABELLED}, not the dev splits`)
  .action(async ({ corpora, weights, test }: EvalWordsOptions) => {
    const { annotate } = createAnalyzer({ weights });
    console.log(
      test ? wordsReport(judge(annotate, await readLabelled(test))) : corporaReport(annotate, openCorpora(corpora)),
    );
  });
