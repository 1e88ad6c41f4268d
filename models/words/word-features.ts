import { mix } from '../text/hash.ts';
import { LATIN } from '../text/scripts.ts';
import { COARSE_RATIO, RARITY } from './buckets.ts';
import { ENGLISH_COLUMN, FIRST_HOST_COLUMN, NAME_COLUMN } from './columns.ts';
import { ENGLISH_ROOT, HOST_ROOT, WHOLE } from './inflection.ts';
import { capitalsOf, Mark, NAME_MARKS, nameClassOf } from './marks.ts';
import { SELF, WINDOW } from './states.ts';
import type { WordModel } from './word-model.ts';

// Weights files hold keys made from these.
const WORD = 0x100;
const PREFIX = 0x200;
const SUFFIX = 0x300;
const SHAPE = 0x400;
const LISTS = 0x500;
const NAMENESS = 0x600;
const CAPITALS = 0x700;
const ROOT = 0x800;
const ENDING = 0x900;
const SYMBOL = 0xa00;
const KIND = 0xb00;

/** Rarer words than this have no features of their own. */
const RAREST_KNOWN = 5;
/** For one token of the window. */
export const MAX_FEATURES = 16;

/** Never zero, which marks an empty slot; and small enough to stay an unboxed integer. */
export const featureKey = (feature: number, value: number): number =>
  (mix(Math.imul(feature, 0x85ebca6b), value) >> 1) | 1;

/** The features that depend on one token alone, and so can be remembered. Training and tagging both use these. */
export class WordFeatures {
  /** The keys that bear on place p of the window are the `counts[p]` from `p * MAX_FEATURES` on. */
  readonly keys = new Int32Array(WINDOW * MAX_FEATURES);
  readonly counts = new Int32Array(WINDOW);

  ofWord({ spelling, columns, costs, marks, inflection }: WordModel): void {
    const { hash, hashes, length } = spelling;
    let plainCost = costs[ENGLISH_COLUMN];
    for (let column = FIRST_HOST_COLUMN; column < columns; column++) plainCost = Math.min(plainCost, costs[column]);
    const rarity = RARITY.of(plainCost);
    const nameness = COARSE_RATIO.of(plainCost - costs[NAME_COLUMN]);
    const nameClass = nameClassOf(marks);
    const capitals = capitalsOf(marks);
    const native = spelling.script === LATIN ? 0 : 1;
    this.clear();

    if (RARITY.of(Math.min(plainCost, costs[NAME_COLUMN])) <= RAREST_KNOWN)
      this.addAround(WORD, hash, rarity <= 2 ? 2 : rarity <= 3 || nameClass > 0 ? 1 : 0);
    this.add(SELF, PREFIX, hashes[Math.min(length, 3)]);
    this.add(SELF, PREFIX, ~hashes[Math.min(length, 5)]);
    for (let size = 1, suffix = 0; size <= 5 && size < length; size++) {
      suffix = mix(suffix, spelling.codes[length - size]);
      if (size > 1) this.add(SELF, SUFFIX, suffix);
    }

    const look =
      Number(spelling.hasDigit) +
      2 * Number(spelling.hasVowel) +
      4 * Number(spelling.stretched) +
      8 * Number(spelling.apostropheAt > 0) +
      16 * native;
    this.add(SELF, SHAPE, look + (spelling.codes[0] < 0x41 ? 32 : 0) + 64 * Math.min(length, 12));
    this.add(SELF, LISTS, mix(marks & (NAME_MARKS | Mark.chat | Mark.address | Mark.demonym), 0));
    this.add(SELF, CAPITALS, mix(capitals, rarity * 8 + nameClass));
    const oddity = length === 1 ? -1 : marks & Mark.demonym ? -2 : spelling.apostropheAt > 2 ? -3 : 0;
    if (oddity !== 0) this.addAround(KIND, oddity, 1);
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
      const rootLength = length - inflection.endingLength;
      this.add(SELF, ENDING, mix(inflection.kind * 8 + Math.min(rootLength, 5), spelling.hashOf(rootLength, length)));
    }
  }

  /** `symbol` tells apart the tokens of one kind that matter, such as a comma from a full stop. */
  ofNonWord(kind: number, symbol: number): void {
    this.clear();
    this.addAround(KIND, kind, 2);
    this.addAround(SYMBOL, mix(kind, symbol), 1);
  }

  private clear(): void {
    for (let place = 0; place < WINDOW; place++) this.counts[place] = 0;
  }

  private addAround(feature: number, value: number, reach: number): void {
    for (let target = SELF - reach; target <= SELF + reach; target++) this.add(target, feature, value);
  }

  private add(target: number, feature: number, value: number): void {
    this.keys[target * MAX_FEATURES + this.counts[target]++] = featureKey(feature + target, value);
  }
}
