import { addCount, sum } from '../../models/counting.ts';
import { LATIN } from '../../models/text/scripts.ts';
import { Spelling } from '../../models/words/spelling.ts';

const spelling = new Spelling();

/** A word as the tagger spells it. */
export const spell = (word: string): string => spelling.read(word).toString();

export type Counts = Map<string, number>;

export const totalOf = (counts: Counts): number => sum(counts.values());

/** The words of one language. Its Roman and its native words are modelled apart. */
export class WordCounts {
  readonly roman: Counts;
  readonly native: Counts;

  constructor(base?: WordCounts) {
    this.roman = new Map(base?.roman);
    this.native = new Map(base?.native);
  }

  add(word: string, amount: number): void {
    const { length, script, romanLength } = spelling.read(word);
    if (length === 0 || (script !== LATIN && romanLength > 0)) return;
    addCount(script === LATIN ? this.roman : this.native, spelling.toString(), amount);
  }
}

const SAME_SOUNDS: readonly [RegExp, string][] = [
  [/jh|z(?!h)/, 'zh'],
  [/jh|zh/, 'z'],
  [/z(?!h)/, 'jh'],
  [/v/, 'w'],
  [/w/, 'v'],
  [/ee/, 'i'],
  [/oo/, 'u'],
  [/(?<=[^aeiou])i$/, 'ee'],
  [/(?<=^[^aeiou]*)a(?=[^aeiou])/, 'aa'],
  [/(?<=[tdscbk])h/, ''],
  [/(?<=[aeiou][td])(?=[aeiou])/, 'h'],
  [/chh/, 'ch'],
  [/ph/, 'f'],
  [/(?<=[ao])y$/, 'i'],
  [/(?<=[ao])i$/, 'y'],
];

/** How chat respells a word: "mujhe" to "mjhe", "karna" to "krna", "aayega" to "ayega". */
export function chatSpellings(word: string): string[] {
  const variants = [
    word.replace(/(?<=[^aeiou])a(?=[^aeiou])/g, ''),
    word.replace(/(?<=[^aeiou])[aeiou](?=[^aeiou])/, ''),
    word.replace(/(?<=[^aeiou])[aeiou](?=[^aeiou]+[aeiou]*$)/, ''),
    word.replace(/(?<=[^aeiou])[aeiou]+(?=[^aeiou])/g, ''),
    word.replace(/(.)\1/g, '$1'),
    ...SAME_SOUNDS.map(([letters, other]) => word.replace(letters, other)),
  ];
  return [...new Set(variants)].filter((variant) => variant !== word && variant.length > 1);
}
