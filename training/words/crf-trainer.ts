import { CONTEXT_ROWS } from '../../models/words/context-features.ts';
import { Lattice } from '../../models/words/lattice.ts';
import { PACKED_SIZE, pack, unpack } from '../../models/words/packed-scores.ts';
import { RowTable } from '../../models/words/row-table.ts';
import { STATE_COUNT } from '../../models/words/states.ts';
import { SCORE_UNITS_PER_NAT, type TaggerArrays } from '../../models/words/weights.ts';
import type { Random } from '../random.ts';
import type { Example, FeatureIndex } from './examples.ts';

const RATE = 0.07;
/** Features of particular words are left out at random, so that the rest learn to cope with unknown words. */
const DROPOUT = 0.1;
/** Damps the first steps of a rare feature. */
const INITIAL_SQUARES = 0.6;

const NEGLIGIBLE = 2e-3;
/** No state falls further behind than this, in nats, so that no path's probability underflows. */
const MAX_LAG = 28;
/** What one byte holds. */
const MAX_WEIGHT = 127 / SCORE_UNITS_PER_NAT;
const MAX_SHIPPED_FEATURES = 130_000;
const TRANSITIONS = (STATE_COUNT + 1) * STATE_COUNT;

/** Weights that follow AdaGrad. */
class Parameters {
  readonly values: Float32Array;
  private readonly squares: Float32Array;

  constructor(size: number) {
    this.values = new Float32Array(size);
    this.squares = new Float32Array(size).fill(INITIAL_SQUARES);
  }

  step(at: number, gradient: number, rate: number): void {
    this.squares[at] += gradient * gradient;
    const value = this.values[at] + (rate * gradient) / Math.sqrt(this.squares[at]);
    this.values[at] = Math.max(-MAX_WEIGHT, Math.min(MAX_WEIGHT, value));
  }
}

/** Raises the probability of all the paths that an example's labels allow, so partial labels teach what they can. */
export class CrfTrainer {
  private readonly index: FeatureIndex;
  private readonly examples: Example[];
  private readonly random: Random;
  private readonly weights: Parameters;
  private readonly transitions = new Parameters(TRANSITIONS);
  private readonly transitionGradient = new Float64Array(TRANSITIONS);

  private readonly lattice = new Lattice(0);
  private readonly scores: Float32Array;
  private readonly gradient: Float32Array;
  private readonly kept: Uint8Array;

  /** Starts from `base`, if given. */
  constructor(index: FeatureIndex, examples: Example[], random: Random, base?: TaggerArrays) {
    const known = base ? new RowTable(base.wordScores, STATE_COUNT).rows() : new Map<number, number[]>();
    for (const key of known.keys()) index.numberOf(index.shared, key);
    const longest = (size: (example: Example) => number): number =>
      examples.reduce((most, example) => Math.max(most, size(example)), 0);
    this.index = index;
    this.examples = examples;
    this.random = random;
    this.weights = new Parameters(index.size * STATE_COUNT);
    this.scores = new Float32Array(longest(({ open }) => open.length) * STATE_COUNT);
    this.gradient = new Float32Array(this.scores.length);
    this.kept = new Uint8Array(longest(({ features }) => features.length));
    if (base) this.startFrom(base, known);
  }

  /** The step is full for the first half of training, and then falls. */
  train(epochs: number, progress: (done: number) => void): void {
    const { examples } = this;
    const steps = epochs * examples.length;
    for (let step = 0; step < steps; step++) {
      if (step % examples.length === 0) this.random.shuffle(examples);
      if (step % 1000 === 0) progress(step / steps);
      this.learn(examples[step % examples.length], Math.min(1, 0.05 + (2 * (steps - step)) / steps));
    }
  }

  private startFrom({ contextScores, transitions }: TaggerArrays, known: ReadonlyMap<number, number[]>): void {
    const scores = new Int32Array(this.weights.values.length);
    contextScores.forEach((packed, at) => unpack(packed, scores, 4 * at));
    for (const [key, row] of known) scores.set(row, this.index.numberOf(this.index.shared, key) * STATE_COUNT);
    this.weights.values.set(Float32Array.from(scores, (score) => score / SCORE_UNITS_PER_NAT));
    this.transitions.values.set(transitions);
  }

