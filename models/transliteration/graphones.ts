import type { IndianLanguage } from '../languages.ts';
import { ARC, CHILDREN, GROUP_BITS, MAX_COST, type NgramModel, RECORD, STEPS_PER_NAT } from './ngram-model.ts';
import { kindOf, kindsBefore, letterAt } from './script.ts';

export const ROMAN_LETTERS = 26;

/**
 * A graphone is a Roman letter with the native letters, up to three, that it stands for. It is a symbol of the joint
 * model, whose group is the Roman letter. This one marks the edges of a word.
 */
export const GRAPHONE_EDGE = ROMAN_LETTERS << GROUP_BITS;

/** For each Roman letter, the native side of its graphones. */
export type Chunks = readonly (readonly string[])[];

/** 0 for "a", and `ROMAN_LETTERS` past the end. */
export const romanLetterAt = (word: string, at: number): number =>
  at < word.length ? word.charCodeAt(at) - 0x61 : ROMAN_LETTERS;

export interface GraphoneTables {
  /** The native letters, each plus one, in a byte each from the lowest. */
  readonly letters: Int32Array;
  /** The kinds of letter that the graphone may follow. */
  readonly allowedAfter: Int16Array;
  /** The kind of its last letter, or 0 if it has none. */
  readonly lastKind: Int16Array;
}

export function graphoneTables(chunks: Chunks, language: IndianLanguage): GraphoneTables {
  const letters = new Int32Array(GRAPHONE_EDGE);
  const allowedAfter = new Int16Array(GRAPHONE_EDGE).fill(-1);
  const lastKind = new Int16Array(GRAPHONE_EDGE);
  chunks.forEach((ofLetter, letter) =>
    ofLetter.forEach((chunk, index) => {
      if (chunk === '') return;
      const graphone = (letter << GROUP_BITS) + index;
      for (let at = 0; at < chunk.length; at++) letters[graphone] |= (letterAt(chunk, at) + 1) << (8 * at);
      allowedAfter[graphone] = kindsBefore(kindOf(letterAt(chunk, 0), language));
      lastKind[graphone] = kindOf(letterAt(chunk, chunk.length - 1), language);
    }),
  );
  return { letters, allowedAfter, lastKind };
}

const LOOKAHEAD_WEIGHT = 0.8;
/** Keeps the costs positive where a graphone makes the next letter likelier than usual. */
const LOOKAHEAD_OFFSET = 3 * STEPS_PER_NAT;

/**
 * At `next * GRAPHONE_EDGE + graphone`, how much dearer the Roman letter `next` is after that graphone than anywhere.
 * It keeps out of the beam what the next letter would rule out, such as "t" as त before an "h".
 */
export function lookaheadCosts(joint: NgramModel): Uint8Array {
  const { records } = joint;
  const table = new Uint8Array((ROMAN_LETTERS + 1) * GRAPHONE_EDGE);
  const cheapest = (state: number, costs: Uint8Array): Uint8Array => {
    costs.fill(MAX_COST);
    for (let node = joint.firstChild(state + RECORD) - RECORD; node >= joint.firstChild(state); node -= RECORD) {
      costs[records[node + ARC] >> (GROUP_BITS + 8)] = records[node + ARC] & 0xff;
    }
    return costs;
  };
  const anywhere = cheapest(0, new Uint8Array(ROMAN_LETTERS + 1));
  const here = new Uint8Array(ROMAN_LETTERS + 1);
  for (let node = RECORD; records[node + ARC] >> 8 < GRAPHONE_EDGE; node += RECORD) {
    cheapest(node, here);
    for (let next = 0; next <= ROMAN_LETTERS; next++) {
      const excess = Math.min(here[next] - anywhere[next], records[node + CHILDREN] & 0xff) + LOOKAHEAD_OFFSET;
      table[next * GRAPHONE_EDGE + (records[node + ARC] >> 8)] = Math.max(0, excess * LOOKAHEAD_WEIGHT);
    }
  }
  return table;
}
