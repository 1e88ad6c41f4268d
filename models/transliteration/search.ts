import type { IndianLanguage } from '../languages.ts';
import {
  type Chunks,
  GRAPHONE_EDGE,
  type GraphoneTables,
  graphoneTables,
  lookaheadCosts,
  ROMAN_LETTERS,
  romanLetterAt,
} from './graphones.ts';
import { mix } from './hashing.ts';
import type { Lexicon } from './lexicon.ts';
import { ARC, CHILDREN, GROUP_BITS, type NgramModel, RECORD, SHORTER, STEPS_PER_NAT } from './ngram-model.ts';
import { unitsOf, WORD_START } from './script.ts';

export const MAX_WORD_LENGTH = 48;

export const BEAM = 16;
/** How far behind the leader a hypothesis may fall, on the way and at the end. */
const WIDTH = 8 * STEPS_PER_NAT;
const FINAL_WIDTH = 6 * STEPS_PER_NAT;
/** A hypothesis pays this once, on ceasing to be the start of a known word, and the next for each letter after that. */
const LEAVING_COST = 3 * STEPS_PER_NAT;
const OUTSIDE_COST = 6;

export interface Candidate {
  readonly native: string;
  /** The joint model's cost of the pair of spellings, in nats. */
  readonly cost: number;
  /** The graphone of each Roman letter. */
  readonly path: readonly number[];
}

// The fields of a hypothesis: its cost by the joint model; that with the lexicon's costs; the hypothesis that it
// extends; the state and n-gram that it took; its node in the lexicon; the kind of its last letter; its output's hash.
const [JOINT, GUIDED, PREVIOUS, STATE, NGRAM, PREFIX, KIND, OUTPUT, FIELDS] = [0, 1, 2, 3, 4, 5, 6, 7, 8];

/** Finds likely native spellings of a word of a to z, by beam search through the joint model. */
export class Search {
  private readonly units: Uint16Array;
  private readonly joint: NgramModel;
  private readonly lexicon: Lexicon;
  private readonly graphones: GraphoneTables;
  private readonly lookahead: Uint8Array;
  /** A row of `BEAM` hypotheses for each Roman letter. A hypothesis is known by where its fields start. */
  private readonly fields = new Int32Array((MAX_WORD_LENGTH + 1) * BEAM * FIELDS);
  /** The hypotheses of the row being filled, best first, and the costs that rank them. */
  private readonly ranked = new Int32Array(BEAM);
  private readonly rankCosts = new Int32Array(BEAM);
  private readonly alive = new Int32Array(BEAM);
  /** The hypothesis for which each of the letter's graphones was last priced. */
  private readonly pricedFor = new Int32Array(1 << GROUP_BITS);
  private row = 0;
  private size = 0;
  private limit = 0;
  /** The leader's lookahead cost. Others seldom do better, so it serves as a bound before theirs is known. */
  private slack = 0;

  constructor(language: IndianLanguage, chunks: Chunks, joint: NgramModel, lexicon: Lexicon) {
    this.units = unitsOf(language);
    this.joint = joint;
    this.lexicon = lexicon;
    this.graphones = graphoneTables(chunks, language);
    this.lookahead = lookaheadCosts(joint);
    this.fields[KIND] = WORD_START;
  }

  candidates(word: string): Candidate[] {
    const { alive, ranked, rankCosts } = this;
    this.pricedFor.fill(-1);
    alive[0] = 0;
    let count = 1;
    for (let at = 0; at < word.length; at++) {
      this.row = (at + 1) * BEAM * FIELDS;
      this.size = 0;
      this.limit = 2 ** 29;
      this.slack = 0;
      for (let rank = 0; rank < count; rank++)
        this.extend(alive[rank], romanLetterAt(word, at), romanLetterAt(word, at + 1));
      for (count = 0; count < this.size && rankCosts[count] <= this.limit; count++) alive[count] = ranked[count];
    }
    return this.finish(count);
  }

  private stateOf(hypothesis: number): number {
    const { fields, joint } = this;
    return hypothesis === 0 ? joint.start : joint.enter(fields[hypothesis + STATE], fields[hypothesis + NGRAM]);
  }

