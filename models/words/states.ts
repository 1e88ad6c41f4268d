// What the tagger decides of each token. It never sees which Indian language the host is.
export const HOST = 0;
export const ENGLISH = 1;
export const OTHER = 2;
export const MIXED = 3;
/** Then the first word of a name, for each entity type, and a later word, for each type. */
export const BEGIN = 4;
export const INSIDE = 8;
export const TYPE_COUNT = 4;
export const STATE_COUNT = 12;

/** The row of the transition table that leads into a message's first token. */
export const START = STATE_COUNT;

// Sets of states, a bit each.
const BEGIN_STATES = 0b1111 << BEGIN;
export const INSIDE_STATES = 0b1111 << INSIDE;
export const NAME_STATES = BEGIN_STATES | INSIDE_STATES;
export const PLAIN_STATES = 0b1111;
export const ALL_STATES = PLAIN_STATES | NAME_STATES;

/** A name continues only a name of its own type. */
export function reachableAfter(states: number): number {
  return PLAIN_STATES | BEGIN_STATES | ((states | (states << TYPE_COUNT)) & INSIDE_STATES);
}

/** A token's features bear on the states of a window of tokens, in which this is its own place. */
export const SELF = 2;
export const WINDOW = 5;
