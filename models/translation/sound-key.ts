import type { IndianLanguage } from '../languages.ts';

type Merges = Readonly<Record<string, string>>;

const COMMON: Merges = { ee: 'i', oo: 'u', w: 'v', z: 'j', q: 'k', f: 'p', x: 'ks' };

// Sounds that writers of one language spell either way.
const OWN: Partial<Record<IndianLanguage, Merges>> = {
  bn: { bh: 'v', w: 'o', c: 's', y: 'i' },
  ml: { d: 't' },
  ta: { d: 't', g: 'k', b: 'p', bh: 'p', c: 's', z: 'l' },
};

const SPELT_EITHER_WAY = /ee|oo|bh|[bcdfgqvwxyz]/g;
const ASPIRATION = /(?<=[^aeiou])h+/g;
const REPEATS = /(.)\1+/g;
const STRETCHED = /(.)\1{2,}/g;

/** What the casual Roman spellings of one word share: `chaala`, `chalaa` and `chhala` all give `cala`. */
export function soundKey(word: string, language: IndianLanguage): string {
  const own = OWN[language];
  return unstretched(word)
    .replace(SPELT_EITHER_WAY, (letters) => own?.[letters] ?? COMMON[letters] ?? letters)
    .replace(ASPIRATION, '')
    .replace(REPEATS, '$1');
}

/** `nahi` for `nahiiii`. */
export function unstretched(word: string): string {
  return word.replace(STRETCHED, '$1');
}
