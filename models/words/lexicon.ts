import { mix } from '../text/hash.ts';

// An entry is the low half of a word's hash, a field and a one-byte value; the high half picks the bucket.
// The first fields are the bytes of the word's marks, and the rest its costs by column.
const BUCKETS = 1 << 16;
const MARK_FIELDS = 3;

export const MAX_COST = 255;

export interface LexiconArrays {
  readonly lexiconBuckets: Uint32Array;
  readonly lexiconEntries: Uint32Array;
}

const spread = (hash: number): number => Math.imul(mix(hash, 0), 0x85ebca6b);

/** The marks and costs of whole words and phrases, by hash. It holds no spellings. */
export class Lexicon {
  private readonly buckets: Uint32Array;
  private readonly entries: Uint32Array;

  constructor({ lexiconBuckets, lexiconEntries }: LexiconArrays) {
    this.buckets = lexiconBuckets;
    this.entries = lexiconEntries;
  }

  /** Returns the word's marks, and lowers each of `costs` to the word's cost in that column. */
  read(hash: number, costs?: Int32Array): number {
    const key = spread(hash);
    const end = this.buckets[(key >>> 16) + 1];
    let marks = 0;
    for (let at = this.buckets[key >>> 16]; at < end; at++) {
      const entry = this.entries[at];
      if (entry >>> 16 !== (key & 0xffff)) continue;
      const field = (entry >> 8) & 0xff;
      const value = entry & 0xff;
      if (field < MARK_FIELDS) marks |= value << (8 * field);
      else if (costs && value < costs[field - MARK_FIELDS]) costs[field - MARK_FIELDS] = value;
    }
    return marks;
  }
}

export class LexiconBuilder {
  private readonly buckets: number[][];

  /** Starts from `base`, if given. */
  constructor(base?: LexiconArrays) {
    this.buckets = Array.from({ length: BUCKETS }, (_, bucket) =>
      base
        ? Array.from(base.lexiconEntries.subarray(base.lexiconBuckets[bucket], base.lexiconBuckets[bucket + 1]))
        : [],
    );
  }

  addMarks(hash: number, marks: number): void {
    for (let field = 0; field < MARK_FIELDS; field++) {
      const value = (marks >> (8 * field)) & 0xff;
      if (value !== 0) this.add(hash, field, value);
    }
  }

  removeMarks(hash: number, marks: number): void {
    const key = spread(hash);
    this.buckets[key >>> 16] = this.buckets[key >>> 16].map((entry) => {
      const field = (entry >> 8) & 0xff;
      const isWordsMarks = entry >>> 16 === (key & 0xffff) && field < MARK_FIELDS;
      return isWordsMarks ? (entry & ~((marks >> (8 * field)) & 0xff)) >>> 0 : entry;
    });
  }

  addCost(hash: number, column: number, cost: number): void {
    this.add(hash, MARK_FIELDS + column, Math.min(MAX_COST, Math.round(cost)));
  }

  build(): LexiconArrays {
    const lexiconBuckets = new Uint32Array(BUCKETS + 1);
    this.buckets.forEach((entries, bucket) => {
      lexiconBuckets[bucket + 1] = lexiconBuckets[bucket] + entries.length;
    });
    return { lexiconBuckets, lexiconEntries: Uint32Array.from(this.buckets.flat()) };
  }

  private add(hash: number, field: number, value: number): void {
    const key = spread(hash);
    this.buckets[key >>> 16].push(((key << 16) | (field << 8) | value) >>> 0);
  }
}
