import {
  CONTEXT_FEATURES,
  contextFeatures,
  DOUBLING_FEATURES,
  doubling,
  doublingFeatures,
} from '../../models/transliteration/context.ts';
import { normalize, type Spelling } from '../../models/transliteration/ranker.ts';
import { CONTEXT_REACH, MAX_SPELLINGS } from '../../models/transliteration/speller.ts';
import type { Random } from '../random.ts';
import type { RunningToken } from './sources.ts';
import { SparseWeights } from './sparse-weights.ts';

const P = (name: string, value: number): number => Number(process.env[name] ?? value);
const EPOCHS = P('CE', 2);
const RATE = P('CR', 0.12);
const BITS = 16;

/** A sentence with each word's spellings, as ranked by models that never saw it. */
export interface RankedSentence {
  readonly tokens: readonly RunningToken[];
  readonly spellings: readonly (readonly Spelling[])[];
}

/** Learns how neighbours move the choice among a word's spellings, and when Tamil doubles a consonant. */
export function fitContext(sentences: RankedSentence[], random: Random): Int8Array {
  const weights = new SparseWeights(BITS, RATE);
  const hashes = Array.from({ length: MAX_SPELLINGS }, () => new Int32Array(CONTEXT_FEATURES));

  function learnChoice({ tokens, spellings }: RankedSentence, at: number): void {
    const { roman: word, native: wanted } = tokens[at];
    const rivals = spellings[at].filter(({ score }) => score >= spellings[at][0].score - CONTEXT_REACH);
    if (rivals.length < 2 || !rivals.some(({ native }) => native === wanted)) return;
    const context = { before: tokens[at - 1]?.roman ?? '', word, after: tokens[at + 1]?.roman ?? '' };
    const scores = rivals.map(({ native, score }, index) => {
      contextFeatures(context, native, hashes[index]);
      return score + weights.sum(hashes[index], CONTEXT_FEATURES);
    });
    normalize(scores).forEach((score, index) => {
      weights.raise(hashes[index], CONTEXT_FEATURES, Number(rivals[index].native === wanted) - Math.exp(score));
    });
  }

  function learnDoubling({ native, doubled }: RunningToken, next: string): void {
    if (native === '' || doubling(native, next) === '') return;
    doublingFeatures(native, next, hashes[0]);
    const probability = 1 / (1 + Math.exp(-weights.sum(hashes[0], DOUBLING_FEATURES)));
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
