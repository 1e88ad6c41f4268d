import { isWord } from '../../models/text/token-kinds.ts';
import { CONTEXT_ROWS, ContextFeatures } from '../../models/words/context-features.ts';
import { Reading } from '../../models/words/reading.ts';
import { reachableAfter } from '../../models/words/states.ts';
import { MAX_FEATURES } from '../../models/words/word-features.ts';
import type { WordModels } from '../../models/words/weights.ts';
import { SELF } from '../../models/words/states.ts';
import { nameClassOf } from '../../models/words/marks.ts';
import { MARKS } from '../../models/words/facts.ts';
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

/** These corpora leave many names unmarked, or mark them by other rules than ours. */
const ODD_NAMES = ['cmtet-te', 'icon-hi', 'fire2014-hi', 'english-btc', 'english-wnut17', 'other-languages'];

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
    const source = ODD_NAMES.indexOf(sentence.source);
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
        if (isWord(kind[token]) && source >= 0) {
          const look = nameClassOf(reading.fact(token, MARKS)) * 8 + (context.cased ? kind[token] : 7);
          features.push(index.numberOf(index.peculiar, source * 64 + look));
        }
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
