import { ENTITY_TYPES, type EntityType } from '../annotation.ts';
import { foldWord } from '../text/fold.ts';
import { openStringTable, type StringTableArrays } from '../text/string-table.ts';
import type { Weights } from '../weights-file.ts';
import { type PageText, pageFeatures } from './page-features.ts';

export interface PageMeta {
  /** How many times a feature counts, by the letter before its colon. */
  readonly emphasis: Readonly<Record<string, number>>;
  /** Naive Bayes is far too sure of itself: scores are divided by this before they become probabilities. */
  readonly temperature: number;
}

export type PageWeights = Weights<
  PageMeta,
  StringTableArrays<'features'> &
    StringTableArrays<'givenNames'> & {
      /** A row for each feature, and in it a column for each of `ENTITY_TYPES`. */
      readonly logLikelihoods: Float32Array;
    }
>;

export interface PageType {
  readonly type: EntityType;
  /** Sure enough to overrule a tagger in doubt. */
  readonly confident: boolean;
  readonly probabilities: Readonly<Record<EntityType, number>>;
}

export interface PageTyper {
  /** The log-likelihood of the page under each of `ENTITY_TYPES`, scaled for its length. */
  scores(page: PageText): number[];
  type(page: PageText): PageType;
  /** Whether a word is a common given name, and not a common surname too. */
  isGivenName(this: void, word: string): boolean;
}

const CONFIDENT = 0.9;
// Counted on every page as evidence for no type, so that a page of three words is never sure.
const NEUTRAL_FEATURES = 15;

export function toProbabilities(scores: readonly number[], temperature = 1): number[] {
  const best = Math.max(...scores);
  const odds = scores.map((score) => Math.exp((score - best) / temperature));
  const total = odds.reduce((sum, value) => sum + value);
  return odds.map((value) => value / total);
}

/** Tells whether a Wikipedia page is about a person, a place, an organisation or something else. */
export function createPageTyper({ meta, arrays }: PageWeights): PageTyper {
  const features = openStringTable('features', arrays);
  const givenNames = openStringTable('givenNames', arrays);

  function scores(page: PageText): number[] {
    const sums = ENTITY_TYPES.map(() => 0);
    let counted = NEUTRAL_FEATURES;
    for (const feature of pageFeatures(page)) {
      const row = features.find(feature);
      if (row < 0) continue;
      const emphasis = meta.emphasis[feature[0]];
      counted += emphasis;
      for (let column = 0; column < sums.length; column++) {
        sums[column] += emphasis * arrays.logLikelihoods[row * sums.length + column];
      }
    }
    // A long lead repeats its evidence, and would otherwise seem far surer than a short one.
    return sums.map((sum) => sum / counted);
  }

  return {
    scores,
    type(page) {
      const probabilities = toProbabilities(scores(page), meta.temperature);
      const confidence = Math.max(...probabilities);
      const [person, location, organization, other] = probabilities;
      return {
        type: ENTITY_TYPES[probabilities.indexOf(confidence)],
        confident: confidence >= CONFIDENT,
        probabilities: { person, location, organization, other },
      };
    },
    isGivenName: (word) => givenNames.find(foldWord(word)) >= 0,
  };
}
