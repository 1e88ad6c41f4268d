import type { WordsWeights } from '../../models/words/weights.ts';
import type { Random } from '../random.ts';
import type { Progress } from '../trainer.ts';
import { CrfTrainer } from './crf-trainer.ts';
import { FeatureIndex, toExamples } from './examples.ts';
import type { Sentence } from './sentence.ts';
import { unsettleWords } from './settled-words.ts';

const EPOCHS = 5;

/** Trains the tagger further on users' own labelled sentences. The word models stay as they are. */
export function adaptTagger(
  base: WordsWeights,
  sentences: readonly Sentence[],
  random: Random,
  progress: Progress,
): WordsWeights {
  const index = new FeatureIndex();
  const examples = toExamples(sentences, base, index);
  const crf = new CrfTrainer(index, examples, random, base.arrays);
  crf.train(EPOCHS, (done) => progress('adapting the tagger', done));
  return { meta: base.meta, arrays: { ...unsettleWords(base, sentences).arrays, ...crf.finish() } };
}
