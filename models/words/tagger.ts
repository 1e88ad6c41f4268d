import { type NameList, NO_MATCH, PhraseMatcher } from '../entities/phrases.ts';
import { RARITY } from './buckets.ts';
import { CONTEXT_FEATURES, ContextFeatures } from './context-features.ts';
import { Lattice, transitionFactors } from './lattice.ts';
import { Reading } from './reading.ts';
import { NO_ROW, RowTable } from './row-table.ts';
import { BEGIN, INSIDE, STATE_COUNT } from './states.ts';
import { SCORE_UNITS_PER_NAT, type WordsWeights } from './weights.ts';
import { SELF, WINDOW, type WordFeatures } from './word-features.ts';
import { ENGLISH_COST, HOST_COSTS, MEMO_ROWS } from './word-memo.ts';

/** A state this far behind a token's best gets no node. Transitions rarely make up so much. */
const BEAM = Number(process.env.BEAM ?? 7) * SCORE_UNITS_PER_NAT;
/** The best is taken over states that can start a path, so one that continues a name may be ahead of it. */
const MAX_LEAD = 16 * SCORE_UNITS_PER_NAT;
const POTENTIAL = Float64Array.from({ length: BEAM + MAX_LEAD + 1 }, (_, at) =>
  Math.exp((at - BEAM) / SCORE_UNITS_PER_NAT),
);

/** What being on the user's own list adds, in nats, by the word's rarity: "aap" still needs its context. */
const OWN_WORD_BONUS = [3, 5, 9, 14, 20, 20, 20, 20];
const OWN_PHRASE_BONUS = 16;

const ROW_SIZE = WINDOW * STATE_COUNT;

/** The CRF: gives the probability of each state for each token of a text. */
export class Tagger {
  readonly reading: Reading;
  readonly context: ContextFeatures;
  readonly lattice = new Lattice();

  private readonly wordScores: RowTable;
  private readonly contextScores: Int16Array;
  private readonly transitions: Float64Array;
  private readonly ownNames?: PhraseMatcher;
  /** For each memo row, all that its token adds to the scores of the tokens in its window. Row 0 adds nothing. */
  private readonly contributions = new Int16Array(MEMO_ROWS * ROW_SIZE);
  private readonly scores = new Int32Array(STATE_COUNT);

  constructor(weights: WordsWeights, ownNames?: NameList) {
    this.reading = new Reading(weights, (row, features) => this.remember(row, features));
    this.context = new ContextFeatures(this.reading);
    this.wordScores = new RowTable(weights.arrays.wordScores, STATE_COUNT);
    this.contextScores = weights.arrays.contextScores;
    this.transitions = transitionFactors(weights.arrays.transitions);
    this.ownNames = ownNames && new PhraseMatcher(ownNames, true);
  }

  tag(text: string, pretokenized: boolean, candidates: number): void {
    const { reading, lattice } = this;
    reading.read(text, pretokenized, candidates);
    this.context.survey();
    this.ownNames?.find(text, reading.tokens, reading.rows, reading.memo);
    lattice.clear();
    for (let token = 0; token < reading.tokens.count; token++) {
      const open = reading.openStates(token);
      if ((open & (open - 1)) === 0) lattice.addNode(31 - Math.clz32(open), 1);
      else {
        this.score(token);
        if (this.ownNames) this.favourOwnName(token, this.ownNames.match);
        this.addNodes(open);
      }
      lattice.endToken();
    }
    lattice.solve(this.transitions);
  }

  private remember(row: number, { count, keys, targets }: WordFeatures): void {
    const { contributions, wordScores } = this;
    const { scores } = wordScores;
    contributions.fill(0, row * ROW_SIZE, (row + 1) * ROW_SIZE);
    for (let feature = 0; feature < count; feature++) {
      const from = wordScores.find(keys[feature]);
      if (from === NO_ROW) continue;
      const to = row * ROW_SIZE + targets[feature] * STATE_COUNT;
      for (let state = 0; state < STATE_COUNT; state++) contributions[to + state] += scores[from + state];
    }
  }

  /** Where the scores lie that the token `offset` places back gives to `token`. */
  private contributionOf(token: number, offset: number): number {
    const source = token - offset;
    const { rows, tokens } = this.reading;
    return source < 0 || source >= tokens.count ? 0 : rows[source] * ROW_SIZE + (SELF + offset) * STATE_COUNT;
  }

  private score(token: number): void {
    const { contributions, contextScores, scores, context } = this;
    const a = this.contributionOf(token, -2);
    const b = this.contributionOf(token, -1);
    const c = this.contributionOf(token, 0);
    const d = this.contributionOf(token, 1);
    const e = this.contributionOf(token, 2);
    for (let state = 0; state < STATE_COUNT; state++) {
      scores[state] =
        contributions[a + state] +
        contributions[b + state] +
        contributions[c + state] +
        contributions[d + state] +
        contributions[e + state];
    }
    context.describe(token);
    for (let feature = 0; feature < CONTEXT_FEATURES; feature++) {
      const row = context.rows[feature] * STATE_COUNT;
      for (let state = 0; state < STATE_COUNT; state++) scores[state] += contextScores[row + state];
    }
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

  private addNodes(open: number): void {
    const { scores, lattice } = this;
    let best = -1 << 20;
    for (let state = 0; state < INSIDE; state++) if (open & (1 << state) && scores[state] > best) best = scores[state];
    for (let state = 0; state < STATE_COUNT; state++) {
      const lead = scores[state] - best;
      if (lead >= -BEAM && open & (1 << state)) lattice.addNode(state, POTENTIAL[BEAM + Math.min(lead, MAX_LEAD)]);
    }
  }
}
