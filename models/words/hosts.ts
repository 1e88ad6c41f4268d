import { MAX_TEXT_LENGTH } from '../text/limits.ts';
import { LATIN } from '../text/scripts.ts';
import { isWord, type Tokens } from '../text/tokens.ts';
import { COST_UNITS_PER_NAT, ENGLISH_COLUMN, FIRST_HOST_COLUMN, FOREIGN_HOST, NAME_COLUMN } from './columns.ts';
import type { HostLanguage } from './weights.ts';
import type { WordModel } from './word-model.ts';

const E = (name: string, value: number): number => Number(process.env[name] ?? value);
// A message is a mixture of its host language, English and names; these are the last two's shares, as costs.
const ENGLISH_SHARE_COST = E('ENS', 0.5) * COST_UNITS_PER_NAT;
const ENGLISH_IN_FOREIGN_COST = E('ENF', 0.5) * COST_UNITS_PER_NAT;
const NAME_SHARE_COST = E('NAS', 2) * COST_UNITS_PER_NAT;
/** The word models are surer than they should be, so their odds are flattened, and one word can say only so much. */
const SHARPNESS = E('SHARP', 0.7);
const MAX_EVIDENCE = E('MAXEV', 10) * COST_UNITS_PER_NAT;
const LIKELIHOOD = Float32Array.from({ length: MAX_EVIDENCE + 1 }, (_, cost) =>
  Math.exp((-SHARPNESS * cost) / COST_UNITS_PER_NAT),
);
const WRONG_SCRIPT = 1e-6;
// The chance that the host is drawn afresh before a word.
const SWITCH_IN_CLAUSE = E('SW1', 1e-4);
const SWITCH_BETWEEN_CLAUSES = E('SW2', 3e-3);

/** Writes how well each host language explains the word that `model` has just read, relative to the best. */
export function writeHostLikelihoods(model: WordModel, likelihoods: Float32Array, at: number): void {
  const { costs, inflection, scriptHosts } = model;
  const hostCount = costs.length - FIRST_HOST_COLUMN;
  const asName = costs[NAME_COLUMN] + NAME_SHARE_COST;
  let best = Number.POSITIVE_INFINITY;
  for (let host = 0; host < hostCount; host++) {
    const asEnglish = costs[ENGLISH_COLUMN] + (host === FOREIGN_HOST ? ENGLISH_IN_FOREIGN_COST : ENGLISH_SHARE_COST);
    let cost = Math.min(costs[FIRST_HOST_COLUMN + host], asEnglish, asName);
    if (inflection.hosts & (1 << host)) cost = Math.min(cost, inflection.cost);
    likelihoods[at + host] = cost;
    best = Math.min(best, cost);
  }
  for (let host = 0; host < hostCount; host++) {
    const wrongScript = model.spelling.script !== LATIN && (scriptHosts & (1 << host)) === 0;
    likelihoods[at + host] = wrongScript
      ? WRONG_SCRIPT
      : LIKELIHOOD[Math.min(likelihoods[at + host] - best, MAX_EVIDENCE) | 0];
  }
}

/** Finds the host language around each word: a hidden Markov model whose state seldom changes. */
export class HostChain {
  readonly host = new Uint8Array(MAX_TEXT_LENGTH);
  readonly confidence = new Float32Array(MAX_TEXT_LENGTH);
  /** For token t and host h, at `t * hostCount + h`. */
  readonly posterior: Float32Array;

  private readonly hosts: readonly HostLanguage[];
  private readonly prior: Float64Array;
  private readonly belief: Float64Array;
  private candidates = 0;

  constructor(hosts: readonly HostLanguage[]) {
    this.hosts = hosts;
    this.posterior = new Float32Array(MAX_TEXT_LENGTH * hosts.length);
    this.prior = new Float64Array(hosts.length);
    this.belief = new Float64Array(hosts.length);
  }

  /** `candidates` has a bit for each host that may be chosen, and at least one. */
  solve(tokens: Tokens, rows: Int32Array, likelihoods: Float32Array, candidates: number): void {
    if (candidates !== this.candidates) this.setCandidates(candidates);
    const { prior, belief, posterior } = this;
    const count = prior.length;

    for (let host = 0; host < count; host++) belief[host] = prior[host];
    let total = 1;
    for (let token = 0; token < tokens.count; token++) {
      if (!isWord(tokens.kind[token])) continue;
      const change = changeBefore(tokens, token);
      const stay = (1 - change) / total;
      const row = rows[token] * count;
      total = 0;
      for (let host = 0; host < count; host++) {
        const mass = (belief[host] * stay + change * prior[host]) * likelihoods[row + host];
        total += posterior[token * count + host] = belief[host] = mass;
      }
    }

    for (let host = 0; host < count; host++) belief[host] = 1;
    let restart = 1;
    let change = 0;
    for (let token = tokens.count - 1; token >= 0; token--) {
      if (!isWord(tokens.kind[token])) continue;
      const stay = (1 - change) / restart;
      const row = rows[token] * count;
      let best = 0;
      let bestMass = 0;
      total = restart = 0;
      for (let host = 0; host < count; host++) {
        const future = belief[host] * stay + change;
        const mass = (posterior[token * count + host] *= future);
        total += mass;
        if (mass > bestMass) {
          bestMass = mass;
          best = host;
        }
        restart += prior[host] * (belief[host] = future * likelihoods[row + host]);
      }
      this.host[token] = best;
      this.confidence[token] = bestMass / total;
      change = changeBefore(tokens, token);
    }
  }

  /** Gives a token the likeliest of `allowed` hosts instead, as its script demands; with none, it is foreign. */
  restrict(token: number, allowed: number): void {
    const count = this.prior.length;
    let best = FOREIGN_HOST;
    let bestMass = 0;
    let total = 0;
    for (let host = 0; host < count; host++) {
      const mass = allowed & (1 << host) ? this.posterior[token * count + host] : 0;
      total += mass;
      if (mass <= bestMass) continue;
      bestMass = mass;
      best = host;
    }
    this.host[token] = best;
    this.confidence[token] = total > 0 ? bestMass / total : 1;
  }

  private setCandidates(candidates: number): void {
    const weights = this.hosts.map(({ prior }, host) => (candidates & (1 << host) ? prior : 0));
    const total = weights.reduce((sum, weight) => sum + weight);
    this.prior.set(weights.map((weight) => weight / total));
    this.candidates = candidates;
  }
}

function changeBefore(tokens: Tokens, token: number): number {
  const breaks = token > 0 && (!isWord(tokens.kind[token - 1]) || tokens.coreEnd[token - 1] < tokens.end[token - 1]);
  return breaks ? SWITCH_BETWEEN_CLAUSES : SWITCH_IN_CLAUSE;
}
