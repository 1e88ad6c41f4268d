import { MIXED } from '../../models/words/states.ts';
import type { Random } from '../random.ts';
import { type Augmenter, lowerCased } from './augment.ts';
import { CHAT } from './chat.ts';
import { type Sentence, typedNames } from './sentence.ts';
import { SOCIAL } from './sources.ts';

/** How many times the tagger meets a source's sentence in an epoch. Other sources teach only the word models. */
const REPEATS: Readonly<Record<string, readonly [asTyped: number, lowerCase: number]>> = {
  fire2015: [4, 1],
  'icon-bn': [3, 0.5],
  'icon-hi': [2, 0.5],
  'fire2014-hi': [1, 0.3],
  'cmtet-te': [0.6, 0.1],
  'hinglish-tweets': [4, 3],
  'indian-news': [3, 1],
  'english-btc': [0.5, 0.3],
  'english-wnut17': [0.5, 0.3],
  'other-languages': [0.6, 0.2],
  [CHAT]: [1, 0.3],
  [SOCIAL]: [0.15, 0.05],
};

/** The sentence as often as its source deserves, and its variations. */
export function lessonsFrom(sentence: Sentence, augmenter: Augmenter, random: Random): Sentence[] {
  if (!(sentence.source in REPEATS)) return [];
  const lessons: Sentence[] = [];
  const repeat = (times: number, make: () => Sentence): void => {
    for (let left = times; left >= 1 || (left > 0 && random.chance(left)); left--) lessons.push(make());
  };
  const [asTyped, lowerCase] = REPEATS[sentence.source];
  const hasNames = typedNames(sentence).length > 0;
  const renamed = (): Sentence => augmenter.withOtherNames(sentence);
  repeat(asTyped, () => sentence);
  repeat(lowerCase, () => lowerCased(sentence));

  if (sentence.source === CHAT) {
    repeat(hasNames ? 1.5 : 0, renamed);
    repeat(sentence.words.some(({ ending }) => ending) ? 3 : 0, renamed);
    repeat(hasNames ? 1 : 0.2, () => augmenter.withCapitals(renamed()));
    if (sentence.language !== 'en') repeat(hasNames ? 1.5 : 0.4, () => augmenter.inNativeScript(sentence));
    repeat(sentence.words.some(({ states }) => states === 1 << MIXED) ? 1 : 0, () => sentence);
    repeat(0.4, () => augmenter.withMixedWords(sentence));
    repeat(0.5, () => augmenter.withChatSpelling(sentence));
    repeat(0.5, () => augmenter.fragment(sentence));
    repeat(0.05, () => augmenter.gibberish());
  } else if (hasNames) {
    repeat(0.1 * asTyped, renamed);
    repeat(0.1 * lowerCase, () => lowerCased(renamed()));
  }
  return lessons;
}
