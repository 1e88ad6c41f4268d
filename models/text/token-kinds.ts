// What a token is. Words come first, by their letter case.
export const LOWER_WORD = 0;
export const TITLE_WORD = 1;
export const UPPER_WORD = 2;
export const MIXED_CASE_WORD = 3;
export const CASELESS_WORD = 4;
export const NUMBER = 5;
export const PUNCTUATION = 6;
export const MENTION = 7;
export const HASHTAG = 8;
export const LINK = 9;
export const PICTURE = 10;
export const KIND_COUNT = 11;

export function isWord(kind: number): boolean {
  return kind < NUMBER;
}
