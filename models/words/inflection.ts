import { mix } from '../text/hash.ts';
import { LATIN } from '../text/scripts.ts';
import { COST_UNITS_PER_NAT, ENGLISH_COLUMN, FIRST_HOST_COLUMN, NAME_COLUMN } from './columns.ts';
import { type Lexicon, MAX_COST } from './lexicon.ts';
import { type NameList, nameClassOf } from './marks.ts';
import { Spelling } from './spelling.ts';
import type { WordsMeta } from './weights.ts';

// How a word may split into a root and an ending.
export const WHOLE = 0;
/** "officela" */
export const ENGLISH_ROOT = 1;
/** "Kolkatay" */
export const NAME_ROOT = 2;
/** "rotis" */
export const HOST_ROOT = 3;
/** "Kohli's" */
export const NAME_ROOT_ENGLISH_ENDING = 4;
export const SPLIT_KINDS = 5;

const MIN_ROOT = 3;
/** Stands for English among the hosts that have an ending. */
const ENGLISH_BIT = 1 << 30;
const ENDING_COST = 5.5 * COST_UNITS_PER_NAT;
const COST_PER_ENDING_LETTER = 0.75 * COST_UNITS_PER_NAT;
/** Short roots turn up by chance at the start of many Indian words. */
const SHORT_ROOT_COST = [0, 0, 0, 2.5 * COST_UNITS_PER_NAT, COST_UNITS_PER_NAT];
/** A listed town that no text has shown. */
const RAREST_NAME_COST = 13 * COST_UNITS_PER_NAT;

/** A name on the user's own list. */
const OWN_NAME_COST = 9 * COST_UNITS_PER_NAT;

/** Finds the likeliest reading of a word as a known root with another language's ending. Reused. */
export class Inflection {
  kind = WHOLE;
  cost = 0;
  endingLength = 0;
  /** The host languages that have the ending, a bit each. */
  hosts = 0;
  rootHash = 0;
  rootMarks = 0;

  /** Keyed by the hash of the letters in reverse. The tail of an ending that is no ending itself has no languages. */
  private readonly endings = new Map<number, number>();
  private readonly lexicon: Lexicon;
  private readonly ownNames?: NameList;
  private readonly rootCosts: Int32Array;

  constructor(lexicon: Lexicon, { hosts, englishEndings }: WordsMeta, ownNames?: NameList) {
    this.ownNames = ownNames;
    this.lexicon = lexicon;
    this.rootCosts = new Int32Array(FIRST_HOST_COLUMN + hosts.length);
    const spelling = new Spelling();
    const add = (ending: string, bit: number): void => {
      const { codes, length } = spelling.read(ending);
      for (let at = length - 1, key = 0; at >= 0; at--) {
        key = mix(key, codes[at]) >> 2;
        this.endings.set(key, (this.endings.get(key) ?? 0) | (at === 0 ? bit : 0));
      }
    };
    for (const ending of englishEndings) add(ending, ENGLISH_BIT);
    hosts.forEach(({ endings }, host) => endings.forEach((ending) => add(ending, 1 << host)));
  }

  analyse(spelling: Spelling): void {
    const { codes, length, romanLength, script } = spelling;
    this.kind = WHOLE;
    this.cost = Number.MAX_SAFE_INTEGER;
    this.endingLength = this.hosts = this.rootHash = this.rootMarks = 0;
    if (script !== LATIN && romanLength > 1) {
      // "officeला" shows its own seam.
      this.tryRoot(spelling, spelling.hashes[romanLength], romanLength, ENGLISH_BIT - 1);
      return;
    }
    for (let at = length - 1, key = 0; at >= MIN_ROOT; at--) {
      key = mix(key, codes[at]) >> 2;
      const languages = this.endings.get(key);
      if (languages === undefined) return;
      if (languages === 0) continue;
      this.tryRoot(spelling, spelling.hashes[at], at, languages);
      // Before a vowel a root loses its silent e: "officil".
      if (at > MIN_ROOT && dropsSilentE(codes[at])) {
        this.tryRoot(spelling, mix(spelling.hashes[at], 0x65), at, languages & ~ENGLISH_BIT);
      }
    }
  }

  private tryRoot(spelling: Spelling, hash: number, rootLength: number, languages: number): void {
    const costs = this.rootCosts;
    for (let column = 0; column < costs.length; column++) costs[column] = MAX_COST;
    const marks = this.lexicon.read(hash, costs);
    const hosts = languages & ~ENGLISH_BIT;
    let nameCost = MAX_COST;
    if (this.ownNames?.read(hash)) nameCost = OWN_NAME_COST;
    else if (nameClassOf(marks) > 0) nameCost = Math.min(costs[NAME_COLUMN], RAREST_NAME_COST) + 2 * COST_UNITS_PER_NAT;
    const englishEnding = hosts !== languages && (hosts === 0 || spelling.apostropheAt === rootLength);

    let kind = englishEnding ? NAME_ROOT_ENGLISH_ENDING : NAME_ROOT;
    let cost = nameCost;
    if (!englishEnding && costs[ENGLISH_COLUMN] < cost) {
      kind = ENGLISH_ROOT;
      cost = costs[ENGLISH_COLUMN];
    }
    for (let column = FIRST_HOST_COLUMN + 1; englishEnding && column < costs.length; column++) {
      if (costs[column] >= Math.min(cost, costs[ENGLISH_COLUMN])) continue;
      kind = HOST_ROOT;
      cost = costs[column];
    }
    if (cost === MAX_COST) return;

    const endingLength = spelling.length - rootLength;
    if (spelling.apostropheAt !== rootLength) {
      cost +=
        ENDING_COST +
        COST_PER_ENDING_LETTER * endingLength +
        (rootLength < SHORT_ROOT_COST.length ? SHORT_ROOT_COST[rootLength] : 0);
    }
    if (cost >= this.cost) return;
    this.kind = kind;
    this.cost = cost;
    this.endingLength = endingLength;
    this.hosts = englishEnding ? 0 : hosts;
    this.rootHash = hash;
    this.rootMarks = marks;
  }
}

function dropsSilentE(code: number): boolean {
  return code === 0x61 || code === 0x69 || code === 0x6f || code === 0x75;
}
