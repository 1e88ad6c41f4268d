import { Mark } from '../../models/words/marks.ts';
import { ENGLISH, HOST, MIXED } from '../../models/words/states.ts';
import type { WordsMeta } from '../../models/words/weights.ts';
import type { Random } from '../random.ts';
import { CHAT, tokenizedWords } from './chat.ts';
import { type Evidence, wordClasses } from './evidence.ts';
import { nearbyTowns, writtenNames } from './gazetteer.ts';
import type { NativeForms } from './native-forms.ts';
import { isName, labelledWord, nameWords, type Sentence, typedNames, type Word } from './sentence.ts';
import { chatSpellings } from './word-counts.ts';

/** A word this rare in subtitles is more often an English noun with an ending ("busta"). */
const RARE_IN_SUBTITLES = 1000;
const MAX_DRAWS = 10;
const KEYBOARD_ROWS = ['qwertyuiop', 'asdfghjkl', 'zxcvbnm', 'bcdfghjklmnpqrstvwxz'];

const withWords = (sentence: Sentence, change: (word: Word, index: number) => Word | Word[]): Sentence => ({
  ...sentence,
  words: sentence.words.flatMap(change),
});

export const lowerCased = (sentence: Sentence): Sentence =>
  withWords(sentence, (word) => ({ ...word, text: word.text.toLowerCase() }));

/** Makes the kinds of message that the corpora lack out of those that they have. */
export class Augmenter {
  private readonly random: Random;
  private readonly forms: NativeForms;
  private readonly meta: WordsMeta;
  private readonly english: ReadonlyMap<string, number>;
  private readonly classes = wordClasses();
  private readonly chatWords = [...this.classes].filter(([, marks]) => marks & Mark.chat).map(([word]) => word);
  private readonly lists = {
    people: writtenNames('people'),
    given: writtenNames('given-names'),
    surnames: writtenNames('surnames'),
    places: writtenNames('places'),
    towns: nearbyTowns(),
    organizations: writtenNames('organizations'),
    others: writtenNames('other-names'),
  };

  constructor(evidence: Evidence, forms: NativeForms, random: Random) {
    this.random = random;
    this.forms = forms;
    this.meta = evidence.meta;
    this.english = evidence.english;
  }

  /** Other names of the same types, in the same letter case, now and then with an ending. */
  withOtherNames(sentence: Sentence, suits: (name: string) => boolean = () => true): Sentence {
    const words = [...sentence.words];
    for (const { start, texts, type } of typedNames(sentence).reverse()) {
      let name = this.drawName(type);
      for (let tries = 0; tries < MAX_DRAWS && !suits(name); tries++) name = this.drawName(type);
      if (texts[0] === texts[0].toLowerCase()) name = name.toLowerCase();
      const endings = this.endingsOf(sentence.language);
      const isPostposition = endings.includes(words[start + texts.length]?.text);
      const joins = isPostposition && sentence.language !== 'hi' && this.random.chance(0.4);
      name += joins ? words[start + texts.length].text : (words[start + texts.length - 1].ending ?? '');
      const parts = tokenizedWords(name, (word) => labelledWord(word, '?')).map(({ text }) => text);
      words.splice(start, texts.length + Number(joins), ...nameWords(parts, type));
    }
    return { ...sentence, words };
  }

  /** English nouns take an ending of the sentence's language. */
  withMixedWords(sentence: Sentence): Sentence {
    const endings = this.endingsOf(sentence.language);
    return withWords(sentence, (word) => {
      const isNoun = word.states === 1 << ENGLISH && word.text.length > 2 && !this.classes.has(word.text.toLowerCase());
      if (!isNoun || endings.length === 0 || !this.random.chance(0.5)) return word;
      // The lists start with the commonest endings.
      const text = word.text + endings[Math.floor(this.random.next() ** 2 * endings.length)];
      return (this.english.get(text.toLowerCase()) ?? 0) > RARE_IN_SUBTITLES || text.length <= 4
        ? word
        : { text, states: 1 << MIXED };
    });
  }

  withChatSpelling(sentence: Sentence): Sentence {
    const shortened = withWords(sentence, (word) => {
      const variants = word.states === 1 << HOST ? chatSpellings(word.text) : [];
      return variants.length > 0 && this.random.chance(0.35) ? { ...word, text: this.random.pick(variants) } : word;
    });
    if (!this.random.chance(0.15)) return shortened;
    const aside = labelledWord(this.random.pick(this.chatWords), 'X');
    return { ...shortened, words: this.random.chance(0.5) ? [aside, ...shortened.words] : [...shortened.words, aside] };
  }

  /** Its Indian words, and other names, in their own script, where their spellings are known. */
  inNativeScript(sentence: Sentence): Sentence {
    const forms = this.forms.get(sentence.language ?? '');
    const hasForms = (name: string): boolean =>
      name
        .toLowerCase()
        .split(' ')
        .every((word) => forms?.has(word));
    return withWords(this.withOtherNames(sentence, hasForms), (word) => {
      const native = word.states === 1 << HOST || isName(word) ? forms?.get(word.text.toLowerCase()) : undefined;
      return native === undefined ? word : { ...word, text: native };
    });
  }

  /** Capitals as a careful writer puts them: on names and on the first word. */
  withCapitals(sentence: Sentence): Sentence {
    return withWords(sentence, (word, index) =>
      isName(word) || (index === 0 && this.random.chance(0.5))
        ? { ...word, text: word.text[0].toUpperCase() + word.text.slice(1) }
        : word,
    );
  }

  /** A message of a word or three. Names are left out, as a part of one is no name. */
  fragment(sentence: Sentence): Sentence {
    const start = this.random.below(sentence.words.length);
    const words = sentence.words.slice(start, start + 1 + this.random.below(3));
    return { ...sentence, words: words.filter((word) => !isName(word)) };
  }

  gibberish(): Sentence {
    const { random } = this;
    const word = (): Word => {
      const keys = random.pick(KEYBOARD_ROWS).split('');
      return { text: Array.from({ length: 4 + random.below(6) }, () => random.pick(keys)).join(''), states: 1 << HOST };
    };
    return { source: CHAT, words: Array.from({ length: 1 + random.below(4) }, word) };
  }

  private endingsOf(language: string | undefined): string[] {
    return (
      this.meta.hosts.find(({ code }) => code === language)?.endings.filter((ending) => /^[a-z]/.test(ending)) ?? []
    );
  }

  private drawName(type: number): string {
    const { random, lists } = this;
    const draw = random.next();
    if (type === 0) {
      if (draw < 0.45) return random.pick(lists.given);
      if (draw < 0.55) return random.pick(lists.surnames);
      if (draw < 0.59)
        return `${Array.from({ length: 1 + random.below(2) }, () => random.pick(lists.given)[0]).join(' ')} ${random.pick(lists.given)}`;
      return draw < 0.8 ? random.pick(lists.people) : `${random.pick(lists.given)} ${random.pick(lists.surnames)}`;
    }
    if (type === 1) return random.pick(draw < 0.75 ? lists.places : lists.towns);
    return random.pick(type === 2 ? lists.organizations : lists.others);
  }
}
