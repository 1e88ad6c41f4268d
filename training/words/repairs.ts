import { INDIAN_LANGUAGES } from '../../models/languages.ts';
import { Mark } from '../../models/words/marks.ts';
import { ALL_STATES, ENGLISH, HOST, NAME_STATES, OTHER } from '../../models/words/states.ts';
import { writtenData } from '../corpora.ts';
import { type Evidence, wordClasses } from './evidence.ts';
import { isName, labelledWord, type Sentence, type Word } from './sentence.ts';

/** Its names were marked by a program, which took many ordinary words ("ki", "movie") for names. */
const NOISY_NAMES = 'cmtet-te';
const OVERLOOKS = { fire2015: 1, 'fire2014-hi': 1, 'icon-hi': 1, 'icon-bn': 1, 'cmtet-te': 1 };
const COMMON_ENGLISH = 8000;

/** Returns a function that brings a corpus's labels in line with ours, where they differ by rule or plainly by mistake. */
export function createRepairer({ english, names }: Evidence): (sentence: Sentence) => Sentence {
  const classes = wordClasses();
  const listed = new Set(names.flatMap(({ name }) => (name.includes(' ') ? [] : [name.toLowerCase()])));
  const commonEnglish = new Set([...english.keys()].slice(0, COMMON_ENGLISH));
  const telugu = new Set(writtenData('vocabulary/te.tsv').flatMap(([, spellings]) => spellings.split(' ')));

  const everyday = new Set(
    INDIAN_LANGUAGES.flatMap((language) =>
      writtenData(`vocabulary/${language}.tsv`).flatMap(([, spellings]) => spellings.split(' ')),
    ),
  );
  const famous = new Set(
    names
      .filter(({ mark, weight }) => weight > 1 && mark & (Mark.person | Mark.place | Mark.organization | Mark.surname))
      .map(({ name }) => name.toLowerCase())
      .filter(
        (name) => name.length > 2 && !everyday.has(name) && !classes.has(name) && (english.get(name) ?? 0) < 3000,
      ),
  );
  const repair = (word: Word, at: number, { source, words }: Sentence): Word => {
    const { text, states } = word;
    const lower = text.toLowerCase();
    const marks = classes.get(lower) ?? 0;
    // The corpora of word labels often give a well-known name the language around it.
    if (word.teaches && !isName(word) && source in OVERLOOKS && famous.has(lower))
      return { text, states: process.env.FAM ? NAME_STATES : states | NAME_STATES };
    if (!isName(word)) return marks & Mark.chat && states !== 1 << HOST ? { text, states: 1 << OTHER } : word;

    const standsAlone = ![words[at - 1], words[at + 1]].some((neighbour) => neighbour && isName(neighbour));
    const isTyped = (states & (states - 1)) === 0;
    const isDemonym = marks & Mark.demonym || (classes.get(lower.replace(/s$/, '')) ?? 0) & Mark.demonym;
    if (isTyped && standsAlone && isDemonym) return { text, states: 1 << ENGLISH, teaches: 'en' };
    if (source !== NOISY_NAMES) return word;
    if (telugu.has(lower)) return listed.has(lower) ? { text, states: ALL_STATES } : labelledWord(text, 'te');
    if (listed.has(lower)) return word;
    return commonEnglish.has(lower) || lower.length <= 2 ? { text, states: ALL_STATES } : { text, states };
  };
  return (sentence) => ({ ...sentence, words: sentence.words.map((word, at) => repair(word, at, sentence)) });
}
