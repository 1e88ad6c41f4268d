import { NO_MATCH, PhraseMatcher } from '../entities/phrases.ts';
import { RARITY } from './buckets.ts';
import { ContextFeatures } from './context-features.ts';
import { Lattice } from './lattice.ts';
import { Mark, type NameList } from './marks.ts';
import { PACKED_SIZE, pack, unpack } from './packed-scores.ts';
import { Reading } from './reading.ts';
import { NO_ROW, RowTable } from './row-table.ts';
import { BEGIN, ENGLISH, HOST, INSIDE, NAME_STATES, reachableAfter, STATE_COUNT } from './states.ts';
import { SCORE_UNITS_PER_NAT, type WordsWeights } from './weights.ts';
import { SELF, WINDOW } from './states.ts';
import { MAX_FEATURES, type WordFeatures } from './word-features.ts';
import { ENGLISH_COST, HOST_COSTS, MARKS, MEMO_ROWS } from './facts.ts';

/** A state this far behind a token's best gets no node. Transitions rarely make up so much. */
const BEAM = 6 * SCORE_UNITS_PER_NAT;
/** Nor does a state with less than this share of the probability, given the tokens so far. */
const FORWARD_BEAM = 0.01;
/** The best is taken over states that can start a path, so one that continues a name may be ahead of it. */
const MAX_LEAD = 16 * SCORE_UNITS_PER_NAT;
const POTENTIAL = Float64Array.from({ length: BEAM + MAX_LEAD + 1 }, (_, at) =>
  Math.exp((at - BEAM) / SCORE_UNITS_PER_NAT),
);

/** What being on the user's own list adds, in nats, by the word's rarity: "aap" still needs its context. */
const OWN_WORD_BONUS = [3, 5, 9, 14, 20, 20, 20, 20];
const OWN_PHRASE_BONUS = 16;

const ROW_SIZE = WINDOW * PACKED_SIZE;

/** The CRF: gives the probability of each state for each token of a text. */
export class Tagger {
  readonly reading: Reading;
  readonly context: ContextFeatures;
  readonly lattice = new Lattice(FORWARD_BEAM);

  private readonly wordScores: RowTable;
  private readonly contextScores: Float64Array;

  private readonly ownNames?: PhraseMatcher;
  /** For each memo row, all that its token adds to the scores of the tokens in its window. Row 0 adds nothing. */
  private readonly contributions = new Float64Array(MEMO_ROWS * ROW_SIZE);
  private readonly found = new Int32Array(MAX_FEATURES);
  private readonly scores = new Int32Array(STATE_COUNT);

  constructor(weights: WordsWeights, ownNames?: NameList) {
    this.reading = new Reading(weights, (row, features) => this.remember(row, features), ownNames);
    this.context = new ContextFeatures(this.reading);
    this.wordScores = new RowTable(weights.arrays.wordScores, STATE_COUNT);
    this.contextScores = weights.arrays.contextScores;
    this.lattice.setTransitions(weights.arrays.transitions);
    this.ownNames = ownNames && new PhraseMatcher(ownNames, true);
  }

  tag(text: string, pretokenized: boolean, candidates: number): void {
    const { reading, lattice } = this;
    reading.read(text, pretokenized, candidates);
    this.context.survey();
    this.ownNames?.find(text, reading.tokens, reading.rows, reading.memo);
    lattice.clear();
    for (let token = 0, states = 0; token < reading.tokens.count; token++) {
      states = this.statesOpenTo(token, states);
      if ((states & (states - 1)) === 0) lattice.addNode(31 - Math.clz32(states), 1);
      else {
        this.score(token);
        if (this.ownNames) this.favourOwnName(token, this.ownNames.match);
        this.addNodes(states);
      }
      states = lattice.endToken();
    }
    lattice.finish();
  }

