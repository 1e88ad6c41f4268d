// The fields of a row of the word memo.
export const KEY = 0;
export const CHECK = 1;
export const HASH = 2;
export const MARKS = 3;
export const OPEN_STATES = 4;
/** For a word that is not in Roman letters, the hosts that are written in its script, a bit each; else 0. */
export const SCRIPT_HOSTS = 5;
export const SPLIT_KIND = 6;
export const SPLIT_COST = 7;
export const ENDING_LENGTH = 8;
export const ENDING_HOSTS = 9;
export const ROOT_HASH = 10;
export const IS_INFLECTED_NAME = 11;
/** Its costs, in the order of the columns. After those of the hosts come its doubts about each host. */
export const ENGLISH_COST = 12;
export const NAME_COST = 13;
export const HOST_COSTS = 14;

/** More than the tokens of the longest text. */
export const MEMO_ROWS = 131_072;
