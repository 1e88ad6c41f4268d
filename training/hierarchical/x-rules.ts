import { foldWord } from '../../models/text/fold.ts';
import { checkText } from '../../models/text/limits.ts';
import { HASHTAG, isWord, LINK, MENTION } from '../../models/text/token-kinds.ts';
import { tokenize } from '../../models/text/tokenizer.ts';
import { Tokens } from '../../models/text/tokens.ts';
import { writtenData } from '../corpora.ts';

const ACRONYMS = new Set(
  writtenData('words/word-classes.tsv').flatMap(([wordClass, words]) => (wordClass === 'chat' ? words.split(' ') : [])),
);
const OPENERS = [MENTION, HASHTAG, LINK];
const parts = new Tokens();

/** The first stage: mentions, hashtags, addresses, numerals, punctuation, emoticons and chat acronyms. */
export function isX(token: string): boolean {
  checkText(token);
  tokenize(token, parts);
  const kinds = parts.kind.subarray(0, parts.count);
  return OPENERS.includes(kinds[0]) || !kinds.some(isWord) || ACRONYMS.has(foldWord(token));
}
