import { foldWord } from '../text/fold.ts';
import { MAX_WORD_LENGTH } from './search.ts';

const LOWER_CASE = /^[a-z]+$/;
const DOTTED_LETTERS = /^(?:[A-Z]\.)+[A-Z]\.?$/;
const INNER_APOSTROPHE = /(?<=.)'(?=.)/g;

export const isSpellable = (word: string): boolean => word.length <= MAX_WORD_LENGTH && LOWER_CASE.test(word);

/** A token in the letters a to z, or '' where it is no Roman word: a number, a link, a word in another script. */
export function plainSpelling(token: string): string {
  if (isSpellable(token)) return token;
  const folded = foldWord(token);
  if (isSpellable(folded)) return folded;
  const word = DOTTED_LETTERS.test(token) ? folded.replaceAll('.', '') : folded.replace(INNER_APOSTROPHE, '');
  return isSpellable(word) ? word : '';
}
