import { sigmoid } from '../../models/probability.ts';
import {
  CONTEXT_FEATURES,
  contextFeatures,
  DOUBLING_FEATURES,
  doubling,
  doublingFeatures,
  rivalsOf,
  scoreIn,
} from '../../models/transliteration/context.ts';
import { normalize, type Spelling } from '../../models/transliteration/ranker.ts';
import { MAX_SPELLINGS } from '../../models/transliteration/speller.ts';
import type { Random } from '../random.ts';
import type { RunningToken, Sentence } from './sources.ts';
import { SparseWeights } from './sparse-weights.ts';

const EPOCHS = 2;
const RATE = 0.08;
const BITS = 16;

/** A sentence with each word's spellings, as ranked by models that never saw it. */
export interface RankedSentence extends Sentence {
  readonly spellings: readonly (readonly Spelling[])[];
}

/** Learns how neighbours move the choice among a word's spellings, and when Tamil doubles a consonant. */
export function fitContext(sentences: RankedSentence[], random: Random): Int8Array {
  const weights = new SparseWeights(BITS, RATE);
  const hashes = Array.from({ length: MAX_SPELLINGS }, () => new Int32Array(CONTEXT_FEATURES));

  function learnChoice({ chat, tokens, spellings }: RankedSentence, at: number): void {
    const { roman: word, native: wanted } = tokens[at];
    const rivals = rivalsOf(spellings[at], !chat);
    if (rivals.length < 2 || !rivals.some(({ native }) => native === wanted)) return;
    const context = { before: tokens[at - 1]?.roman ?? '', word, after: tokens[at + 1]?.roman ?? '', formal: !chat };
    const scores = rivals.map((rival, index) => {
      contextFeatures(context, rival.native, hashes[index]);
      return scoreIn(rival, !chat) + weights.sum(hashes[index], CONTEXT_FEATURES);
    });
    normalize(scores).forEach((score, index) => {
      weights.raise(hashes[index], CONTEXT_FEATURES, Number(rivals[index].native === wanted) - Math.exp(score));
    });
  }

  function learnDoubling({ native, doubled }: RunningToken, next: string): void {
    if (native === '' || doubling(native, next) === '') return;
    doublingFeatures(native, next, hashes[0]);
    const probability = sigmoid(weights.sum(hashes[0], DOUBLING_FEATURES));
    weights.raise(hashes[0], DOUBLING_FEATURES, 2 * (Number(doubled) - probability));
  }

  for (let epoch = 0; epoch < EPOCHS; epoch++) {
    for (const sentence of random.shuffle(sentences)) {
      sentence.tokens.forEach((token, at) => {
        learnChoice(sentence, at);
        learnDoubling(token, sentence.tokens[at + 1]?.native ?? '');
      });
    }
  }
  return weights.toBytes();
}
