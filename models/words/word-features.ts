import { mix } from '../text/hash.ts';
import { LATIN } from '../text/scripts.ts';
import { COARSE_RATIO, RARITY } from './buckets.ts';
import { ENGLISH_COLUMN, FIRST_HOST_COLUMN, NAME_COLUMN } from './columns.ts';
import { ENGLISH_ROOT, HOST_ROOT, WHOLE } from './inflection.ts';
import { capitalsOf, Mark, NAME_MARKS, nameClassOf } from './marks.ts';
import type { WordModel } from './word-model.ts';

// A word's features bear on the word itself or on a neighbour; this is the neighbour's offset, plus two.
export const SECOND_BEFORE = 0;
export const BEFORE = 1;
export const SELF = 2;
export const AFTER = 3;
export const SECOND_AFTER = 4;
export const WINDOW = 5;

const [WORD, PREFIX, SUFFIX, GRAM, SHAPE, LISTS, NAMENESS, CAPITALS, ROOT, ENDING, SYMBOL, KIND] = Array.from(
  { length: 12 },
  (_, index) => mix(1, index),
);

/** Rarer words than this have no features of their own. */
const RAREST_KNOWN = 5;
const MAX_FEATURES = 96;

/** The features that depend on one token alone, and so can be remembered. Training and tagging both use these. */
export class WordFeatures {
  count = 0;
  readonly keys = new Int32Array(MAX_FEATURES);
  readonly targets = new Uint8Array(MAX_FEATURES);

  ofWord({ spelling, costs, marks, inflection }: WordModel): void {
    const { hash, hashes, length } = spelling;
    let plainCost = costs[ENGLISH_COLUMN];
    for (let column = FIRST_HOST_COLUMN; column < costs.length; column++)
      plainCost = Math.min(plainCost, costs[column]);
    const rarity = RARITY.of(plainCost);
    const nameness = COARSE_RATIO.of(plainCost - costs[NAME_COLUMN]);
    const nameClass = nameClassOf(marks);
    const capitals = capitalsOf(marks);
    const native = spelling.script === LATIN ? 0 : 1;
    this.count = 0;

    if (RARITY.of(Math.min(plainCost, costs[NAME_COLUMN])) <= RAREST_KNOWN)
      this.addAround(WORD, hash, rarity <= 2 ? 2 : 1);
    this.add(SELF, PREFIX, hashes[Math.min(length, 3)]);
    this.add(SELF, PREFIX, hashes[Math.min(length, 5)] + 1);
    for (let size = 2; size <= 5 && size < length; size++)
      this.add(SELF, SUFFIX, spelling.hashOf(length - size, length));
    if (GRAMS) for (let at = 1; at + 3 < length && at < 12; at++) this.add(SELF, GRAM, spelling.hashOf(at, at + 3));

    const look =
      Number(spelling.hasDigit) +
      2 * Number(spelling.hasVowel) +
      4 * Number(spelling.stretched) +
      8 * Number(spelling.apostropheAt > 0) +
      16 * native;
    this.add(SELF, SHAPE, mix(look, Math.min(length, 12)) + (spelling.codes[0] < 0x41 ? 1 : 0));
    this.add(SELF, LISTS, mix(marks & (NAME_MARKS | Mark.chat | Mark.address), 0));
    this.add(SELF, CAPITALS, mix(capitals, rarity * 8 + nameClass));
    this.addAround(NAMENESS, mix(nameClass, nameness * 8 + ((capitals + 1) >> 1)), 1);
    if (inflection.kind !== WHOLE) {
      const margin = COARSE_RATIO.of(plainCost - inflection.cost);
      const rootClass =
        inflection.kind === ENGLISH_ROOT || inflection.kind === HOST_ROOT ? 0 : nameClassOf(inflection.rootMarks);
      this.add(
        SELF,
        ROOT,
        mix(inflection.kind * 8 + rootClass, margin * 8 + capitalsOf(inflection.rootMarks) + (nameClass > 0 ? 64 : 0)),
      );
      if (margin >= 3)
        this.add(SELF, ENDING, mix(inflection.kind, spelling.hashOf(length - inflection.endingLength, length)));
    }
  }

  /** `symbol` tells apart the tokens of one kind that matter, such as a comma from a full stop. */
  ofNonWord(kind: number, symbol: number): void {
    this.count = 0;
    this.addAround(KIND, kind, 2);
    this.addAround(SYMBOL, mix(kind, symbol), 1);
  }

  private addAround(feature: number, value: number, reach: number): void {
    for (let target = SELF - reach; target <= SELF + reach; target++) this.add(target, feature, value);
  }

  private add(target: number, feature: number, value: number): void {
    this.targets[this.count] = target;
    // Never zero, which marks an empty slot; and small enough to stay an unboxed integer.
    this.keys[this.count++] = (mix(feature + target, value) >> 1) | 1;
  }
}
const GRAMS = false;
