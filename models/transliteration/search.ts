import type { IndianLanguage } from '../languages.ts';
import type { Lexicon } from './lexicon.ts';
import { GROUP_BITS, type NgramModel, STEPS_PER_NAT } from './ngram-model.ts';
import { kindOf, kindsBefore, letterAt, WORD_START } from './script.ts';

export const MAX_WORD_LENGTH = 48;
export const ROMAN_LETTERS = 26;

/** A graphone is a Roman letter with the native letters that it stands for. Its group is the Roman letter. */
export const GRAPHONE_EDGE = ROMAN_LETTERS << GROUP_BITS;

const P = (name: string, value: number): number => Number(process.env[name] ?? value);
const BEAM = P('BEAM', 10);
/** How far behind the leader a hypothesis may fall. */
const WIDTH = P('WIDTH', 9) * STEPS_PER_NAT;
/** A hypothesis pays this once, on ceasing to be the start of a known word, and more for each letter after that. */
const LEAVING_COST = P('LEAVE', 1.5) * STEPS_PER_NAT;
const OUTSIDE_COST = P('OUT', 3);

export const romanLetterAt = (word: string, at: number): number => word.charCodeAt(at) - 0x61;

export interface Candidate {
  readonly native: string;
  /** The joint model's cost of the pair of spellings, in nats. */
  readonly cost: number;
  /** The graphone of each Roman letter. */
  readonly path: readonly number[];
}

export interface SearchModels {
  readonly language: IndianLanguage;
  /** For each Roman letter, the native side of its graphones. */
  readonly chunks: readonly (readonly string[])[];
  readonly joint: NgramModel;
  readonly lexicon: Lexicon;
}

/** Finds likely native spellings of a word of a to z, by beam search through the joint model. */
export type Search = (word: string) => Candidate[];

export function createSearch({ language, chunks, joint, lexicon }: SearchModels): Search {
  const { symbols, costs, backoffs, firstChild, shorter } = joint;
  const chunkOf = Array.from({ length: GRAPHONE_EDGE }, () => '');
  const allowedAfter = new Int16Array(GRAPHONE_EDGE).fill(-1);
  const lastKind = new Int16Array(GRAPHONE_EDGE);
  chunks.forEach((ofLetter, letter) =>
    ofLetter.forEach((chunk, index) => {
      if (chunk === '') return;
      const graphone = (letter << GROUP_BITS) + index;
      chunkOf[graphone] = chunk;
      allowedAfter[graphone] = kindsBefore(kindOf(letterAt(chunk, 0), language));
      lastKind[graphone] = kindOf(letterAt(chunk, chunk.length - 1), language);
    }),
  );

  // Hypotheses lie in one row of BEAM slots for each Roman letter. `order` ranks the newest row's slots.
  const slots = (): Int32Array => new Int32Array((MAX_WORD_LENGTH + 1) * BEAM);
  const [jointCost, guidedCost, previous, fromState, ngram, prefix, kind] = Array.from({ length: 7 }, slots);
  const order = slots();
  const seenFrom = new Int32Array(1 << GROUP_BITS);
  let size = 0;
  let limit = 0;

  /** Takes a slot in the row for a hypothesis under `limit`, dropping the worst if the row is full. */
  function admit(row: number, cost: number): number {
    const slot = size < BEAM ? row + size++ : order[row + BEAM - 1];
    let rank = row + size - 1;
    for (; rank > row && guidedCost[order[rank - 1]] > cost; rank--) order[rank] = order[rank - 1];
    order[rank] = slot;
    guidedCost[slot] = cost;
    limit = guidedCost[order[row]] + WIDTH;
    if (size === BEAM) limit = Math.min(limit, guidedCost[order[row + BEAM - 1]]);
    return slot;
  }

  const stateOf = (slot: number): number => (slot === 0 ? joint.start : joint.enter(fromState[slot], ngram[slot]));

  function extend(from: number, letter: number, row: number): void {
    const start = prefix[from];
    let spent = guidedCost[from] + (start < 0 ? OUTSIDE_COST : 0);
    let backoff = 0;
    for (let state = stateOf(from); spent < limit; state = shorter[state]) {
      const end = firstChild[state + 1];
      for (let node = joint.firstOfGroup(state, letter); node < end; node++) {
        const graphone = symbols[node];
        let cost = spent + costs[node];
        if (graphone >> GROUP_BITS !== letter || cost >= limit) break;
        // A longer context has already priced this graphone.
        if (seenFrom[graphone & 0xff] === from) continue;
        seenFrom[graphone & 0xff] = from;
        if ((allowedAfter[graphone] & kind[from]) === 0) continue;
        const chunk = chunkOf[graphone];
        let reached = start;
        for (let at = 0; at < chunk.length && reached >= 0; at++) reached = lexicon.child(reached, letterAt(chunk, at));
        if (reached < 0 && start >= 0) cost += LEAVING_COST;
        if (cost >= limit) continue;
        const slot = admit(row, cost);
        jointCost[slot] = jointCost[from] + backoff + costs[node];
        previous[slot] = from;
        fromState[slot] = state;
        ngram[slot] = node;
        prefix[slot] = reached;
        kind[slot] = lastKind[graphone] || kind[from];
      }
      if (state === 0) break;
      spent += backoffs[state];
      backoff += backoffs[state];
    }
  }

  function read(last: number, length: number): Candidate {
    const path: number[] = [];
    const units: number[] = [];
    for (let slot = last; path.length < length; slot = previous[slot]) path.push(symbols[ngram[slot]]);
    for (const graphone of path.reverse()) {
      const chunk = chunkOf[graphone];
      for (let at = 0; at < chunk.length; at++) units.push(chunk.charCodeAt(at));
    }
    const cost = (jointCost[last] + joint.cost(stateOf(last), GRAPHONE_EDGE)) / STEPS_PER_NAT;
    return { native: String.fromCharCode(...units), cost, path };
  }

  kind[0] = WORD_START;
  return (word) => {
    seenFrom.fill(-1);
    size = 1;
    let row = 0;
    for (let at = 0; at < word.length; at++, row += BEAM) {
      const alive = size;
      size = 0;
      limit = 2 ** 29;
      for (let rank = 0; rank < alive; rank++) extend(order[row + rank], romanLetterAt(word, at), row + BEAM);
      while (size > 0 && guidedCost[order[row + BEAM + size - 1]] > limit) size--;
    }
    const candidates: Candidate[] = [];
    for (let rank = 0; rank < size; rank++) {
      const candidate = read(order[row + rank], word.length);
      if (candidate.native === '') continue;
      const twin = candidates.findIndex(({ native }) => native === candidate.native);
      if (twin < 0) candidates.push(candidate);
      else if (candidate.cost < candidates[twin].cost) candidates[twin] = candidate;
    }
    return candidates;
  };
}
