import { mix } from '../../models/text/hash.ts';
import { Annotator } from '../../models/words/annotator.ts';
import { Spelling } from '../../models/words/spelling.ts';
import type { WordsWeights } from '../../models/words/weights.ts';
import { createRandom } from '../random.ts';
import type { TrainingRun } from '../trainer.ts';
import { Augmenter } from './augment.ts';
import { CrfTrainer } from './crf-trainer.ts';
import { Evidence } from './evidence.ts';
import { type Example, FeatureIndex, toExamples } from './examples.ts';
import type { ListedName } from './gazetteer.ts';
import { lessonsFrom } from './lessons.ts';
import { nativeForms } from './native-forms.ts';
import { createRepairer } from './repairs.ts';
import { guessLabels, predictLabels, refile } from './self-training.ts';
import { type Sentence, textOf } from './sentence.ts';
import { settleWords } from './settled-words.ts';
import { labelledSentences, plainSentences, SOCIAL } from './sources.ts';

interface Round {
  readonly name: string;
  readonly folds: number;
  /** How many times the variations of each sentence are drawn. */
  readonly draws: number;
  readonly epochs: number;
  readonly sentences: readonly Sentence[];
  /** These teach the word models alone. */
  readonly background: readonly Sentence[];
}

/** The share of listed names that each fold goes without, as users' names are often in no list. */
const UNLISTED_SHARE = 0.1;

/** Trains a first tagger on the labelled words, has it label the plain sentences, and trains again on both. */
export function trainWords({ corpora, seed, progress }: TrainingRun): WordsWeights {
  progress('reading the corpora', 0);
  const random = createRandom(seed);
  const forms = nativeForms(corpora);
  const evidence = new Evidence(corpora, forms);
  const augmenter = new Augmenter(evidence, forms, random);
  const repair = createRepairer(evidence);
  const labelled = labelledSentences(corpora).map(repair);
  const plain = plainSentences(corpora);
  const spelling = new Spelling();
  const chanceOf = (text: string, salt: number): number => (mix(spelling.read(text).hash, salt) >>> 0) / 2 ** 32;

  function train({ name, folds, draws, epochs, sentences, background }: Round): WordsWeights {
    // By their text, so that copies of a post fall together.
    const foldOf = sentences.map((sentence) =>
      Math.floor(folds * chanceOf(textOf(sentence).replaceAll('@user', ''), 0)),
    );
    const index = new FeatureIndex();
    let examples: Example[] = [];
    for (let fold = 0; fold < folds; fold++) {
      progress(`${name}: word models`, fold / (folds + 1));
      // The tagger must learn how far to trust the word models on text that they have not seen.
      const others = sentences.filter((_, at) => foldOf[at] !== fold);
      const isListed = (listed: ListedName): boolean => chanceOf(listed.name, fold + 1) >= UNLISTED_SHARE;
      const models = evidence.wordModels([...others, ...background], isListed);
      for (let draw = 0; draw < draws; draw++) {
        const lessons = sentences.flatMap((sentence, at) =>
          foldOf[at] === fold ? lessonsFrom(sentence, augmenter, random) : [],
        );
        examples = examples.concat(toExamples(lessons, models, index));
      }
    }
    const { meta, arrays } = evidence.wordModels([...sentences, ...background]);
    const crf = new CrfTrainer(index, examples, random);
    crf.train(epochs, (done) => progress(`${name}: CRF`, done));
    return { meta, arrays: { ...arrays, ...crf.finish() } };
  }

  const guessed = plain.map((sentence) =>
    guessLabels(sentence, (word) => {
      const lower = word.toLowerCase();
      const hasCapital = word !== lower && sentence.source !== SOCIAL;
      return hasCapital || evidence.english.has(lower) || evidence.plainNames.has(lower, sentence.language);
    }),
  );
  const { annotate } = new Annotator(
    train({ name: 'first tagger', folds: 2, draws: 1, epochs: 1, sentences: labelled, background: guessed }),
  );
  const predicted = plain.map((sentence) =>
    repair(predictLabels(sentence.source === SOCIAL ? refile(sentence, annotate) : sentence, annotate)),
  );
  const sentences = [...labelled, ...predicted];
  return settleWords(
    train({ name: 'final tagger', folds: 6, draws: 2, epochs: 3, sentences, background: [] }),
    sentences,
  );
}
