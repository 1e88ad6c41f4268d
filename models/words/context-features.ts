import { MATCH_KINDS, NO_MATCH } from '../entities/phrases.ts';
import {
  CASELESS_WORD,
  isWord,
  KIND_COUNT,
  LOWER_WORD,
  MIXED_CASE_WORD,
  NUMBER,
  TITLE_WORD,
  UPPER_WORD,
} from '../text/token-kinds.ts';
import type { Tokens } from '../text/tokens.ts';
import { COARSE_RATIO, FINE_RATIO, RARITY } from './buckets.ts';
import { COST_UNITS_PER_NAT, FOREIGN_HOST } from './columns.ts';
import { SPLIT_KINDS, WHOLE } from './inflection.ts';
import { CAPITALS_LEVELS, capitalsOf, Mark, NAME_CLASSES, nameClassOf } from './marks.ts';
import { mix } from '../text/hash.ts';
import { featureKey } from './word-features.ts';
import type { Reading } from './reading.ts';
import {
  ENDING_HOSTS,
  ENDING_LENGTH,
  ENGLISH_COST,
  HASH,
  HOST_COSTS,
  MARKS,
  NAME_COST,
  SCRIPT_HOSTS,
  SPLIT_COST,
  SPLIT_KIND,
} from './facts.ts';

// What a message's capitals are worth.
const NO_CAPITALS = 0;
/** Only where a sentence starts, which is the keyboard's doing. */
const FIRST_CAPITALS = 1;
const SOME_CAPITALS = 2;
const MOSTLY_CAPITALS = 3;
const STYLES = 4;

const SHAPES = NUMBER;
const NO_WORD = COARSE_RATIO.count;
const NEIGHBOURS = NO_WORD + 1;
const SHARES = 6;
const SETTINGS = 3;
const CASES = SHAPES * STYLES * 2;

// Each feature is a few small numbers taken together, and picks one row of its own table.
const TABLE_SIZES = [
  SETTINGS * FINE_RATIO.count * RARITY.count,
  NEIGHBOURS * NEIGHBOURS * COARSE_RATIO.count,
  SETTINGS * SHARES * FINE_RATIO.count,
  CASES * COARSE_RATIO.count * NAME_CLASSES,
  CASES * CAPITALS_LEVELS * 3 * 2,
  STYLES * SHAPES * (KIND_COUNT + 1) * (KIND_COUNT + 1),
  SETTINGS * FINE_RATIO.count * RARITY.count * 3,
  SPLIT_KINDS * 2 * FINE_RATIO.count * 4,
  MATCH_KINDS * 2 * SHAPES * 2,
  2 * NAME_CLASSES * NAME_CLASSES * 4,
];
const OFFSETS = TABLE_SIZES.map((_, table) => TABLE_SIZES.slice(0, table).reduce((sum, size) => sum + size, 0));
const [RATIO, NEIGHBOUR_RATIOS, MESSAGE, CASE_LISTS, CASE_HABIT, CASE_AROUND, NAMENESS, SPLIT, PHRASE, NAME_PAIR] =
  OFFSETS;

// Weights files hold keys made from these.
const WITH_CASE = 0x1100;
const WITH_HOST = 0x1200;
const WITH_PREVIOUS = 0x1300;
const WITH_NEXT = 0x1400;
/** The rarity up to which a word has keys. */
const COMMON = 3;
const CLEAR_LEANING = 2 * COST_UNITS_PER_NAT;

export const CONTEXT_ROWS = TABLE_SIZES.reduce((sum, size) => sum + size);

/** The features of each token that depend on its message: its host language, letter case and listed phrases. */
export class ContextFeatures {
  /** The rows of the token last described. */
  readonly rows = new Int32Array(TABLE_SIZES.length);
  rowCount = 0;
  /** And its keys: those of the word with its host, its letter case or its neighbour, where it needs them. */
  readonly keys = new Int32Array(5);
  keyCount = 0;
  /** Whether the message's capitals tell anything; if not, it reads the same in either case. */
  cased = false;

  private readonly reading: Reading;
  /** For each word: how much likelier it is in its host than in English, and the same of the words around it. */
  private readonly ratio: Int16Array;
  private readonly before: Uint8Array;
  private readonly after: Uint8Array;
  private style = NO_CAPITALS;
  private words = 0;
  private hostWords = 0;

