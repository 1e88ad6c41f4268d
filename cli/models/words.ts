import { Option } from 'commander';
import { faultAt, type LabelledSentence, readLabelledSentences, readSentences } from '../../files/labelled.ts';
import { createAnalyzer } from '../../models/analyzer.ts';
import { KhichdiError } from '../../models/errors.ts';
import { coarseLabel } from '../../models/labels.ts';
import { INDIAN_LANGUAGES } from '../../models/languages.ts';
import { MAX_TEXT_LENGTH } from '../../models/text/limits.ts';
import { openWeights } from '../../models/weights-source.ts';
import { WORDS_MODEL, type WordsWeights } from '../../models/words/weights.ts';
import { openCorpora, type Row } from '../../training/corpora.ts';
import { createRandom } from '../../training/random.ts';
import type { TrainingRun } from '../../training/trainer.ts';
import { adaptTagger } from '../../training/words/adapt.ts';
import { addLanguage } from '../../training/words/add-language.ts';
import { judge } from '../../training/words/evaluate.ts';
import { UNKNOWN_LABEL } from '../../training/words/measures.ts';
import { corporaReport, wordsReport } from '../../training/words/report.ts';
import { labelledWord } from '../../training/words/sentence.ts';
import { trainWords } from '../../training/words/train.ts';
import { printable } from '../terminal/printable.ts';
import {
  type EvalOptions,
  evalCommand,
  type TrainOptions,
  trainAndSave,
  trainCommand,
  withProgress,
} from '../training-options.ts';

interface TrainWordsOptions extends TrainOptions {
  readonly train?: string[];
  readonly addLanguage?: string;
  readonly sentences?: string;
}

interface EvalWordsOptions extends EvalOptions {
  readonly method?: 'hierarchical';
  readonly train?: string[];
  readonly test?: string[];
}

const LABELLED = "a CoNLL file, or FIRE's input and annotation files";
const SKIPPED_SHOWN = 3;
const FIRE_LANGUAGES = ['en', ...INDIAN_LANGUAGES];
const OTHER_LABELS = ['NE', 'MIX', 'X', 'O', UNKNOWN_LABEL];

const misuse = (problem: string, remedy: string): KhichdiError =>
  new KhichdiError('INVALID_OPTION', { problem, remedy });

const languagesOf = ({ meta }: WordsWeights): string[] => ['en', ...meta.hosts.map(({ code }) => code)];

function checkSentence(path: string, { line, words, labels }: LabelledSentence, known?: ReadonlySet<string>): void {
  const { length } = words.join(' ');
  if (length > MAX_TEXT_LENGTH) {
    const message = `The sentence has ${length} characters, and the limit is ${MAX_TEXT_LENGTH}. Put a blank line after each sentence.`;
    throw faultAt(path, line, { code: 'TEXT_TOO_LONG', message });
  }
  const at = known ? labels.findIndex((label) => !known.has(coarseLabel(label))) : -1;
  if (!known || at < 0) return;
  const message = `Word ${at + 1} of the sentence that starts here has the label ${JSON.stringify(labels[at])}, which the model lacks. Use ${[...known].join(' ')} or a subtype such as NE_P.`;
  throw faultAt(path, line, { code: 'UNKNOWN_LABEL', message });
}

/** Sentences of (word, label) rows. Given `languages`, a label that is none of them nor of FIRE's others is refused. */
async function readLabelled(paths: readonly string[], languages?: readonly string[]): Promise<Row[][]> {
  if (paths.length > 2) throw misuse(`${paths.length} files were given as one set.`, `Give ${LABELLED}.`);
  const { sentences, skipped } = await readLabelledSentences(paths[0], paths[1]);
  if (skipped.length > 0)
    console.error(
      printable(`Skipped ${skipped.length} of the utterances. ${skipped.slice(0, SKIPPED_SHOWN).join(' ')}`),
    );
  if (sentences.every(({ labels }) => labels.every((label) => label === UNKNOWN_LABEL)))
    throw misuse(`${paths[0]} has no labelled sentence.`, `Give ${LABELLED}.`);
  const known = languages && new Set([...languages, ...OTHER_LABELS]);
  for (const sentence of sentences) checkSentence(paths[0], sentence, known);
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
  const present = base();
  const sentences = (await readLabelled(options.train, languagesOf(present))).map((rows) => ({
    source: 'own',
    words: rows.map(([word, label]) => labelledWord(word, label)),
  }));
  return adaptTagger(present, sentences, createRandom(run.seed), run.progress);
}

export const train = trainCommand('words', 'train the model that labels words and finds names')
  .addOption(new Option('--train <files...>', `adapt the present weights to ${LABELLED}`).conflicts('addLanguage'))
  .option('--add-language <code>', 'add a language to the present weights')
  .option('--sentences <file>', "that language's sentences, one a line")
  .action((options: TrainWordsOptions) =>
    trainAndSave(options, async (run) => ({ [WORDS_MODEL]: await trainFrom(options, run) })),
  );

async function evaluatePaper(options: EvalWordsOptions): Promise<string> {
  const fire = (split: string): Row[][] => openCorpora(options.corpora).sentences(`words/fire2015.${split}.conll`);
  const train = options.train ? await readLabelled(options.train) : fire('train');
  const languages = [...FIRE_LANGUAGES, ...train.flat().map(([, label]) => coarseLabel(label))];
  const test = options.test ? await readLabelled(options.test, languages) : fire('dev');
  // Its part-of-speech tagger is slow to load.
  const { judgeHierarchical } = await import('../../training/hierarchical/evaluate.ts');
  const random = createRandom(options.seed);
  return wordsReport(await withProgress((progress) => judgeHierarchical({ train, test }, { random, progress })));
}

async function evaluateWeights({ corpora, weights, train, test }: EvalWordsOptions): Promise<string> {
  if (train !== undefined) {
    throw misuse(
      '--train goes with --method hierarchical.',
      'To score our tagger on your data, run `khichdi train words --train FILE --output DIR`, and give DIR as --weights.',
    );
  }
  const { annotate } = createAnalyzer({ weights });
  if (test === undefined) return corporaReport(annotate, openCorpora(corpora));
  const languages = languagesOf(openWeights(weights).load<WordsWeights>(WORDS_MODEL));
  return wordsReport(judge(annotate, await readLabelled(test, languages)));
}

export const evaluate = evalCommand('words', "score word labels and names, or the FIRE 2015 paper's method")
  .addOption(
    new Option('--method <name>', "train and score the paper's method").choices(['hierarchical']).conflicts('weights'),
  )
  .option('--train <files...>', `train that method on ${LABELLED}, not on fire2015`)
  .option('--test <files...>', `score ${LABELLED}, not the dev splits`)
  .action(async (options: EvalWordsOptions) =>
    console.log(await (options.method === undefined ? evaluateWeights(options) : evaluatePaper(options))),
  );
