import { createAnalyzer } from '../../models/analyzer.ts';
import { openCorpora } from '../../training/corpora.ts';
import { createRandom } from '../../training/random.ts';
import { type GlossedText, glossDevText, glossRecall } from '../../training/translation/evaluate.ts';
import { trainTranslation } from '../../training/translation/train.ts';
import { type EvalOptions, evalCommand, type TrainOptions, trainAndSave, trainCommand } from '../training-options.ts';

const SAMPLE_SIZE = 100;

const share = (part: number, whole: number): string =>
  `${(whole === 0 ? 0 : part / whole).toFixed(3)} (${part} of ${whole})`;

function printSample(texts: readonly GlossedText[], seed: number): void {
  for (const { language, words } of texts) {
    const glossed = createRandom(seed).shuffle(words.filter(({ english }) => english));
    for (const { text, english } of glossed.slice(0, SAMPLE_SIZE)) console.log(`${language}\t${text}\t${english}`);
  }
}

export const train = trainCommand('translation', 'learn the tables for word-by-word English glosses').action(
  (options: TrainOptions) => trainAndSave(options, trainTranslation),
);

export const evaluate = evalCommand('translation', 'score the gloss: the words that it covers, and its recall')
  .option('--sample', `print ${SAMPLE_SIZE} random glosses a language to be judged, and no scores`)
  .action(({ corpora: folder, weights, seed, sample }: EvalOptions & { sample?: boolean }) => {
    const analyzer = createAnalyzer({ weights });
    const corpora = openCorpora(folder);
    const texts = glossDevText(analyzer, corpora);
    if (sample) return printSample(texts, seed);
    console.log('Words with a gloss');
    for (const { language, corpus, words } of texts) {
      console.log(`  ${language}  ${share(words.filter(({ english }) => english).length, words.length)}  ${corpus}`);
    }
    console.log('Gloss recall');
    for (const { corpus, found, wanted } of glossRecall(analyzer, corpora)) {
      console.log(`  ${share(found, wanted)}  ${corpus}`);
    }
  });
