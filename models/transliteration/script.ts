import type { IndianLanguage } from '../languages.ts';

// Unicode lays the Indian scripts out alike, in blocks of 128, so a letter here is its offset in its block.
const BLOCKS: Readonly<Record<IndianLanguage, number>> = {
  hi: 0x900,
  mr: 0x900,
  bn: 0x980,
  gu: 0xa80,
  ta: 0xb80,
  te: 0xc00,
  kn: 0xc80,
  ml: 0xd00,
};
const BLOCK_SIZE = 128;
const NON_JOINER = 0x200c;
const JOINER = 0x200d;

/** The letter before and after every word. The two joiners come between it and the block. */
export const WORD_EDGE = BLOCK_SIZE + 2;

export function letterAt(native: string, at: number): number {
  const unit = native.charCodeAt(at);
  return unit >= NON_JOINER ? unit - NON_JOINER + BLOCK_SIZE : unit % BLOCK_SIZE;
}

export function lettersOf(native: string): number[] {
  return Array.from(native, (_, at) => letterAt(native, at));
}

function unitOf(letter: number, language: IndianLanguage): number {
  return letter >= BLOCK_SIZE ? letter - BLOCK_SIZE + NON_JOINER : letter + BLOCKS[language];
}

/** The UTF-16 unit of each letter. */
export function unitsOf(language: IndianLanguage): Uint16Array {
  return Uint16Array.from({ length: WORD_EDGE }, (_, letter) => unitOf(letter, language));
}

/** Each kind of letter is a bit, so that a set of kinds is a mask. */
export const WORD_START = 1;
const CONSONANT = 2;
/** A consonant that NFC would merge with a nukta, or one that has its nukta. */
const CLOSED_CONSONANT = 4;
const NUKTA = 8;
const VOWEL = 16;
/** Bengali অ and এ, which take a virama in অ্যা and এ্যা. */
const OPEN_VOWEL = 32;
const VOWEL_SIGN = 64;
const VIRAMA = 128;
const MODIFIER = 256;
const JOINING = 512;
/** A letter that takes no sign: a chillu, khanda ta, avagraha, om, Tamil aytham. */
const LONE = 1024;
const ANY = 2047;

const within = (letter: number, first: number, last: number): boolean => letter >= first && letter <= last;

export function kindOf(letter: number, language: IndianLanguage): number {
  if (letter >= BLOCK_SIZE) return JOINING;
  if (letter <= 0x03) return language === 'ta' && letter === 0x03 ? LONE : MODIFIER;
  if (language === 'bn' && (letter === 0x05 || letter === 0x0f)) return OPEN_VOWEL;
  if (letter <= 0x14 || within(letter, 0x60, 0x61) || letter === 0x72) return VOWEL;
  if (letter === 0x28 || letter === 0x30 || letter === 0x33) return CLOSED_CONSONANT;
  if (letter <= 0x39) return CONSONANT;
  if (letter === 0x3c) return NUKTA;
  if (letter === 0x4d) return VIRAMA;
  return /\p{M}/u.test(String.fromCharCode(unitOf(letter, language))) ? VOWEL_SIGN : LONE;
}

/** The kinds that may come before `kind`. Text that obeys this has no stray sign, and is in NFC. */
export function kindsBefore(kind: number): number {
  const base = CONSONANT | CLOSED_CONSONANT | NUKTA;
  if (kind === NUKTA) return CONSONANT;
  if (kind === VOWEL_SIGN) return base;
  if (kind === VIRAMA) return base | OPEN_VOWEL | JOINING;
  if (kind === MODIFIER) return base | VOWEL | OPEN_VOWEL | VOWEL_SIGN;
  if (kind === JOINING) return base | VIRAMA;
  return ANY;
}

/** Whether `native` is one word in the language's script, with every sign on a letter that can bear it. */
export function isWellFormed(native: string, language: IndianLanguage): boolean {
  let before = WORD_START;
  for (let at = 0; at < native.length; at++) {
    const unit = native.charCodeAt(at);
    if (unit !== NON_JOINER && unit !== JOINER && unit - (unit % BLOCK_SIZE) !== BLOCKS[language]) return false;
    const kind = kindOf(letterAt(native, at), language);
    if ((kindsBefore(kind) & before) === 0) return false;
    before = kind;
  }
  return /^[\p{L}\p{M}\p{Cf}]+$/u.test(native) && native === native.normalize('NFC');
}
