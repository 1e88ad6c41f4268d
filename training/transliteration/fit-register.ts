import { sigmoid } from '../../models/probability.ts';
import { registerFeatures, REGISTER_FEATURES } from '../../models/transliteration/context.ts';
import type { Random } from '../random.ts';
import type { Sources } from './sources.ts';
import { SparseWeights } from './sparse-weights.ts';

const BITS = 14;
const RATE = 0.15;
const EXAMPLES = 30_000;

/** Logistic regression on a message's words, for whether it is formal prose rather than chat. */
export function fitRegister({ sentences, chatMessages, everyday }: Sources, random: Random): Int8Array {
  const wordsOf = (chat: boolean): string[][] =>
    sentences.filter((sentence) => sentence.chat === chat).map(({ tokens }) => tokens.map(({ roman }) => roman));
  const formal = wordsOf(false);
  const chat = [chatMessages, wordsOf(true), everyday.map(({ roman }) => [roman])].filter(({ length }) => length > 0);
  const weights = new SparseWeights(BITS, RATE);
  const hashes = new Int32Array(REGISTER_FEATURES);
  for (let seen = 0; seen < EXAMPLES && formal.length > 0 && chat.length > 0; seen++) {
    const isFormal = seen % 2 === 0;
    const words = random.pick(isFormal ? formal : random.pick(chat));
    let odds = 0;
    for (const word of words) odds += weights.sum(registerFeatures(word, hashes), REGISTER_FEATURES);
    const error = Number(isFormal) - sigmoid(odds);
    for (const word of words) weights.raise(registerFeatures(word, hashes), REGISTER_FEATURES, error);
  }
  return weights.toBytes();
}