  /** `before` has the states of the token before. */
  private statesOpenTo(token: number, before: number): number {
    const open = this.reading.openStates(token) & reachableAfter(before);
    if (before & NAME_STATES || (this.ownNames && this.ownNames.match[token] !== NO_MATCH)) return open;
    const settled = this.context.settlingMark(token) & this.reading.fact(token, MARKS);
    return settled === 0 ? open : open & (1 << (settled === Mark.settledHost ? HOST : ENGLISH)) || open;
  }

  private remember(row: number, { counts, keys }: WordFeatures): void {
    const { contributions, scores } = this;
    for (let place = 0, at = row * ROW_SIZE; place < WINDOW; place++, at += PACKED_SIZE) {
      contributions[at] = contributions[at + 1] = contributions[at + 2] = 0;
      if (counts[place] === 0) continue;
      for (let state = 0; state < STATE_COUNT; state++) scores[state] = 0;
      this.addScoresOf(keys, place * MAX_FEATURES, counts[place]);
      for (let part = 0; part < PACKED_SIZE; part++) contributions[at + part] = pack(scores, 4 * part);
    }
  }

  private addScoresOf(keys: Int32Array, first: number, count: number): void {
    const { wordScores, found } = this;
    let rows = 0;
    for (let key = first; key < first + count; key++) {
      found[rows] = wordScores.find(keys[key]);
      if (found[rows] !== NO_ROW) rows++;
    }
    if (rows > 0) wordScores.addRows(found, rows, this.scores);
  }

  /** Where the scores lie that the token `offset` places back gives to `token`. */
  private contributionOf(token: number, offset: number): number {
    const source = token - offset;
    const { rows, tokens } = this.reading;
    return source < 0 || source >= tokens.count ? 0 : rows[source] * ROW_SIZE + (SELF + offset) * PACKED_SIZE;
  }

  private score(token: number): void {
    const { contributions, contextScores, scores, context } = this;
    let first = 0;
    let second = 0;
    let third = 0;
    for (let offset = -SELF; offset <= SELF; offset++) {
      const at = this.contributionOf(token, offset);
      first += contributions[at];
      second += contributions[at + 1];
      third += contributions[at + 2];
    }
    context.describe(token);
    for (let feature = 0; feature < context.rowCount; feature++) {
      const at = context.rows[feature] * PACKED_SIZE;
      first += contextScores[at];
      second += contextScores[at + 1];
      third += contextScores[at + 2];
    }
    unpack(first, scores, 0);
    unpack(second, scores, 4);
    unpack(third, scores, 8);
    if (context.keyCount > 0) this.addScoresOf(context.keys, 0, context.keyCount);
  }

  private favourOwnName(token: number, match: Uint8Array): void {
    if (match[token] === NO_MATCH) return;
    const { reading } = this;
    const state = BEGIN + match[token] - 1;
    const inPhrase = state >= INSIDE || (token + 1 < reading.tokens.count && BEGIN + match[token + 1] - 1 >= INSIDE);
    const cost = Math.min(
      reading.fact(token, ENGLISH_COST),
      reading.fact(token, HOST_COSTS + reading.hosts.host[token]),
    );
    this.scores[state] += (inPhrase ? OWN_PHRASE_BONUS : OWN_WORD_BONUS[RARITY.of(cost)]) * SCORE_UNITS_PER_NAT;
  }

  /** Adds a node for each open state that is within the beam. */
  private addNodes(open: number): void {
    const { scores, lattice } = this;
    // Arithmetic in place of branches, which the processor could not foresee.
    let best = -1 << 20;
    for (let state = 0; state < INSIDE; state++) {
      const lead = scores[state] - best;
      best += lead & ~(lead >> 31) & -((open >> state) & 1);
    }
    let behind = 0;
    for (let state = 0; state < STATE_COUNT; state++) behind |= ((scores[state] - best + BEAM) >>> 31) << state;
    for (let left = open & ~behind; left !== 0; left &= left - 1) {
      const state = 31 - Math.clz32(left & -left);
      lattice.addNode(state, POTENTIAL[BEAM + Math.min(scores[state] - best, MAX_LEAD)]);
    }
  }
}
