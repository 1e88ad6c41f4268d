import { mix } from '../../models/text/hash.ts';
import { isWord } from '../../models/text/token-kinds.ts';
import { CONTEXT_ROWS, ContextFeatures } from '../../models/words/context-features.ts';
import { Reading } from '../../models/words/reading.ts';
import { reachableAfter } from '../../models/words/states.ts';
import { MAX_FEATURES } from '../../models/words/word-features.ts';
import type { WordModels } from '../../models/words/weights.ts';
import { SELF } from '../../models/words/states.ts';
import { HASH } from '../../models/words/facts.ts';
import { type Sentence, textOf } from './sentence.ts';

/** A sentence as the CRF's trainer takes it. */
export interface Example {
  /** The features of token t are those from `starts[t]` up to `starts[t + 1]`. */
  readonly features: Int32Array;
  readonly starts: Int32Array;
  /** For each token, the states that rules leave open, and those of them that its label allows. */
  readonly open: Uint16Array;
  readonly allowed: Uint16Array;
}

/** Numbers the features: first the context features, which have their rows already, then each key as it is met. */
export class FeatureIndex {
  /** The features that are shipped, by key. */
  readonly shared = new Map<number, number>();
  /** Features of one source. They soak up its habits in training, and are then dropped. */
  readonly peculiar = new Map<number, number>();

  get size(): number {
    return CONTEXT_ROWS + this.shared.size + this.peculiar.size;
  }

  numberOf(features: Map<number, number>, key: number): number {
    let number = features.get(key);
    if (number === undefined) {
      number = this.size;
      features.set(key, number);
    }
    return number;
  }
}

const hashOf = (text: string): number => Array.from(text).reduce((hash, letter) => mix(hash, letter.charCodeAt(0)), 0);
const OWN_BIAS = (
  process.env.OWNB ?? 'cmtet-te,icon-hi,icon-bn,fire2014-hi,english-btc,english-wnut17,other-languages,social'
).split(',');
const OWN_WORDS = (process.env.OWNW ?? '').split(',');

/** Turns sentences into examples, by the same steps that tagging takes. */
export function toExamples(sentences: readonly Sentence[], models: WordModels, index: FeatureIndex): Example[] {
  const byRow: number[][][] = [];
  const reading = new Reading(models, (row, { counts, keys }) => {
    byRow[row] = Array.from(counts, (count, place) =>
      Array.from(keys.subarray(place * MAX_FEATURES, place * MAX_FEATURES + count), (key) =>
        index.numberOf(index.shared, key),
      ),
    );
  });
  const context = new ContextFeatures(reading);

  return sentences.flatMap((sentence) => {
    reading.read(textOf(sentence), true, reading.anyHost);
    const { count, kind } = reading.tokens;
    // A corpus's token may be, or hold, an odd kind of space.
    if (count !== sentence.words.length || count === 0) return [];
    context.survey();
    const source = hashOf(sentence.source);
    const features: number[] = [];
    const starts = new Int32Array(count + 1);
    const open = new Uint16Array(count);
    const allowed = new Uint16Array(count);
    for (let token = 0; token < count; token++) {
      open[token] = reading.openStates(token);
      allowed[token] = reachable(open[token], sentence.words[token].states, token > 0 ? allowed[token - 1] : 0);
      if (open[token] & (open[token] - 1)) {
        context.describe(token);
        features.push(...context.rows.subarray(0, context.rowCount));
        for (let key = 0; key < context.keyCount; key++) features.push(index.numberOf(index.shared, context.keys[key]));
        for (let offset = -SELF; offset <= SELF; offset++) {
          if (token - offset >= 0 && token - offset < count)
            features.push(...byRow[reading.rows[token - offset]][SELF + offset]);
        }
        if (isWord(kind[token]) && OWN_BIAS.includes(sentence.source))
          features.push(index.numberOf(index.peculiar, source >> 1));
        if (isWord(kind[token]) && OWN_WORDS.includes(sentence.source))
          features.push(index.numberOf(index.peculiar, mix(source, reading.fact(token, HASH)) >> 1));
      }
      starts[token + 1] = features.length;
    }
    return [{ features: Int32Array.from(features), starts, open, allowed }];
  });
}

/** The labelled states that are open and can follow `before`; where the label is impossible, it is taken as unknown. */
function reachable(open: number, labelled: number, before: number): number {
  const possible = open & reachableAfter(before);
  return possible & labelled || possible;
}
