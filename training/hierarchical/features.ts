import { stemmer } from 'stemmer';
import posTagger from 'wink-pos-tagger';
import { foldWord } from '../../models/text/fold.ts';

/** What the classifiers know of a word, apart from its neighbours. */
export interface Description {
  /** In lower case, without punctuation or accents. */
  readonly spelling: string;
  readonly stem: string;
  readonly partOfSpeech: string;
  /** "Aaaa00" for "Modi19". */
  readonly shape: string;
  readonly composition: 'WordDigit' | 'AllCaps' | 'InitCaps' | 'AllSmall' | 'Other';
}

/** The features of each word of a sentence. A repeated feature counts twice, as in a term-frequency matrix. */
export type Extractor = (sentence: readonly Description[]) => string[][];

const POSITION_BANDS = 5;
const tagger = posTagger();

const withoutPunctuation = (word: string): string => word.normalize('NFKC').replace(/[^\p{L}\p{M}\p{N}]/gu, '') || word;

const shapeOf = (word: string): string =>
  word
    .replace(/[^\p{Lu}\p{N}]/gu, 'a')
    .replace(/\p{Lu}/gu, 'A')
    .replace(/\p{N}/gu, '0');

function compositionOf(shape: string): Description['composition'] {
  if (shape.includes('0')) return 'WordDigit';
  if (!shape.includes('a')) return 'AllCaps';
  if (shape.startsWith('A')) return 'InitCaps';
  return shape.includes('A') ? 'Other' : 'AllSmall';
}

export function describeWords(words: readonly string[]): Description[] {
  const cleaned = words.map(withoutPunctuation);
  return tagger.tagRawTokens(cleaned).map(({ pos }, at) => {
    const [spelling, shape] = [foldWord(cleaned[at]), shapeOf(cleaned[at])];
    return { spelling, stem: stemmer(spelling), partOfSpeech: pos, shape, composition: compositionOf(shape) };
  });
}

const identity = ({ spelling, stem, partOfSpeech, composition }: Description): string[] => [
  `word=${spelling}`,
  `stem=${stem}`,
  `pos=${partOfSpeech}`,
  `composition=${composition}`,
];

const shapes = ({ shape }: Description): string[] => [`shape=${shape}`, `compressed=${shape.replace(/(.)\1+/g, '$1')}`];

const affixes = ({ spelling }: Description): string[] =>
  [2, 3].flatMap((length) => [`prefix=${spelling.slice(0, length)}`, `suffix=${spelling.slice(-length)}`]);

function ngrams({ spelling }: Description): string[] {
  const padded = `^${spelling}$`;
  return [2, 3, 4, 5].flatMap((length) =>
    Array.from({ length: padded.length - length + 1 }, (_, start) => `gram=${padded.slice(start, start + length)}`),
  );
}

/** Each word's features, with those of the words within `reach` of it marked by their offset. */
function inContext(features: readonly string[][], reach: number): string[][] {
  const offsets = Array.from({ length: 2 * reach + 1 }, (_, step) => step - reach);
  return features.map((_, at) =>
    offsets.flatMap((offset) => (features[at + offset] ?? ['edge']).map((feature) => `${offset} ${feature}`)),
  );
}

export const nameFeatures: Extractor = (sentence) =>
  inContext(
    sentence.map((word) => [...identity(word), ...shapes(word), ...affixes(word)]),
    1,
  ).map((features, at) => [...features, `position=${Math.floor((POSITION_BANDS * at) / sentence.length)}`]);

export const languageFeatures: Extractor = (sentence) => {
  const grams = sentence.map(ngrams);
  // The neighbours' n-grams tell the language wherever they stand, so they share one set of columns.
  const gramsNear = (at: number): string[] =>
    [-2, -1, 1, 2].flatMap((offset) => grams[at + offset] ?? []).map((gram) => `near ${gram}`);
  return inContext(sentence.map(identity), 2).map((features, at) => [...features, ...grams[at], ...gramsNear(at)]);
};
