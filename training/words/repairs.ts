import { Mark } from '../../models/words/marks.ts';
import { ALL_STATES, ENGLISH, HOST, NAME_STATES, OTHER } from '../../models/words/states.ts';
import { writtenData } from '../corpora.ts';
import { CHAT } from './chat.ts';
import { type Evidence, wordClasses } from './evidence.ts';
import { isName, labelledWord, type Sentence, type Word } from './sentence.ts';

/** It marks many ordinary words ("ki", "movie") as names. */
const NOISY_NAMES = 'cmtet-te';
const COMMON_ENGLISH = 8000;

/** Returns a function that brings a corpus's labels in line with ours, where they differ by rule or plainly by mistake. */
export function createRepairer({ english, names, plainNames }: Evidence): (sentence: Sentence) => Sentence {
  const classes = wordClasses();
  const listed = new Set(names.flatMap(({ name }) => (name.includes(' ') ? [] : [name.toLowerCase()])));
  const commonEnglish = new Set([...english.keys()].slice(0, COMMON_ENGLISH));
  const telugu = new Set(writtenData('vocabulary/te.tsv').flatMap(([, spellings]) => spellings.split(' ')));

  const repair = (word: Word, at: number, { source, words }: Sentence): Word => {
    const { text, states } = word;
    const lower = text.toLowerCase();
    const marks = classes.get(lower) ?? 0;
    // The corpora of word labels often give a well-known name the language around it.
    const mayOverlook = source !== CHAT && word.teaches !== undefined && !isName(word);
    if (mayOverlook && plainNames.has(lower, word.teaches)) return { text, states: states | NAME_STATES };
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
