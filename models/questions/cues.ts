import { soundKey } from '../translation/sound-key.ts';

/** By language, then by spelling, the cue that a word or phrase gives: `when` for "kobe", `money` for "bhara". */
export type CueLists = Readonly<Record<string, Readonly<Record<string, string>>>>;

export interface Cues {
  /** The cue of a word in a message in `language`, or ''. Unless it `isEnglish`, its spelling may be loose. */
  ofWord(word: string, language: string, isEnglish: boolean): string;
  /** The cue of two words together, such as "how many"; else ''. */
  ofPair(first: string, second: string, language: string): string;
}

export const QUESTION_CUES: ReadonlySet<string> = new Set(
  'who whom when where why how what ofwhat which whichone howmany howmuch howlong howfar whether'.split(' '),
);

/** The cues of nouns that say what is asked for. */
export const NOUN_CUES: ReadonlySet<string> = new Set(
  'person place group time number age length money thing reason'.split(' '),
);

const SMALL_WORD_CUES: ReadonlySet<string> = new Set('be auxiliary article link tell any joined'.split(' '));

export const isGrammar = (cue: string): boolean => SMALL_WORD_CUES.has(cue) || QUESTION_CUES.has(cue);

// Shorter words sound like too many others.
const SHORTEST_GUESS = 4;
const SHORTEST_STEM = 3;
// Case endings, plurals and articles, which English nouns take too.
const ENDINGS: Readonly<Record<string, readonly string[]>> = {
  bn: 'r e y er te ta ti tar tir tay ke ra der gulo gula guli gulor'.split(' '),
  gu: 'ma nu no ni na ne thi'.split(' '),
  hi: 'o on e en'.split(' '),
  kn: 'alli nalli ge ige inda'.split(' '),
  ml: 'il yil inte ude kku'.split(' '),
  mr: 'la t cha chi che'.split(' '),
  ta: 'la le il in ku kku ai oda yil vil yin'.split(' '),
  te: 'lo ki ku lu ni'.split(' '),
};
const RUN_ON_LANGUAGES: ReadonlySet<string> = new Set(['kn', 'ml', 'ta', 'te']);
const ENGLISH_ENDING = /(?:'s|s|es|ies)$/;

/** "bhara", "vara" and "vaara" sound alike, and so do "khoroch", "kharach" and "khoro6". */
export const roughSound = (word: string): string => soundKey(word.replaceAll('6', 'ch'), 'bn').replaceAll('o', 'a');

export function openCues(lists: CueLists): Cues {
  const listed = new Map(Object.entries(lists).map(([language, list]) => [language, new Map(Object.entries(list))]));
  const listOf = (language: string): ReadonlyMap<string, string> => listed.get(language) ?? new Map();
  const english = listOf('en');
  const phrases = Object.values(lists).flatMap((list) => Object.keys(list).filter((word) => word.includes(' ')));
  const pairStarts = new Set(phrases.map((phrase) => phrase.split(' ')[0]));
  const byStart: Record<string, ReadonlyMap<string, string>> = {};
  const bySound: Record<string, ReadonlyMap<string, string>> = {};

  const ofSound = (word: string, language: string): string | undefined =>
    (bySound[language] ??= indexBySound(listOf(language))).get(roughSound(word));

  function ofStem(word: string, language: string): string | undefined {
    for (const ending of ENDINGS[language] ?? []) {
      if (!word.endsWith(ending) || word.length - ending.length < SHORTEST_STEM) continue;
      const stem = word.slice(0, -ending.length);
      const cue = listOf(language).get(stem) ?? english.get(stem);
      if (cue !== undefined && NOUN_CUES.has(cue) && stem.length + ending.length > SHORTEST_GUESS) return cue;
    }
    return undefined;
  }

  // The southern languages run whole words on to a question word: "ekkadundi", "eppudochindi".
  function ofStart(word: string, language: string): string | undefined {
    for (let end = word.length - 1; end >= SHORTEST_GUESS; end--) {
      const cue = (byStart[language] ??= indexByStart(listOf(language))).get(word.slice(0, end));
      if (cue !== undefined) return cue;
    }
    return undefined;
  }

  function ofEnglish(word: string): string | undefined {
    if (english.has(word) || !ENGLISH_ENDING.test(word)) return english.get(word);
    const singulars = [word.slice(0, -1), word.slice(0, -2), `${word.slice(0, -3)}y`];
    return singulars.map((singular) => english.get(singular)).find((cue) => cue !== undefined && !isGrammar(cue));
  }

  // A short message is easily taken for another language.
  const ofOtherLanguage = (word: string): string | undefined =>
    word.length < SHORTEST_GUESS ? undefined : [...listed.values()].find((list) => list.has(word))?.get(word);

  return {
    ofWord(word, language, isEnglish) {
      const cue = listOf(language).get(word) ?? ofEnglish(word);
      if (cue !== undefined || isEnglish) return cue ?? '';
      const guess = ofStem(word, language) ?? ofSound(word, language) ?? ofOtherLanguage(word);
      return guess ?? (RUN_ON_LANGUAGES.has(language) ? ofStart(word, language) : undefined) ?? '';
    },
    ofPair(first, second, language) {
      if (!pairStarts.has(first)) return '';
      const phrase = `${first} ${second}`;
      return listOf(language).get(phrase) ?? english.get(phrase) ?? '';
    },
  };
}

/** A sound that words with different cues share gives none. */
function indexBySound(list: ReadonlyMap<string, string>): Map<string, string> {
  const index = new Map<string, string>();
  for (const [word, cue] of list) {
    const sound = roughSound(word);
    if (sound.length > SHORTEST_GUESS) index.set(sound, (index.get(sound) ?? cue) === cue ? cue : '');
  }
  return index;
}

/** The question words, less the last vowel, which gives way to the word that follows. */
function indexByStart(list: ReadonlyMap<string, string>): Map<string, string> {
  const asking = [...list].filter(([, cue]) => QUESTION_CUES.has(cue));
  return new Map(asking.map(([word, cue]) => [word.length > SHORTEST_GUESS ? word.replace(/[aeiu]$/, '') : word, cue]));
}
