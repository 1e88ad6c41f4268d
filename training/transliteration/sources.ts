import type { IndianLanguage } from '../../models/languages.ts';
import { isWellFormed } from '../../models/transliteration/script.ts';
import { isSpellable } from '../../models/transliteration/plain-spelling.ts';
import { type Corpora, type Row, writtenData } from '../corpora.ts';

export interface Pair {
  readonly roman: string;
  readonly native: string;
}

export interface CountedPair extends Pair {
  readonly count: number;
}

export interface RunningToken extends Pair {
  /** Whether the corpus ends this Tamil word with the next one's first consonant, which `native` leaves out. */
  readonly doubled: boolean;
}

export interface Sentence {
  readonly chat: boolean;
  /** A token that cannot be learnt from has '' as its `native`, and serves as a neighbour. */
  readonly tokens: readonly RunningToken[];
}

export interface Sources {
  readonly language: IndianLanguage;
  /** Words out of context, with the number of people who spelt them so. */
  readonly listed: readonly CountedPair[];
  readonly sentences: readonly Sentence[];
  readonly frequencies: ReadonlyMap<string, number>;
  /** Model-written spellings of everyday words, which an encyclopedia lacks. */
  readonly everyday: readonly Pair[];
}

const DOUBLED_ENDING = /(?<=[^்])[கசதப]்$/;

// A joiner at either end of a word changes nothing that a reader sees.
const tidy = (native: string): string => native.normalize('NFC').replace(/^\p{Cf}+|\p{Cf}+$/gu, '');

export function readSources(corpora: Corpora, language: IndianLanguage): Sources {
  const checked = new Map<string, boolean>();
  const isWord = (native: string): boolean => {
    if (!checked.has(native)) checked.set(native, isWellFormed(native, language));
    return checked.get(native)!;
  };
  const isUsable = ({ roman, native }: Pair): boolean => isSpellable(roman) && isWord(native);
  const token = ([typed, written = '']: Row): RunningToken => {
    const roman = typed.toLowerCase();
    const whole = tidy(written);
    const doubled = /[aeiouy]$/.test(roman) && DOUBLED_ENDING.test(whole);
    const native = doubled ? whole.slice(0, -2) : whole;
    return { roman, native: isUsable({ roman, native }) ? native : '', doubled };
  };
  const files = (extension: string): string[] => corpora.list('transliteration', `-${language}.train.${extension}`);

  const listed = files('tsv')
    .flatMap((path) => corpora.table(path))
    .map((row) => ({ ...token(row), count: Number(row[2] ?? 1) }))
    .filter(({ native }) => native !== '');
  const sentences = files('conll').flatMap((path) =>
    corpora.sentences(path).map((rows) => ({ chat: path.includes('/chat-'), tokens: rows.map(token) })),
  );
  const frequencies = new Map<string, number>();
  for (const [word, count] of corpora.table(`frequencies/${language}.tsv`)) {
    const whole = tidy(word);
    const native = whole.length > 5 ? whole.replace(/(?<=[ுைாிக-ஹ])[கசதப]்$/, '') : whole;
    if (isWord(native)) frequencies.set(native, (frequencies.get(native) ?? 0) + Number(count));
  }
  const everyday = writtenData(`vocabulary/${language}.tsv`)
    .flatMap(([native, spellings]) => spellings.split(' ').map((roman) => ({ roman, native: tidy(native) })))
    .filter(isUsable);
  return { language, listed, sentences, frequencies, everyday };
}