  private learn(example: Example, pace: number): void {
    this.lattice.setTransitions(this.transitions.values);
    this.score(example);
    this.gradient.fill(0, 0, example.open.length * STATE_COUNT);
    this.transitionGradient.fill(0);
    this.addExpectations(example.allowed, 1);
    this.addExpectations(example.open, -1);
    this.update(example, RATE * pace);
  }

  /** Quantises the weights, keeping the strongest features. */
  finish(): TaggerArrays {
    const { values } = this.weights;
    const quantised = (weights: Float32Array): Int16Array =>
      Int16Array.from(weights, (weight) => Math.round(weight * SCORE_UNITS_PER_NAT));
    const rows = [...this.index.shared].map(([key, feature]) => {
      const row = quantised(values.subarray(feature * STATE_COUNT, (feature + 1) * STATE_COUNT));
      return { key, row, strength: Math.max(...row) - Math.min(...row) };
    });
    const strongest = rows
      .filter(({ strength }) => strength > 1)
      .sort((a, b) => b.strength - a.strength)
      .slice(0, MAX_SHIPPED_FEATURES);
    const context = quantised(values.subarray(0, CONTEXT_ROWS * STATE_COUNT));
    return {
      wordScores: RowTable.from(new Map(strongest.map(({ key, row }) => [key, row])), STATE_COUNT).words,
      contextScores: Float64Array.from({ length: CONTEXT_ROWS * PACKED_SIZE }, (_, at) => pack(context, 4 * at)),
      transitions: this.transitions.values,
    };
  }

  private score({ features, starts, open }: Example): void {
    const { scores, kept, random } = this;
    const { values } = this.weights;
    scores.fill(0, 0, open.length * STATE_COUNT);
    for (let token = 0; token < open.length; token++) {
      for (let at = starts[token]; at < starts[token + 1]; at++) {
        const isWordFeature = features[at] >= CONTEXT_ROWS;
        kept[at] = Number(!isWordFeature || random.next() >= DROPOUT);
        if (!kept[at]) continue;
        const scale = isWordFeature ? 1 / (1 - DROPOUT) : 1;
        const row = features[at] * STATE_COUNT;
        for (let state = 0; state < STATE_COUNT; state++)
          scores[token * STATE_COUNT + state] += scale * values[row + state];
      }
    }
  }

  /** Adds, times `sign`, how often each state and transition is expected on the paths through `states`. */
  private addExpectations(states: Uint16Array, sign: number): void {
    const { lattice, scores, gradient, transitionGradient } = this;
    const { firstNode, state, forward, backward, potential, transitions } = lattice;
    lattice.clear();
    for (let token = 0; token < states.length; token++) {
      const at = token * STATE_COUNT;
      let best = Number.NEGATIVE_INFINITY;
      for (let next = 0; next < STATE_COUNT; next++)
        if (states[token] & (1 << next)) best = Math.max(best, scores[at + next]);
      for (let next = 0; next < STATE_COUNT; next++) {
        if (states[token] & (1 << next)) lattice.addNode(next, Math.exp(Math.max(scores[at + next] - best, -MAX_LAG)));
      }
      lattice.endToken();
    }
    lattice.finish();

    for (let token = 0; token < states.length; token++) {
      for (let node = firstNode[token]; node < firstNode[token + 1]; node++) {
        const marginal = lattice.marginal(node);
        gradient[token * STATE_COUNT + state[node]] += sign * marginal;
        if (marginal < NEGLIGIBLE / 10) continue;
        const onward = sign * potential[node] * backward[node];
        for (let from = token === 0 ? 0 : firstNode[token - 1]; from < firstNode[token]; from++) {
          const transition = state[from] * STATE_COUNT + state[node];
          transitionGradient[transition] += forward[from] * transitions[transition] * onward;
        }
      }
    }
  }

  private update({ features, starts, open }: Example, rate: number): void {
    const { gradient, kept, weights, transitions, transitionGradient } = this;
    for (let token = 0; token < open.length; token++) {
      for (let state = 0; state < STATE_COUNT; state++) {
        const slope = gradient[token * STATE_COUNT + state];
        if (Math.abs(slope) < NEGLIGIBLE) continue;
        for (let at = starts[token]; at < starts[token + 1]; at++)
          if (kept[at]) weights.step(features[at] * STATE_COUNT + state, slope, rate);
      }
    }
    for (let at = 0; at < TRANSITIONS; at++)
      if (transitionGradient[at] !== 0) transitions.step(at, transitionGradient[at], rate);
  }
}