  constructor(reading: Reading) {
    this.reading = reading;
    this.ratio = new Int16Array(reading.rows.length);
    this.before = new Uint8Array(reading.rows.length);
    this.after = new Uint8Array(reading.rows.length);
  }

  /** Whether the message is more than English and one odd word. */
  get hasHostWords(): boolean {
    return this.hostWords > 1 || this.hostWords * 3 >= this.words;
  }

  /** Takes in the message as a whole. */
  survey(): void {
    const { tokens, rows, memo, hosts } = this.reading;
    let previous = -1;
    let previousBucket = NO_WORD;
    this.words = this.hostWords = 0;
    for (let token = 0; token < tokens.count; token++) {
      if (!isWord(tokens.kind[token])) continue;
      const at = rows[token] * memo.width;
      const ratio = memo.facts[at + ENGLISH_COST] - memo.facts[at + HOST_COSTS + hosts.host[token]];
      const bucket = COARSE_RATIO.of(ratio);
      this.ratio[token] = ratio;
      this.before[token] = previousBucket;
      this.after[token] = NO_WORD;
      if (previous >= 0) this.after[previous] = bucket;
      previous = token;
      previousBucket = bucket;
      this.words++;
      if (isHostLike(bucket)) this.hostWords++;
    }
    this.style = styleOf(tokens);
    this.cased = this.style !== NO_CAPITALS;
  }

  /** The mark by which this token would need no scoring: none, unless it is typed plainly and leans one way. */
  settlingMark(token: number): number {
    const { tokens, phrases } = this.reading;
    const kind = tokens.kind[token];
    if (!isWord(kind) || phrases.match[token] !== NO_MATCH) return 0;
    const isPlain =
      kind === LOWER_WORD ||
      kind === CASELESS_WORD ||
      !this.cased ||
      (kind === TITLE_WORD && startsClause(tokens, token));
    const ratio = this.ratio[token];
    return !isPlain ? 0 : ratio >= CLEAR_LEANING ? Mark.settledHost : ratio <= -CLEAR_LEANING ? Mark.settledEnglish : 0;
  }

