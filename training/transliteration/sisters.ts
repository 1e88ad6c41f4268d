import { addCount } from '../../models/counting.ts';
import { INDIAN_LANGUAGES, type IndianLanguage } from '../../models/languages.ts';
import { isWellFormed, lettersOf, unitsOf } from '../../models/transliteration/script.ts';
import type { Pair } from './sources.ts';

/** How another language writes a Roman word. It helps with loans and names, whose spelling hides their sound. */
export interface SisterSpelling {
  readonly sounds: readonly number[];
  /** Whether the two languages follow the same conventions. */
  readonly close: boolean;
  /** The same letters in this language's script, or '' where they make no word there. */
  readonly converted: string;
}

export type Sisters = ReadonlyMap<string, readonly SisterSpelling[]>;

const CLOSE = [
  ['hi', 'mr', 'gu'],
  ['kn', 'te'],
];
const SOUTHERN = ['kn', 'te', 'ml', 'ta'];

const VIRAMA = 0x4d;
const NUKTA = 0x3c;
const FIRST_JOINER = 0x80;
const isConsonant = (letter: number): boolean => letter >= 0x15 && letter <= 0x39;

/** Pairs of letters, given in Devanagari or Malayalam, of which the first is heard as the second. */
const ALIKE = new Map(
  'ॆे ॊो ॅे ॉा ऎए ऒओ ऍए ऑआ ँन ंन ङन ञन णन ऩन ऱर ळल षश ൺन ൻन ർर ൽल ൾल'
    .split(' ')
    .map((pair) => lettersOf(pair) as [number, number]),
);

export function soundsOf(native: string): number[] {
  return lettersOf(native)
    .filter((letter) => letter !== VIRAMA && letter !== NUKTA && letter < FIRST_JOINER)
    .map((letter) => ALIKE.get(letter) ?? letter);
}

const distances = new Int32Array(256);

export function editDistance(a: readonly number[], b: readonly number[]): number {
  for (let at = 0; at <= b.length; at++) distances[at] = at;
  for (let row = 0; row < a.length; row++) {
    let diagonal = distances[0]++;
    for (let at = 1; at <= b.length; at++) {
      const replaced = diagonal + (a[row] === b[at - 1] ? 0 : 1);
      diagonal = distances[at];
      distances[at] = Math.min(replaced, diagonal + 1, distances[at - 1] + 1);
    }
  }
  return distances[b.length];
}

/** The southern scripts mark a final bare consonant, and the northern ones leave it understood. */
function convertLetters(native: string, from: IndianLanguage, to: IndianLanguage): number[] {
  const letters = lettersOf(native);
  const last = letters[letters.length - 1];
  if (SOUTHERN.includes(from) === SOUTHERN.includes(to)) return letters;
  if (last === VIRAMA) return SOUTHERN.includes(from) ? letters.slice(0, -1) : letters;
  return SOUTHERN.includes(to) && isConsonant(last) ? [...letters, VIRAMA] : letters;
}

/** Each Roman spelling with the native one that a language's writers gave it most often. */
export function usualSpellings(pairs: readonly Pair[]): Map<string, string> {
  // Boyer and Moore's majority vote.
  const leaders = new Map<string, { native: string; lead: number }>();
  for (const { roman, native } of pairs) {
    const leader = leaders.get(roman);
    if (leader === undefined || leader.lead === 0) leaders.set(roman, { native, lead: 1 });
    else leader.lead += leader.native === native ? 1 : -1;
  }
  return new Map([...leaders].map(([roman, { native }]) => [roman, native]));
}

/** The other languages' spellings of English words, and of any word that two of them share. */
export function findSisters(
  language: IndianLanguage,
  usual: (language: IndianLanguage) => ReadonlyMap<string, string>,
  english: ReadonlySet<string>,
): Sisters {
  const units = unitsOf(language);
  const others = INDIAN_LANGUAGES.filter((other) => other !== language);
  const writers = new Map<string, number>();
  for (const other of others) for (const roman of usual(other).keys()) addCount(writers, roman);
  const sisters = new Map<string, SisterSpelling[]>();
  for (const [roman, count] of writers) {
    if (count < 2 && !english.has(roman)) continue;
    const spellings = others.flatMap((other) => {
      const native = usual(other).get(roman);
      if (native === undefined) return [];
      const converted = String.fromCharCode(...convertLetters(native, other, language).map((letter) => units[letter]));
      const close = CLOSE.some((group) => group.includes(other) && group.includes(language));
      return [{ sounds: soundsOf(native), close, converted: isWellFormed(converted, language) ? converted : '' }];
    });
    sisters.set(roman, spellings);
  }
  return sisters;
}
