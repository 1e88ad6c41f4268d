import type { Annotate } from '../../models/annotation.ts';
import { isNameLabel } from '../../models/labels.ts';
import { ALL_STATES } from '../../models/words/states.ts';
import { labelledWord, type Sentence, textOf } from './sentence.ts';
import { FOREIGN, SOCIAL } from './sources.ts';

/** A label this sure is learnt from. */
const SURE = 0.9;
const MIN_WORDS_TO_REFILE = 3;

/** Before any tagger knows the language, a word is taken as its own unless it could be something else. */
export function guessLabels(sentence: Sentence, isDoubtful: (word: string) => boolean): Sentence {
  const words = sentence.words.map((word) =>
    word.states === ALL_STATES && !isDoubtful(word.text) ? { ...word, teaches: sentence.language } : word,
  );
  return { ...sentence, words };
}

/** A post may be filed under a neighbouring language; where its words plainly say so, they are believed. */
export function refile(sentence: Sentence, annotate: Annotate): Sentence {
  const { tokens, language } = annotate(textOf(sentence), { pretokenized: true });
  const sureWords = tokens.filter(({ label, confidence }) => label === language && confidence >= SURE).length;
  if (language === null || language === 'en' || sureWords < MIN_WORDS_TO_REFILE) return sentence;
  return language === FOREIGN ? { ...sentence, words: [] } : { ...sentence, language };
}

/** Has the tagger tell the English words and names from the sentence's own, so that each teaches the right model. */
export function predictLabels(sentence: Sentence, annotate: Annotate): Sentence {
  const { tokens } = annotate(textOf(sentence), { languages: [sentence.language as string], pretokenized: true });
  const words = tokens.map(({ text, label, confidence }, at) => {
    const word = labelledWord(text, isNameLabel(label) ? 'NE' : label);
    const isSure = confidence >= SURE;
    const isInflected = /^NE_[a-z]/.test(label);
    // Outside social posts, whose capitals are careless, a capital in mid-sentence is likely a name that was missed.
    const hasCapital = at > 0 && /^\p{Lu}\p{Ll}/u.test(text);
    const teaches =
      (label === sentence.language && (!hasCapital || sentence.source === SOCIAL)) || (isSure && !isInflected)
        ? word.teaches
        : undefined;
    return { text, states: isSure ? word.states : ALL_STATES, teaches };
  });
  return { ...sentence, words };
}
