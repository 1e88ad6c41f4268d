import { addCount } from '../../models/counting.ts';
import { INDIAN_LANGUAGES, type IndianLanguage } from '../../models/languages.ts';
import { isWellFormed } from '../../models/transliteration/script.ts';
import { isSpellable } from '../../models/transliteration/plain-spelling.ts';
import { type Corpora, type Row, writtenData } from '../corpora.ts';
import type { VocabularyRow } from './everyday.ts';
import { findSisters, type Sisters, usualSpellings } from './sisters.ts';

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
  readonly sisters: Sisters;
  /** Model-written everyday words and messages, which an encyclopedia lacks. */
  readonly vocabulary: readonly VocabularyRow[];
  readonly chatMessages: readonly string[][];
  /** Model-written spellings. Training adds those of the vocabulary that are true. */
  readonly everyday: readonly Pair[];
}

/** A written phrase is chosen to teach, so it counts for this many sentences. */
const PHRASE_COPIES = 5;
const DOUBLED_ENDING = /(?<=[^்])[கசதப]்$/;

// A joiner at either end of a word changes nothing that a reader sees.
const tidy = (native: string): string => native.normalize('NFC').replace(/^\p{Cf}+|\p{Cf}+$/gu, '');

/** The phrases of a written row, as pairs of words: the row itself, or each of its stems with each of its endings. */
function phrasesOf(columns: Row): Row[][] {
  const [romans, natives] = columns.map((column) => column.split(' + ').map((words) => words.split(' ')));
  const [stems, endings] = romans.map((words, part) => words.map((roman, at) => [roman, natives[part][at]]));
  if (endings === undefined) return [stems];
  return stems.flatMap((stem) => endings.map((ending) => [[stem[0] + ending[0], stem[1] + ending[1]]]));
}

function readLanguage(corpora: Corpora, language: IndianLanguage): Omit<Sources, 'sisters'> {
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
    if (isWord(native)) addCount(frequencies, native, Number(count));
  }
  const vocabulary = writtenData(`vocabulary/${language}.tsv`)
    .map(([native, romans]) => ({ native: tidy(native), romans: romans.split(' ').filter(isSpellable) }))
    .filter(({ native }) => isWord(native));
  const chatMessages = writtenData(`chat/${language}.txt`).map(
    ([line]) =>
      line
        .replace(/\{. |[*+]/g, '')
        .toLowerCase()
        .match(/[a-z]+/g) ?? [],
  );
  const phrases = writtenData(`spellings/${language}.tsv`)
    .flatMap(phrasesOf)
    .map((rows) => rows.map(token));
  const everyday = phrases.flat().filter(isUsable);
  for (const tokens of phrases.filter(({ length }) => length > 1)) {
    for (let copy = 0; copy < PHRASE_COPIES; copy++) sentences.push({ chat: true, tokens });
  }
  return { language, listed, sentences, frequencies, vocabulary, chatMessages, everyday };
}

/** Reads all the languages, since each learns from the others, and gives the sources of any one. */
export function readSources(corpora: Corpora): (language: IndianLanguage) => Sources {
  const english = new Set(corpora.table('frequencies/en.tsv').map(([word]) => word));
  const own = INDIAN_LANGUAGES.map((language) => readLanguage(corpora, language));
  const usual = own.map(({ listed, sentences }) =>
    usualSpellings([...listed, ...sentences.flatMap(({ tokens }) => tokens.filter(({ native }) => native !== ''))]),
  );
  return (language) => ({
    ...own[INDIAN_LANGUAGES.indexOf(language)],
    sisters: findSisters(language, (other) => usual[INDIAN_LANGUAGES.indexOf(other)], english),
  });
}
