import { LATIN } from '../text/scripts.ts';
import { isWord, NUMBER, PUNCTUATION } from '../text/token-kinds.ts';
import type { Tokens } from '../text/tokens.ts';
import { FOREIGN_HOST } from './columns.ts';
import {
  CHECK,
  ENDING_HOSTS,
  ENDING_LENGTH,
  ENGLISH_COST,
  HASH,
  HOST_COSTS,
  IS_INFLECTED_NAME,
  KEY,
  MARKS,
  MEMO_ROWS,
  OPEN_STATES,
  ROOT_HASH,
  SCRIPT_HOSTS,
  SPLIT_COST,
  SPLIT_KIND,
} from './facts.ts';
import { writeDoubts } from './hosts.ts';
import { ALL_STATES, HOST, INSIDE_STATES, MIXED, NAME_STATES, OTHER } from './states.ts';
import { WordFeatures } from './word-features.ts';
import type { WordModel } from './word-model.ts';
import { WHOLE } from './inflection.ts';

const SLOTS = 2 * MEMO_ROWS;
const SLOT_SHIFT = Math.clz32(SLOTS - 1);
const JOINS_NAMES = ".&-'’";
const MAX_NUMBER_LENGTH = 5;

export type OnNewRow = (row: number, features: WordFeatures) => void;

/** Remembers what the word model says of each token met. When it fills up it starts afresh, between two texts. */
export class WordMemo {
  readonly width: number;
  /** Row r starts at `r * width`. */
  readonly facts: Int32Array;

  /** Whether any word of the last text is in a script other than Latin. */
  hasOtherScripts = false;

  private readonly model: WordModel;
  private readonly onNewRow: OnNewRow;
  private readonly features = new WordFeatures();
  /** Row numbers by key; row 0 is never used. */
  private readonly slots = new Int32Array(SLOTS);
  private used = 1;

  constructor(model: WordModel, onNewRow: OnNewRow) {
    this.model = model;
    this.onNewRow = onNewRow;
    this.width = HOST_COSTS + 2 * model.meta.hosts.length;
    this.facts = new Int32Array(MEMO_ROWS * this.width);
  }

  /** Finds or makes the row of each token. */
  findRows(text: string, tokens: Tokens, rows: Int32Array): void {
    const { slots, facts, width } = this;
    if (this.used + tokens.count > MEMO_ROWS) {
      slots.fill(0);
      this.used = 1;
    }
    const { count, kind: kinds, hash, check: checks, coreStart, coreEnd } = tokens;
    let scripts = 0;
    for (let token = 0; token < count; token++) {
      const kind = kinds[token];
      const word = isWord(kind);
      const key = word ? hash[token] : symbolOf(text, coreStart[token], coreEnd[token], kind);
      const check = word ? checks[token] : ~kind;
      let slot = Math.imul(key ^ check, 0x9e3779b1) >>> SLOT_SHIFT;
      let row = slots[slot];
      while (row !== 0 && (facts[row * width + KEY] !== key || facts[row * width + CHECK] !== check)) {
        slot = (slot + 1) & (SLOTS - 1);
        row = slots[slot];
      }
      if (row === 0) {
        row = slots[slot] = this.used++;
        facts[row * width + KEY] = key;
        facts[row * width + CHECK] = check;
        if (word) this.describeWord(row, this.model.read(text, coreStart[token], coreEnd[token]));
        else this.describeNonWord(row, kind, key);
        this.onNewRow(row, this.features);
      }
      rows[token] = row;
      scripts |= facts[row * width + SCRIPT_HOSTS];
    }
    this.hasOtherScripts = scripts !== 0;
  }

  private describeWord(row: number, model: WordModel): void {
    const { facts } = this;
    const { costs, inflection, spelling } = model;
    const at = row * this.width;
    facts[at + HASH] = spelling.hash;
    facts[at + MARKS] = model.marks;
    facts[at + OPEN_STATES] = statesOpenTo(model);
    facts[at + SCRIPT_HOSTS] = model.scriptHosts;
    facts[at + SPLIT_KIND] = inflection.kind;
    facts[at + SPLIT_COST] = inflection.cost;
    facts[at + ENDING_LENGTH] = inflection.endingLength;
    facts[at + ENDING_HOSTS] = inflection.hosts;
    facts[at + ROOT_HASH] = inflection.rootHash;
    facts[at + IS_INFLECTED_NAME] = Number(model.isInflectedName);
    for (let column = 0; column < model.columns; column++) facts[at + ENGLISH_COST + column] = costs[column];
    const hostCount = model.meta.hosts.length;
    writeDoubts(model, hostCount, facts, at + HOST_COSTS + hostCount);
    this.features.ofWord(model);
  }

  private describeNonWord(row: number, kind: number, symbol: number): void {
    const at = row * this.width;
    // "Chandrayaan 3", "Johnson & Johnson".
    const mayJoin = kind === NUMBER || (kind === PUNCTUATION && JOINS_NAMES.includes(String.fromCharCode(symbol)));
    this.facts.fill(0, at + HASH, at + this.width);
    this.facts[at + OPEN_STATES] = (1 << OTHER) | (mayJoin ? INSIDE_STATES : 0);
    this.features.ofNonWord(kind, symbol);
  }
}

function symbolOf(text: string, start: number, end: number, kind: number): number {
  if (kind === NUMBER) return Math.min(end - start, MAX_NUMBER_LENGTH);
  if (kind !== PUNCTUATION) return 0;
  const code = text.charCodeAt(start);
  const isCommon = code < 0x80 || code === 0x964 || (code >= 0x2010 && code <= 0x2026);
  return (isCommon ? code : 0) + (end - start > 1 ? 0x4000 : 0);
}

function statesOpenTo({ spelling, scriptHosts, inflection }: WordModel): number {
  if (spelling.length === 0) return 1 << OTHER;
  if (spelling.script === LATIN) return inflection.kind === WHOLE ? ALL_STATES & ~(1 << MIXED) : ALL_STATES;
  if (scriptHosts === 1 << FOREIGN_HOST) return 1 << HOST;
  const hasRomanRoot = inflection.kind !== WHOLE && spelling.romanLength > 1;
  return NAME_STATES | (1 << (hasRomanRoot ? MIXED : HOST));
}
