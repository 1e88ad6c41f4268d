import { HASH } from '../../models/words/facts.ts';
import { LexiconBuilder } from '../../models/words/lexicon.ts';
import { Mark } from '../../models/words/marks.ts';
import { Spelling } from '../../models/words/spelling.ts';
import { ENGLISH, HOST } from '../../models/words/states.ts';
import { Tagger } from '../../models/words/tagger.ts';
import type { WordsWeights } from '../../models/words/weights.ts';
import { type Sentence, textOf } from './sentence.ts';

const MIN_SIGHTINGS = 4;
const MIN_MEAN_PROBABILITY = 0.985;

/** Marks the words that the tagger labels the same wherever it meets them, so that it need not score them again. */
export function settleWords(weights: WordsWeights, sentences: readonly Sentence[]): WordsWeights {
  const tagger = new Tagger(weights);
  const { reading, context, lattice } = tagger;
  const tallies = [
    { mark: Mark.settledHost, state: HOST, words: new Map<number, { seen: number; mass: number }>() },
    { mark: Mark.settledEnglish, state: ENGLISH, words: new Map<number, { seen: number; mass: number }>() },
  ];
  for (const sentence of sentences) {
    tagger.tag(textOf(sentence), true, reading.anyHost);
    for (let token = 0; token < reading.tokens.count; token++) {
      const tally = tallies.find(({ mark }) => mark === context.settlingMark(token));
      if (tally === undefined) continue;
      const hash = reading.fact(token, HASH);
      const word = tally.words.get(hash) ?? { seen: 0, mass: 0 };
      tally.words.set(hash, word);
      word.seen++;
      for (let node = lattice.firstNode[token]; node < lattice.firstNode[token + 1]; node++) {
        if (lattice.state[node] === tally.state) word.mass += lattice.marginal(node);
      }
    }
  }

  const lexicon = new LexiconBuilder(weights.arrays);
  for (const { mark, words } of tallies) {
    for (const [hash, { seen, mass }] of words) {
      if (seen >= MIN_SIGHTINGS && mass >= MIN_MEAN_PROBABILITY * seen) lexicon.addMarks(hash, mark);
    }
  }
  return { meta: weights.meta, arrays: { ...weights.arrays, ...lexicon.build() } };
}

/** Lets the tagger decide the words of `sentences` afresh. */
export function unsettleWords(weights: WordsWeights, sentences: readonly Sentence[]): WordsWeights {
  const spelling = new Spelling();
  const lexicon = new LexiconBuilder(weights.arrays);
  for (const { words } of sentences) {
    for (const { text } of words) lexicon.removeMarks(spelling.read(text).hash, Mark.settledHost | Mark.settledEnglish);
  }
  return { meta: weights.meta, arrays: { ...weights.arrays, ...lexicon.build() } };
}