  describe(token: number): void {
    const { rows, style } = this;
    const { tokens, memo, hosts, phrases } = this.reading;
    const kind = tokens.kind[token];
    const shape = isWord(kind) ? this.shapeOf(token) : CASELESS_WORD;
    const match = phrases.match[token];
    const around = this.shapeOf(token - 1) * (KIND_COUNT + 1) + this.shapeOf(token + 1);
    let count = 0;
    rows[count++] = CASE_AROUND + (style * SHAPES + shape) * (KIND_COUNT + 1) * (KIND_COUNT + 1) + around;
    if (match !== NO_MATCH) {
      const continues = Number(token + 1 < tokens.count && phrases.match[token + 1] > MATCH_KINDS / 2);
      rows[count++] = PHRASE + ((match * 2 + continues) * SHAPES + shape) * 2 + Number(this.cased);
    }
    this.rowCount = count;
    this.keyCount = 0;
    if (!isWord(kind)) return;

    const { facts } = memo;
    const at = this.reading.rows[token] * memo.width;
    const host = hosts.host[token];
    const setting = facts[at + SCRIPT_HOSTS] ? 2 : Number(host === FOREIGN_HOST);
    const plainCost = Math.min(facts[at + ENGLISH_COST], facts[at + HOST_COSTS + host]);
    const rarity = RARITY.of(plainCost);
    const fine = FINE_RATIO.of(this.ratio[token]);
    const coarse = COARSE_RATIO.of(this.ratio[token]);
    const others = this.hostWords - Number(isHostLike(coarse));
    const share = this.words === 1 ? 0 : 1 + Math.ceil((4 * others) / (this.words - 1));
    const nameness = plainCost - facts[at + NAME_COST];
    const marks = facts[at + MARKS];
    const letterCase = (style * SHAPES + shape) * 2 + Number(this.cased && startsClause(tokens, token));
    const leaning = coarse < 2 ? 0 : coarse < 5 ? 1 : 2;
    const mostlyEnglish = Number(share === 1 || share === 2);

    rows[count++] = RATIO + (setting * FINE_RATIO.count + fine) * RARITY.count + rarity;
    rows[count++] =
      NEIGHBOUR_RATIOS + (this.before[token] * NEIGHBOURS + this.after[token]) * COARSE_RATIO.count + coarse;
    rows[count++] = MESSAGE + (setting * SHARES + share) * FINE_RATIO.count + fine;
    rows[count++] =
      CASE_LISTS + (letterCase * COARSE_RATIO.count + COARSE_RATIO.of(nameness)) * NAME_CLASSES + nameClassOf(marks);
    rows[count++] = CASE_HABIT + ((letterCase * CAPITALS_LEVELS + capitalsOf(marks)) * 3 + leaning) * 2 + mostlyEnglish;
    rows[count++] =
      NAMENESS +
      ((setting * FINE_RATIO.count + FINE_RATIO.of(nameness)) * RARITY.count + rarity) * 3 +
      (mostlyEnglish ? Math.min(leaning, 1) : 2);
    // Whether two listed words make one name, or two.
    const capital = Number(shape === TITLE_WORD || shape === UPPER_WORD);
    const earlier = token > 0 ? nameClassOf(this.reading.fact(token - 1, MARKS)) : 0;
    if (earlier > 0) {
      const capitals = 2 * Number(this.shapeOf(token - 1) !== LOWER_WORD) + capital;
      rows[count++] =
        NAME_PAIR +
        ((Number(rarity > COMMON) * NAME_CLASSES + earlier) * NAME_CLASSES + nameClassOf(marks)) * 4 +
        capitals;
    }
    const hash = facts[at + HASH];
    if (shape !== LOWER_WORD && shape !== CASELESS_WORD && rarity <= COMMON + 1)
      this.addKey(WITH_CASE + (letterCase % 2) + 2 * shape, hash);
    if (rarity <= COMMON && (leaning === 1 || nameClassOf(marks) > 0 || nameness > -8)) {
      this.addKey(WITH_HOST + (mostlyEnglish ? -1 : host), hash);
      this.addKey(WITH_PREVIOUS, mix(this.hashOf(token - 1), 0) + hash);
      this.addKey(WITH_NEXT, mix(this.hashOf(token + 1), 0) + hash);
    }
    const split = facts[at + SPLIT_KIND];
    if (split !== WHOLE) {
      const fits = (facts[at + ENDING_HOSTS] >> host) & 1;
      const margin = FINE_RATIO.of(plainCost - facts[at + SPLIT_COST]);
      rows[count++] =
        SPLIT + ((split * 2 + fits) * FINE_RATIO.count + margin) * 4 + Math.min(facts[at + ENDING_LENGTH] - 1, 3);
    }
    this.rowCount = count;
  }

  private addKey(feature: number, value: number): void {
    this.keys[this.keyCount++] = featureKey(feature, value | 0);
  }

  private hashOf(token: number): number {
    const { tokens } = this.reading;
    if (token < 0 || token === tokens.count) return 0;
    return this.reading.fact(token, HASH) || tokens.kind[token];
  }

  private shapeOf(token: number): number {
    const { tokens } = this.reading;
    if (token < 0 || token === tokens.count) return KIND_COUNT;
    const kind = tokens.kind[token];
    return this.cased || kind >= CASELESS_WORD ? kind : LOWER_WORD;
  }
}

function isHostLike(bucket: number): boolean {
  return 2 * bucket > COARSE_RATIO.count;
}

function startsClause(tokens: Tokens, token: number): boolean {
  return token === 0 || tokens.kind[token - 1] > NUMBER;
}

function styleOf(tokens: Tokens): number {
  let withLower = 0;
  let capitalized = 0;
  let midClause = 0;
  let words = 0;
  for (let token = 0; token < tokens.count; token++) {
    const kind = tokens.kind[token];
    if (kind > MIXED_CASE_WORD) continue;
    words++;
    if (kind === LOWER_WORD) {
      withLower++;
      continue;
    }
    const isLoneCapital = kind === TITLE_WORD && tokens.coreEnd[token] - tokens.coreStart[token] === 1;
    if (kind !== UPPER_WORD && !isLoneCapital) withLower++;
    capitalized++;
    if (kind !== TITLE_WORD || !startsClause(tokens, token)) midClause++;
  }
  if (capitalized === 0 || withLower === 0) return NO_CAPITALS;
  if (midClause === 0) return FIRST_CAPITALS;
  return words > 3 && capitalized > 0.65 * words ? MOSTLY_CAPITALS : SOME_CAPITALS;
}
