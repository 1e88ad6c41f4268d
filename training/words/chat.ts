import { INDIAN_LANGUAGES } from '../../models/languages.ts';
import { tokenize } from '../../models/text/tokenizer.ts';
import { isWord } from '../../models/text/token-kinds.ts';
import { Tokens } from '../../models/text/tokens.ts';
import { writtenData } from '../corpora.ts';
import { labelledWord, nameWords, type Sentence, typeOfLetter, type Word } from './sentence.ts';

const tokens = new Tokens();

/** The tokens of `text`, each made into a word by `make`, or else labelled X. */
export function tokenizedWords(text: string, make: (word: string) => Word): Word[] {
  tokenize(text, tokens);
  return Array.from({ length: tokens.count }, (_, index) => {
    const token = text.slice(tokens.start[index], tokens.end[index]);
    return isWord(tokens.kind[index]) ? make(token) : labelledWord(token, 'X');
  });
}

const PIECES = /\{([PLOX]) ([^}]+)\}|[^\s{]+/g;

/** Reads the markup of training/data/chat: `*english`, `*root+ending` (of two languages) and `{P a name+ending}`. */
export function parseChat(line: string, language: string): Word[] {
  return [...line.matchAll(PIECES)].flatMap(([piece, letter, name]) => {
    if (letter !== undefined) {
      const texts = tokenizedWords(name.replaceAll('+', ''), (word) => labelledWord(word, '?')).map(({ text }) => text);
      const words = nameWords(texts, typeOfLetter(letter));
      // An inflected name is not a name to list.
      const ending = name.split('+')[1];
      return ending ? words.with(-1, { ...words[words.length - 1], teaches: undefined, ending }) : words;
    }
    const label = !piece.includes('*') ? language : piece.includes('+') ? 'MIX' : 'en';
    return tokenizedWords(piece.replace(/[*+]/g, ''), (word) => labelledWord(word, label));
  });
}

export const CHAT = 'chat';

export function chatSentences(): Sentence[] {
  return ['en', ...INDIAN_LANGUAGES].flatMap((language) =>
    writtenData(`chat/${language}.txt`).map(([line]) => ({ source: CHAT, words: parseChat(line, language), language })),
  );
}
