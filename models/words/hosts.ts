import { MAX_TEXT_LENGTH } from '../text/limits.ts';
import { isWord } from '../text/token-kinds.ts';
import type { Tokens } from '../text/tokens.ts';
import { COST_UNITS_PER_NAT, ENGLISH_COLUMN, FIRST_HOST_COLUMN, FOREIGN_HOST, NAME_COLUMN } from './columns.ts';
import { HOST_COSTS } from './facts.ts';
import type { HostLanguage } from './weights.ts';
import type { WordModel } from './word-model.ts';

/** A word that is likelier English, or this much likelier a name, says nothing of the host. */
const NAME_MARGIN = 4 * COST_UNITS_PER_NAT;
/** One odd word can count only so much against a host. */
const MAX_DOUBT = 12 * COST_UNITS_PER_NAT;
const WRONG_SCRIPT = 60 * COST_UNITS_PER_NAT;
// What a change of host costs.
const CHANGE_IN_CLAUSE = 16 * COST_UNITS_PER_NAT;
const CHANGE_BETWEEN_CLAUSES = 11 * COST_UNITS_PER_NAT;
/** The word models are surer than they should be, so their odds are flattened. */
const SHARPNESS = 0.7;
const ODDS = Float64Array.from({ length: 12 * COST_UNITS_PER_NAT }, (_, cost) =>
  Math.exp((-SHARPNESS * cost) / COST_UNITS_PER_NAT),
);
const RULED_OUT = 1 << 28;

/** Writes how much worse each host explains the word that `model` has just read than the best host does. */
export function writeDoubts(
  { costs, inflection, scriptHosts }: WordModel,
  hostCount: number,
  doubts: Int32Array,
  at: number,
): void {
  const neutral = Math.min(costs[ENGLISH_COLUMN], costs[NAME_COLUMN] + NAME_MARGIN);
  let best = neutral;
  for (let host = 0; host < hostCount; host++) {
    let cost = Math.min(costs[FIRST_HOST_COLUMN + host], neutral);
    if (inflection.hosts & (1 << host)) cost = Math.min(cost, inflection.cost);
    doubts[at + host] = cost;
    best = Math.min(best, cost);
  }
  // A word in a script that no host has is foreign whatever is around it, and says nothing of its neighbours.
  const limit = scriptHosts === 1 << FOREIGN_HOST ? 0 : MAX_DOUBT;
  for (let host = 0; host < hostCount; host++) {
    const wrongScript = limit > 0 && scriptHosts !== 0 && (scriptHosts & (1 << host)) === 0;
    doubts[at + host] = wrongScript ? WRONG_SCRIPT : Math.min(doubts[at + host] - best, limit);
  }
}

/** The memo's rows for one text. */
export interface RememberedText {
  readonly tokens: Tokens;
  readonly rows: Int32Array;
  readonly facts: Int32Array;
  readonly width: number;
}

/** Finds the host language around each word: the one that explains the words best, changing only at a cost. */
export class HostFinder {
  readonly host = new Uint8Array(MAX_TEXT_LENGTH);
  readonly confidence = new Float32Array(MAX_TEXT_LENGTH);

  private readonly text: RememberedText;
  private readonly priorCosts: Int32Array;
  private readonly totals: Int32Array;
  /** For each token: the hosts that are best reached by a change just before it, and the host to change from. */
  private readonly changed = new Int32Array(MAX_TEXT_LENGTH);
  private readonly leader = new Uint8Array(MAX_TEXT_LENGTH);
  private candidates = 0;

  constructor(hosts: readonly HostLanguage[], text: RememberedText) {
    this.text = text;
    this.priorCosts = Int32Array.from(hosts, ({ prior }) => (-Math.log(prior) * COST_UNITS_PER_NAT) / SHARPNESS);
    this.totals = new Int32Array(hosts.length);
  }

  /** `candidates` has a bit for each host that may be chosen, and at least one. */
  solve(candidates: number): void {
    this.candidates = candidates;
    // No change can pay for itself where one host leaves less doubt than that, which is so of most messages.
    if (this.settle(0, this.text.tokens.count) > CHANGE_BETWEEN_CLAUSES) this.findChanges();
  }

  /** Gives a word the cheapest of `allowed` hosts, unless it has one of them; with none allowed, it is foreign. */
  restrict(token: number, allowed: number): void {
    if (allowed & (1 << this.host[token])) return;
    const { facts, rows, width } = this.text;
    const costs = rows[token] * width + HOST_COSTS;
    let best = FOREIGN_HOST;
    for (let host = 1; host < this.totals.length; host++) {
      if (allowed & (1 << host) && (best === FOREIGN_HOST || facts[costs + host] < facts[costs + best])) best = host;
    }
    this.host[token] = best;
    this.confidence[token] = 1;
  }

  private resetTotals(): void {
    const { totals, priorCosts, candidates } = this;
    for (let host = 0; host < totals.length; host++)
      totals[host] = candidates & (1 << host) ? priorCosts[host] : RULED_OUT;
  }

  /** Gives the tokens from `first` up to `end` their one best host, and returns the doubt that remains. */
  private settle(first: number, end: number): number {
    const { totals } = this;
    const { facts, rows, width } = this.text;
    const count = totals.length;
    this.resetTotals();
    for (let token = first; token < end; token++) {
      const doubts = (rows[token] + 1) * width - count;
      for (let host = 0; host < count; host++) totals[host] += facts[doubts + host];
    }
    const best = this.cheapest();
    let odds = 0;
    for (let host = 0; host < count; host++) {
      if (totals[host] - totals[best] < ODDS.length) odds += ODDS[totals[host] - totals[best]];
    }
    for (let token = first; token < end; token++) {
      this.host[token] = best;
      this.confidence[token] = 1 / odds;
    }
    return totals[best] - this.priorCosts[best];
  }

  /** Viterbi's search for where the host changes. */
  private findChanges(): void {
    const { totals, changed, leader, candidates } = this;
    const { tokens, facts, rows, width } = this.text;
    const count = totals.length;
    this.resetTotals();
    for (let token = 0; token < tokens.count; token++) {
      const doubts = (rows[token] + 1) * width - count;
      leader[token] = this.cheapest();
      const afterChange =
        totals[leader[token]] + (followsBreak(tokens, token) ? CHANGE_BETWEEN_CLAUSES : CHANGE_IN_CLAUSE);
      changed[token] = 0;
      for (let host = 0; host < count; host++) {
        if (afterChange < totals[host] && candidates & (1 << host)) {
          totals[host] = afterChange;
          changed[token] |= 1 << host;
        }
        totals[host] += facts[doubts + host];
      }
    }
    let host = this.cheapest();
    let end = tokens.count;
    for (let token = end - 1; token > 0; token--) {
      if ((changed[token] & (1 << host)) === 0) continue;
      this.settle(token, end);
      end = token;
      host = leader[token];
    }
    if (end < tokens.count) this.settle(0, end);
  }

  private cheapest(): number {
    const { totals } = this;
    let best = 0;
    for (let host = 1; host < totals.length; host++) if (totals[host] < totals[best]) best = host;
    return best;
  }
}

function followsBreak({ kind, coreEnd, end }: Tokens, token: number): boolean {
  return token > 0 && (!isWord(kind[token - 1]) || coreEnd[token - 1] < end[token - 1]);
}
