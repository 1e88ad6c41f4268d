import type { Weights } from '../weights-file.ts';
import type { LexiconArrays } from './lexicon.ts';

export interface HostLanguage {
  readonly code: string;
  /** The scripts that it is written in, besides Latin. */
  readonly scripts: readonly string[];
  /** How likely a message is to be in it, relative to the others. */
  readonly prior: number;
  /** What it adds to the end of English words and names. */
  readonly endings: readonly string[];
}

export interface WordsMeta {
  readonly hosts: readonly HostLanguage[];
  readonly englishEndings: readonly string[];
}

/** All that is known of words out of context. */
export interface WordModelArrays extends LexiconArrays {
  /** A RowTable of letter n-grams. */
  readonly grams: Int32Array;
}

export interface TaggerArrays {
  /** A RowTable of the features of a word and of its neighbours. */
  readonly wordScores: Int32Array;
  /** Packed scores for each context feature. */
  readonly contextScores: Float64Array;
  readonly transitions: Float32Array;
}

export type WordModels = Weights<WordsMeta, WordModelArrays>;
export type WordsWeights = Weights<WordsMeta, WordModelArrays & TaggerArrays>;

export const WORDS_MODEL = 'words';

/** The tagger's scores are whole numbers of these. */
export const SCORE_UNITS_PER_NAT = 32;
