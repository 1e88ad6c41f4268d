import type { Span } from '../../models/annotation.ts';
import { nameWords } from './titles.ts';

const MAX_WORDS = 5;
// Words that go with a name in speech, and never in its title.
const COURTESIES = new Set(
  [
    'shri sri shree smt mr mrs ms miss dr prof pm cm president captain ji jee sir madam mam saab sahab sahib saheb',
    'bhai bhaiya paaji da dada di didi babu anna garu gaaru avaru chettan ben city shehar sheher district jila zila team',
  ].flatMap((line) => line.split(' ')),
);

/** A way to read a name that has no article as a whole. */
export interface Reading {
  /** With offsets into the name. */
  readonly parts: readonly Span[];
  /** Whether the parts cover the whole name. */
  readonly complete: boolean;
}

function wordsOf(name: string): Span[] {
  return Array.from(name.matchAll(/\S+/g), ({ 0: text, index }) => ({ text, start: index, end: index + text.length }));
}

function joined(name: string, words: readonly Span[]): Span {
  const [start, end] = [words[0].start, words[words.length - 1].end];
  return { text: name.slice(start, end), start, end };
}

/** "Modi" of "PM Modi ji". */
export function withoutCourtesies(name: string): string {
  const words = wordsOf(name);
  const isProper = ({ text }: Span): boolean => !COURTESIES.has(nameWords(text).join(''));
  const proper = words.slice(words.findIndex(isProper), words.findLastIndex(isProper) + 1);
  return proper.length === 0 ? name : joined(name, proper).text;
}

/** Two names side by side ("Delhi Mumbai"), and then the stretches of two words or more, longest first. */
export function readingsOf(name: string): Reading[] {
  const words = wordsOf(name);
  if (words.length > MAX_WORDS) return [];
  const readings: Reading[] = [];
  for (let cut = words.length - 1; cut > 0; cut--) {
    readings.push({ parts: [joined(name, words.slice(0, cut)), joined(name, words.slice(cut))], complete: true });
  }
  for (let length = words.length - 1; length > 1; length--) {
    for (let first = 0; first + length <= words.length; first++) {
      readings.push({ parts: [joined(name, words.slice(first, first + length))], complete: false });
    }
  }
  return readings;
}
