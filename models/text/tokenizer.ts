import {
  CASELESS,
  classAt,
  classOf,
  isLetter,
  isLetterOrDigit,
  LOWER,
  MARK,
  PICTOGRAPH,
  SPACE,
  SYMBOL,
  UPPER,
} from './characters.ts';
import { ADDRESS, DOTTED_LETTERS, EMOJI, EMOTICON, matchEnd, NUMBER_PARTS, TAG } from './patterns.ts';
import {
  CASELESS_WORD,
  HASHTAG,
  LINK,
  LOWER_WORD,
  MENTION,
  MIXED_CASE_WORD,
  NUMBER,
  PICTURE,
  PUNCTUATION,
  TITLE_WORD,
  UPPER_WORD,
} from './token-kinds.ts';
import type { Tokens } from './tokens.ts';

const codesOf = (characters: string): Uint8Array => {
  const table = new Uint8Array(128);
  for (const character of characters) table[character.charCodeAt(0)] = 1;
  return table;
};

const CONTINUES_ADDRESS = codesOf('.:@_+-');
const STARTS_EMOTICON = codesOf(':;=<>^-');
const AT_SIGN = 0x40;
const NUMBER_SIGN = 0x23;
const FULL_STOP = 0x2e;
const ASTERISK = 0x2a;

const isApostrophe = (point: number): boolean => point === 0x27 || point === 0x2019;

/** Splits `text` into `tokens`, losing nothing but white space. */
export function tokenize(text: string, tokens: Tokens, pretokenized = false): void {
  tokens.count = 0;
  let index = 0;
  while (index < text.length) {
    // Spaces and small letters are most characters, and need no look-up.
    const code = text.charCodeAt(index);
    const characterClass = code === 0x20 ? SPACE : code >= 0x61 && code <= 0x7a ? LOWER : classAt(text, index);
    if (characterClass === SPACE) index++;
    else if (isLetterOrDigit(characterClass)) index = readWord(text, index, tokens, text.length);
    else index = readSymbols(text, index, tokens);
  }
  if (pretokenized) tokens.joinTouching();
}

/** Reads the word, number or address at `start`. If `dotted`, all up to `limit` is known to be one word ("B.J.P."). */
function readWord(text: string, start: number, tokens: Tokens, limit: number, dotted = false): number {
  let hash = 0;
  let check = 0;
  let lower = 0;
  let upper = 0;
  let caseless = 0;
  let end = start;
  let point = 0;
  while (end < limit) {
    point = text.charCodeAt(end);
    if (point >= 0x61 && point <= 0x7a) lower++;
    else if (point === 0x20) break;
    else {
      point = text.codePointAt(end) as number;
      const characterClass = classOf(point);
      if (characterClass === UPPER) upper++;
      else if (characterClass === LOWER) lower++;
      else if (characterClass === CASELESS) caseless++;
      else if (characterClass > MARK && !dotted && !(isApostrophe(point) && isLetter(classAt(text, end + 1)))) break;
      if (point > 0xffff) end++;
      else if (point >= 0x41 && point <= 0x5a) point |= 0x20;
    }
    hash = (Math.imul(hash ^ point, 0x01000193) + 1) | 0;
    check = (Math.imul(check, 0x9e3779b1) + point) | 0;
    end++;
  }

  const isNumber = lower + upper + caseless === 0;
  if (!dotted && end < limit - 1 && point < 128 && CONTINUES_ADDRESS[point] && text.charCodeAt(end + 1) > FULL_STOP) {
    const addressEnd = matchEnd(ADDRESS, text, start);
    if (addressEnd > 0) return addPlain(tokens, start, addressEnd, LINK);
    const lettersEnd = end === start + 1 ? matchEnd(DOTTED_LETTERS, text, start) : 0;
    if (lettersEnd > 0) return readWord(text, start, tokens, lettersEnd, true);
  }
  if (isNumber) return addPlain(tokens, start, matchEnd(NUMBER_PARTS, text, end) || end, NUMBER);
  tokens.add(start, end, wordKind(lower, upper, upper === 1 && classAt(text, start) === UPPER), hash, check);
  return end;
}

function wordKind(lower: number, upper: number, isTitle: boolean): number {
  if (upper === 0) return lower > 0 ? LOWER_WORD : CASELESS_WORD;
  if (isTitle) return TITLE_WORD;
  return lower === 0 ? UPPER_WORD : MIXED_CASE_WORD;
}

function addPlain(tokens: Tokens, start: number, end: number, kind: number): number {
  tokens.add(start, end, kind, 0, 0);
  return end;
}

/** Where the emoji or emoticon at `index` ends, else 0. */
function pictureEnd(text: string, index: number): number {
  const point = text.codePointAt(index) as number;
  if (point < 128 && STARTS_EMOTICON[point]) return matchEnd(EMOTICON, text, index);
  const mayBeEmoji = classOf(point) === PICTOGRAPH || point === NUMBER_SIGN || point === ASTERISK;
  return mayBeEmoji ? matchEnd(EMOJI, text, index) : 0;
}

/** Where the mention or hashtag at `index` ends, else 0. */
function tagEnd(text: string, index: number): number {
  const code = text.charCodeAt(index);
  return code === AT_SIGN || code === NUMBER_SIGN ? matchEnd(TAG, text, index) : 0;
}

function readSymbols(text: string, start: number, tokens: Tokens): number {
  let end = pictureEnd(text, start);
  if (end > 0) return addPlain(tokens, start, end, PICTURE);
  end = tagEnd(text, start);
  if (end > 0) return addPlain(tokens, start, end, text.charCodeAt(start) === AT_SIGN ? MENTION : HASHTAG);
  end = start;
  do end += (text.codePointAt(end) as number) > 0xffff ? 2 : 1;
  while (continuesPunctuation(text, end));
  return addPlain(tokens, start, end, PUNCTUATION);
}

function continuesPunctuation(text: string, index: number): boolean {
  const characterClass = classAt(text, index);
  return (characterClass === SYMBOL || characterClass === MARK) && !pictureEnd(text, index) && !tagEnd(text, index);
}
