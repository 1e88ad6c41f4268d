import { mix } from '../../models/text/hash.ts';
import { Annotator } from '../../models/words/annotator.ts';
import { Spelling } from '../../models/words/spelling.ts';
import type { WordsWeights } from '../../models/words/weights.ts';
import { createRandom, type Random } from '../random.ts';
import type { Progress, TrainingRun } from '../trainer.ts';
import { Augmenter, lowerCased } from './augment.ts';
import { CHAT } from './chat.ts';
import { CrfTrainer } from './crf-trainer.ts';
import { Evidence } from './evidence.ts';
import { type Example, FeatureIndex, toExamples } from './examples.ts';
import { nativeForms } from './native-forms.ts';
import { createRepairer } from './repairs.ts';
import { guessLabels, predictLabels, refile } from './self-training.ts';
import { type Sentence, textOf, typedNames } from './sentence.ts';
import { labelledSentences, plainSentences, SOCIAL } from './sources.ts';

const E = (name: string, value: number): number => Number(process.env[name] ?? value);

interface Round {
  readonly name: string;
  readonly folds: number;
  readonly epochs: number;
}

export const DRAFT: Round = { name: 'first tagger', folds: 2, epochs: 2 };
export const FINAL: Round = { name: 'final tagger', folds: E('FOLDS', 4), epochs: E('EPOCHS', 4) };

/** The share of listed names that each fold goes without, as users' names are often in no list. */
const UNLISTED_SHARE = 0.2;

/** How many times a source's sentence is learnt from in an epoch, as typed and in lower case. */
const REPEATS: Readonly<Record<string, readonly [asTyped: number, lowerCase: number]>> = JSON.parse(
  process.env.REP ?? 'null',
) ?? {
  fire2015: [2, 1],
  'icon-bn': [1, 0.5],
  'icon-hi': [1, 0.5],
  'fire2014-hi': [1, 0.3],
  'cmtet-te': [0.4, 0.15],
  'hinglish-tweets': [2, 2],
  'indian-news': [2, 1],
  'english-btc': [0.5, 0.3],
  'english-wnut17': [0.5, 0.3],
  'other-languages': [0.3, 0.1],
  [CHAT]: [1, 0.3],
  [SOCIAL]: [E('SOC', 0.15), E('SOC', 0.15) / 3],
};

export function trainWords({ corpora, seed, progress }: TrainingRun): WordsWeights {
  progress('reading the corpora', 0);
  const trainer = new WordsTrainer(corpora, createRandom(seed), progress);
  const { evidence } = trainer;
  const labelled = labelledSentences(corpora).map(createRepairer(evidence));
  const plain = plainSentences(corpora);

  const guessed = plain.map((sentence) => guessLabels(sentence, (word) => evidence.english.has(word.toLowerCase())));
  const { annotate } = new Annotator(trainer.train(DRAFT, labelled, guessed));
  const predicted = plain.map((sentence) =>
    predictLabels(sentence.source === SOCIAL ? refile(sentence, annotate) : sentence, annotate),
  );
  return trainer.train(FINAL, [...labelled, ...predicted], []);
}

export class WordsTrainer {
  readonly evidence: Evidence;
  private readonly augmenter: Augmenter;
  private readonly random: Random;
  private readonly progress: Progress;

  constructor(corpora: TrainingRun['corpora'], random: Random, progress: Progress) {
    const forms = nativeForms(corpora);
    this.evidence = new Evidence(corpora, forms);
    this.augmenter = new Augmenter(this.evidence, forms, random);
    this.random = random;
    this.progress = progress;
  }

  /** `background` teaches the word models, and not the tagger. */
  train(
    { name, folds, epochs }: Round,
    sentences: readonly Sentence[],
    background: readonly Sentence[],
    cache = (_: string, make: () => any) => make(),
  ): WordsWeights {
    const { evidence, random, progress } = this;
    const spelling = new Spelling();
    // By their text, so that copies of a post fall together.
    const foldOf = sentences.map(
      (sentence) => (spelling.read(textOf(sentence).replaceAll('@user', '')).hash >>> 1) % folds,
    );
    const index = new FeatureIndex();
    let examples: Example[] = [];
    for (let fold = 0; fold < folds; fold++) {
      progress(`${name}: word models`, fold / (folds + 1));
      // The tagger must learn how far to trust the word models on text that they have not seen.
      const models = cache(`${name}${fold}`, () =>
        evidence.wordModels(
          [...sentences.filter((_, at) => foldOf[at] !== fold), ...background],
          (listed) => (mix(spelling.read(listed.name).hash, fold) >>> 0) / 2 ** 32 >= UNLISTED_SHARE,
        ),
      );
      const lessons = sentences
        .filter((_, at) => foldOf[at] === fold)
        .flatMap((sentence) => this.lessonsFrom(sentence));
      examples = examples.concat(toExamples(lessons, models, index));
    }
    const { meta, arrays } = cache(name, () => evidence.wordModels([...sentences, ...background]));

    const crf = new CrfTrainer(index, examples, random);
    crf.train(epochs, (done) => progress(`${name}: CRF`, done));
    return { meta, arrays: { ...arrays, ...crf.finish() } };
  }

  /** The sentence as often as its source deserves, and its variations. */
  private lessonsFrom(sentence: Sentence): Sentence[] {
    const { augmenter, random } = this;
    const lessons: Sentence[] = [];
    const repeat = (times: number, make: () => Sentence): void => {
      for (let left = times; left >= 1 || (left > 0 && random.chance(left)); left--) lessons.push(make());
    };
    const [asTyped, lowerCase] = REPEATS[sentence.source] ?? [0, 0];
    if (asTyped === 0) return [];

    const hasNames = typedNames(sentence).length > 0;
    repeat(asTyped, () => sentence);
    repeat(lowerCase, () => lowerCased(sentence));

    if (sentence.source === CHAT) {
      repeat(hasNames ? E('SWAP', 5) : 0, () => augmenter.withOtherNames(sentence));
      repeat(hasNames ? 1.5 : 0.2, () => augmenter.withCapitals(augmenter.withOtherNames(sentence)));
      repeat(hasNames ? 2 : 0.7, () => augmenter.inNativeScript(augmenter.withOtherNames(sentence)));
      repeat(0.5, () => augmenter.withMixedWords(sentence));
      repeat(0.5, () => augmenter.withChatSpelling(sentence));
      repeat(0.1, () => augmenter.gibberish());
    } else if (hasNames) {
      repeat(asTyped * E('SWAP2', 0.25), () => augmenter.withOtherNames(sentence));
      repeat(lowerCase * E('SWAP2', 0.25), () => lowerCased(augmenter.withOtherNames(sentence)));
    }
    return lessons;
  }
}