  /** Offers the row each graphone of `letter` after the hypothesis `from`, longest contexts first. */
  private extend(from: number, letter: number, next: number): void {
    const { fields, joint, pricedFor, lookahead } = this;
    const { records } = joint;
    const base = fields[from + GUIDED] + (fields[from + PREFIX] < 0 ? OUTSIDE_COST : 0);
    if (base + this.slack >= this.limit) return;
    let backoff = 0;
    for (let state = this.stateOf(from); ; state = records[state + SHORTER]) {
      const end = joint.firstChild(state + RECORD);
      for (let node = joint.firstOfGroup(state, letter); node < end; node += RECORD) {
        const graphone = records[node + ARC] >> 8;
        const step = backoff + (records[node + ARC] & 0xff);
        if (graphone >> GROUP_BITS !== letter || base + step + this.slack >= this.limit) break;
        if (pricedFor[graphone & 0xff] === from) continue;
        pricedFor[graphone & 0xff] = from;
        const ahead = lookahead[next * GRAPHONE_EDGE + graphone];
        if (base + step + ahead >= this.limit) continue;
        const taken = this.offer(from, graphone, base + step, ahead, next === ROMAN_LETTERS);
        if (taken < 0) continue;
        fields[taken + JOINT] = fields[from + JOINT] + step;
        fields[taken + STATE] = state;
        fields[taken + NGRAM] = node;
      }
      backoff += records[state + CHILDREN] & 0xff;
      if (state === 0 || base + backoff + this.slack >= this.limit) return;
    }
  }

  /** Adds a graphone's letters to a hypothesis. Gives the new hypothesis, or -1 if it is ill-formed or too dear. */
  private offer(from: number, graphone: number, cost: number, ahead: number, last: boolean): number {
    const { fields, lexicon, graphones } = this;
    if ((graphones.allowedAfter[graphone] & fields[from + KIND]) === 0) return -1;
    let prefix = fields[from + PREFIX];
    let output = fields[from + OUTPUT];
    for (let letters = graphones.letters[graphone]; letters > 0; letters >>= 8) {
      if (prefix >= 0) prefix = lexicon.child(prefix, (letters & 0xff) - 1);
      output = mix(output + 1, letters & 0xff);
    }
    if (fields[from + PREFIX] >= 0 && (prefix < 0 || (last && lexicon.levels[prefix] === 0))) cost += LEAVING_COST;
    const taken = cost + ahead < this.limit ? this.admit(cost + ahead, output) : -1;
    if (taken < 0) return -1;
    if (taken === this.ranked[0]) this.slack = ahead;
    fields[taken + GUIDED] = cost;
    fields[taken + PREVIOUS] = from;
    fields[taken + PREFIX] = prefix;
    fields[taken + KIND] = graphones.lastKind[graphone] || fields[from + KIND];
    fields[taken + OUTPUT] = output;
    return taken;
  }

  /** Finds a place in the row: that of a dearer hypothesis with the same output, else a free one, else the worst's. */
  private admit(cost: number, output: number): number {
    const { fields, ranked, rankCosts } = this;
    let rank = 0;
    while (rank < this.size && fields[ranked[rank] + OUTPUT] !== output) rank++;
    if (rank === BEAM) rank--;
    else if (rank === this.size) ranked[rank] = this.row + FIELDS * this.size++;
    else if (rankCosts[rank] <= cost) return -1;
    const taken = ranked[rank];
    for (; rank > 0 && rankCosts[rank - 1] > cost; rank--) {
      ranked[rank] = ranked[rank - 1];
      rankCosts[rank] = rankCosts[rank - 1];
    }
    ranked[rank] = taken;
    rankCosts[rank] = cost;
    this.limit = rankCosts[0] + WIDTH;
    if (this.size === BEAM) this.limit = Math.min(this.limit, rankCosts[BEAM - 1]);
    return taken;
  }

  private finish(count: number): Candidate[] {
    const { alive, fields, rankCosts } = this;
    let best = Infinity;
    for (let rank = 0; rank < count; rank++) {
      const ending = this.joint.cost(this.stateOf(alive[rank]), GRAPHONE_EDGE);
      fields[alive[rank] + JOINT] += ending;
      rankCosts[rank] = fields[alive[rank] + GUIDED] + ending;
      best = Math.min(best, rankCosts[rank]);
    }
    const candidates: Candidate[] = [];
    for (let rank = 0; rank < count; rank++) {
      const wroteNothing = fields[alive[rank] + KIND] === WORD_START;
      if (rankCosts[rank] <= best + FINAL_WIDTH && !wroteNothing) candidates.push(this.read(alive[rank]));
    }
    return candidates;
  }

  private read(last: number): Candidate {
    const { fields } = this;
    const path: number[] = [];
    for (let step = last; step !== 0; step = fields[step + PREVIOUS])
      path.push(this.joint.records[fields[step + NGRAM] + ARC] >> 8);
    path.reverse();
    const units: number[] = [];
    for (let at = 0; at < path.length; at++) {
      for (let letters = this.graphones.letters[path[at]]; letters > 0; letters >>= 8) {
        units.push(this.units[(letters & 0xff) - 1]);
      }
    }
    return { native: String.fromCharCode(...units), cost: fields[last + JOINT] / STEPS_PER_NAT, path };
  }
}
