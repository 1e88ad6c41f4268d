import { foldWord } from '../text/fold.ts';

// Older keyboards write Malayalam's final consonants with a virama and a joiner, which folding would drop.
const JOINED_CHILLU = /([ണനരലള])\u0d4d\u200d/g;
const CHILLUS: Readonly<Record<string, string>> = { ണ: 'ൺ', ന: 'ൻ', ര: 'ർ', ല: 'ൽ', ള: 'ൾ' };

/** A word, in any script, as the gloss tables list it. */
export function tableForm(word: string): string {
  return foldWord(word.includes('\u200d') ? word.replace(JOINED_CHILLU, (_, letter) => CHILLUS[letter]) : word);
}
