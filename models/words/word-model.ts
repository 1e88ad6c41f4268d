import { LATIN, SCRIPT_COUNT, scriptName } from '../text/scripts.ts';
import { COST_UNITS_PER_NAT, ENGLISH_COLUMN, FIRST_HOST_COLUMN, FOREIGN_HOST, NAME_COLUMN } from './columns.ts';
import { Inflection, NAME_ROOT, NAME_ROOT_ENGLISH_ENDING } from './inflection.ts';
import { Mark, NAME_MARKS, type NameList, nameClassOf } from './marks.ts';
import { addLetterCosts } from './letter-model.ts';
import { Lexicon } from './lexicon.ts';
import { RowTable, sumsFor } from './row-table.ts';
import { Spelling } from './spelling.ts';
import type { WordModels, WordsMeta } from './weights.ts';

/** What a word pays for not being in the lexicon, on top of its letters. */
export const UNLISTED_COST = 1.5 * COST_UNITS_PER_NAT;
/** Keyboard mashing is foreign too: letters drawn evenly, at a price. */
const RANDOM_WORD_COST = 5 * COST_UNITS_PER_NAT;
const RANDOM_LETTER_COST = 3.25 * COST_UNITS_PER_NAT;
/** A word takes its root's marks unless it is this much likelier whole. */
const ROOT_MARGIN = COST_UNITS_PER_NAT;
/** A long root is seldom there by chance. */
const LONG_ROOT = 5;
const LONG_ROOT_MARGIN = 4 * COST_UNITS_PER_NAT;
/** Beyond any real cost. */
const IMPOSSIBLE = 4000;

/** Tells all that is known of one word, out of context. `read` overwrites the fields. */
export class WordModel {
  readonly meta: WordsMeta;
  readonly lexicon: Lexicon;
  readonly spelling = new Spelling();
  readonly inflection: Inflection;
  readonly columns: number;
  /** By column. */
  readonly costs: Int32Array;
  marks = 0;
  /** Whether the word, should it be a name, is a listed one with an ending. */
  isInflectedName = false;
  /** Unless the word is in Roman letters, the hosts that are written in its script, a bit each. */
  scriptHosts = 0;

  private readonly grams: RowTable;
  private readonly hostsByScript: Int32Array;

  constructor({ meta, arrays }: WordModels, ownNames?: NameList) {
    this.meta = meta;
    this.lexicon = new Lexicon(arrays);
    this.inflection = new Inflection(this.lexicon, meta, ownNames);
    this.columns = FIRST_HOST_COLUMN + meta.hosts.length;
    this.costs = sumsFor(this.columns);
    this.grams = new RowTable(arrays.grams, this.columns);
    this.hostsByScript = Int32Array.from({ length: SCRIPT_COUNT }, (_, script) => {
      if (script === LATIN) return 0;
      const writesIt = meta.hosts.map(({ scripts }) => scripts.includes(scriptName(script)));
      return writesIt.reduce((bits, writes, host) => (writes ? bits | (1 << host) : bits), 0) || 1 << FOREIGN_HOST;
    });
  }

  read(text: string, start = 0, end = text.length): this {
    const { costs } = this;
    const spelling = this.spelling.read(text, start, end);
    for (let column = 0; column < costs.length; column++) costs[column] = UNLISTED_COST;
    addLetterCosts(this.grams, spelling, costs);
    this.marks = this.lexicon.read(spelling.hash, costs);
    const foreign = FIRST_HOST_COLUMN + FOREIGN_HOST;
    costs[foreign] = Math.min(costs[foreign], RANDOM_WORD_COST + RANDOM_LETTER_COST * spelling.length);
    this.scriptHosts = this.hostsByScript[spelling.script];
    if (spelling.script !== LATIN) this.ruleOutOtherScripts();
    this.inflection.analyse(spelling);
    this.inheritFromRoot();
    return this;
  }

  /** "Kolkatay" is in no list, but "Kolkata" is. */
  private inheritFromRoot(): void {
    const { costs, inflection } = this;
    const hasNameRoot = inflection.kind === NAME_ROOT || inflection.kind === NAME_ROOT_ENGLISH_ENDING;
    this.isInflectedName = hasNameRoot && nameClassOf(this.marks) === 0 && !(this.marks & Mark.demonym);
    if (!this.isInflectedName) return;
    const margin = this.spelling.length - inflection.endingLength >= LONG_ROOT ? LONG_ROOT_MARGIN : ROOT_MARGIN;
    for (let column = 0; column < this.columns; column++) if (costs[column] + margin < inflection.cost) return;
    this.marks |= inflection.rootMarks & NAME_MARKS;
  }

  private ruleOutOtherScripts(): void {
    const { costs, scriptHosts } = this;
    costs[ENGLISH_COLUMN] = IMPOSSIBLE;
    if (scriptHosts === 1 << FOREIGN_HOST) costs[NAME_COLUMN] = IMPOSSIBLE;
    for (let column = FIRST_HOST_COLUMN; column < this.columns; column++) {
      if ((scriptHosts & (1 << (column - FIRST_HOST_COLUMN))) === 0) costs[column] = IMPOSSIBLE;
    }
  }
}
