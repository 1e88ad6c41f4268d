import { INDIAN_LANGUAGES } from '../../models/languages.ts';
import { sigmoid } from '../../models/probability.ts';
import {
  MAX_ORIGIN_FEATURES,
  type NameOriginWeights,
  originFeatures,
} from '../../models/transliteration/name-origin.ts';
import { isSpellable } from '../../models/transliteration/plain-spelling.ts';
import { type Corpora, writtenData } from '../corpora.ts';
import type { Random } from '../random.ts';
import { SparseWeights } from './sparse-weights.ts';

const BITS = 18;
const RATE = 0.1;
const EPOCHS = 4;
const COMMON_ENGLISH = 20_000;
const WORDS_PER_LANGUAGE = 2000;
/** How many times an epoch shows a word from the written list, and one from a list of names. */
const WRITTEN_REPEATS = 12;
const NAME_REPEATS = 2;

interface Labelled {
  readonly word: string;
  readonly indian: boolean;
  readonly repeats: number;
}

/** Later sources are surer, and overrule earlier ones. */
function labelledWords(corpora: Corpora, random: Random): Labelled[] {
  const words = new Map<string, Labelled>();
  const add = (texts: readonly string[], indian: boolean, repeats: number): void => {
    for (const word of texts.flatMap((text) => text.toLowerCase().split(' '))) {
      if (isSpellable(word)) words.set(word, { word, indian, repeats });
    }
  };
  const names = (corpus: string, tags: RegExp): string[] =>
    corpora
      .sentences(`entities/${corpus}.train.conll`)
      .flat()
      .flatMap(([word, tag]) => (tags.test(tag) ? [word] : []));

  for (const language of INDIAN_LANGUAGES) {
    const rows = random.shuffle(corpora.table(`transliteration/words-${language}.train.tsv`));
    add(
      rows.slice(0, WORDS_PER_LANGUAGE).map(([roman]) => roman),
      true,
      1,
    );
  }
  add(names('hinglish-tweets', /PER|LOC/), true, 1);
  add([...names('english-btc', /-/), ...names('english-wnut17', /-/)], false, 1);
  add(
    corpora.table('entities/lok-sabha-names.tsv').map(([, name]) => name),
    true,
    NAME_REPEATS,
  );
  const english = corpora
    .table('frequencies/en.tsv')
    .slice(0, COMMON_ENGLISH)
    .map(([word]) => word);
  // Subtitles name Indians too, so only their commoner words overrule a name.
  add(
    english.filter((word, rank) => rank < COMMON_ENGLISH / 4 || !words.has(word)),
    false,
    1,
  );
  // These lists have Western names too, but only common ones.
  const western = new Set(english.slice(0, COMMON_ENGLISH * 0.75));
  const personal = ['given-names', 'surnames']
    .flatMap((list) => writtenData(`names/${list}.txt`))
    .flatMap(([line]) => line.split(', '));
  add(
    personal.filter((name) => !western.has(name.toLowerCase())),
    true,
    NAME_REPEATS,
  );
  for (const [origin, list] of writtenData('name-origins.tsv')) add([list], origin === 'indian', WRITTEN_REPEATS);
  return [...words.values()];
}

/** Logistic regression on letter n-grams, for whether a word of a name is South Asian. */
export function fitNameOrigin(corpora: Corpora, random: Random): NameOriginWeights {
  const shown = labelledWords(corpora, random).flatMap((example) =>
    Array.from({ length: example.repeats }, () => example),
  );
  const weights = new SparseWeights(BITS, RATE);
  const hashes = new Int32Array(MAX_ORIGIN_FEATURES);
  for (let epoch = 0; epoch < EPOCHS; epoch++) {
    for (const { word, indian } of random.shuffle(shown)) {
      const count = originFeatures(word, hashes);
      weights.raise(hashes, count, Number(indian) - sigmoid(weights.sum(hashes, count)));
    }
  }
  return { meta: null, arrays: { weights: weights.toBytes() } };
}
