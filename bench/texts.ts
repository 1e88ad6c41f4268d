import { createAnalyzer } from '../models/index.ts';
import { INDIAN_LANGUAGES, languageName } from '../models/languages.ts';
import { type Corpora, writtenData } from '../training/corpora.ts';
import { createRandom } from '../training/random.ts';
import { parseChat } from '../training/words/chat.ts';

/** Messages to warm a process on, and others to time it on. */
export interface Sample {
  readonly warm: readonly string[];
  readonly timed: readonly string[];
}

export interface Texts {
  readonly posts: Sample;
  readonly questions: Sample;
  /** Each language in Roman letters and in its own script, by a name to print. */
  byLanguage(): [name: string, sample: Sample][];
}

export const SHORT_MESSAGE = 'Virat Kohli kal Delhi me kitne baje aayega?';

/** The loopback Wikipedia has an article on each. */
export const NAMES = ['Virat Kohli', 'Delhi', 'Mumbai', 'Sachin Tendulkar'];

const shuffled = (texts: readonly string[]): string[] => createRandom(1).shuffle([...texts]);

const mapSample = ({ warm, timed }: Sample, change: (texts: readonly string[]) => string[]): Sample => ({
  warm: change(warm),
  timed: change(timed),
});

export function corpusTexts(corpora: Corpora): Texts {
  const splits = (read: (split: string) => string[]): Sample => ({
    warm: shuffled(read('train')),
    timed: shuffled(read('dev')),
  });
  const sentences = (name: string, column: number): Sample =>
    splits((split) =>
      corpora.sentences(`${name}.${split}.conll`).map((rows) => rows.map((row) => row[column]).join(' ')),
    );
  return {
    posts: splits((split) => corpora.table(`sentences/social.${split}.tsv`).map(([, post]) => post)),
    questions: splits((split) =>
      corpora.list('questions', `.${split}.tsv`).flatMap((path) => corpora.table(path).map((row) => row[2])),
    ),
    byLanguage: () => [
      ['English', sentences('entities/english-btc', 0)],
      ...INDIAN_LANGUAGES.flatMap((code): [string, Sample][] => [
        [`${languageName(code)}, Roman`, sentences(`transliteration/sentences-${code}`, 0)],
        [`${languageName(code)}, own script`, sentences(`transliteration/sentences-${code}`, 1)],
      ]),
    ],
  };
}

/** From the model-written training data, which is all the text that a checkout has. */
export function writtenTexts(): Texts {
  const halves = (texts: readonly string[]): Sample => {
    const warm = shuffled(texts);
    return { timed: warm.splice(warm.length >> 1), warm };
  };
  const chat = (code: string): string[] =>
    writtenData(`chat/${code}.txt`).map(([line]) =>
      parseChat(line, code)
        .map(({ text }) => text)
        .join(' '),
    );
  const codes = ['en', ...INDIAN_LANGUAGES];
  const { transliterate } = createAnalyzer();
  return {
    posts: halves(codes.flatMap(chat)),
    questions: halves(codes.flatMap((code) => writtenData(`questions/${code}.tsv`).map((row) => row[1]))),
    byLanguage: () => [
      ['English', halves(chat('en'))],
      ...INDIAN_LANGUAGES.flatMap((language): [string, Sample][] => {
        const roman = halves(chat(language));
        const native = mapSample(roman, (texts) => texts.map((text) => transliterate(text, { language }).text));
        return [
          [`${languageName(language)}, Roman`, roman],
          [`${languageName(language)}, own script`, native],
        ];
      }),
    ],
  };
}

/** The texts over and over, in a new order each time. */
export function* endlessly(texts: readonly string[]): Generator<string> {
  const random = createRandom(2);
  while (true) yield* random.shuffle([...texts]);
}

const SYLLABLES = 'k g ch j t d n p b m y r l v sh s h'
  .split(' ')
  .flatMap((c) => 'a e i o u'.split(' ').map((v) => c + v));
const SYLLABLES_A_WORD = 4;
// It shares no factor with the number of possible words, so stepping by it visits each of them once.
const STRIDE = 32_452_843;

/** Messages of made-up words that sound Indian. None comes twice, so no memo holds it. */
export function* neverRepeating(): Generator<string> {
  let number = 0;
  const word = (): string => {
    number = (number + STRIDE) % SYLLABLES.length ** SYLLABLES_A_WORD;
    const syllable = (_: unknown, at: number): string =>
      SYLLABLES[Math.floor(number / SYLLABLES.length ** at) % SYLLABLES.length];
    return Array.from({ length: SYLLABLES_A_WORD }, syllable).join('');
  };
  while (true) yield Array.from({ length: 12 }, word).join(' ');
}

/** Messages with names in them. Few, so that all are cached before any is timed. */
export const NAMED_MESSAGES = NAMES.flatMap((name) => [
  `${name} ke baare me aaj bahut kuch suna hai maine`,
  `kal news me phir se ${name} ki baat ho rahi thi`,
]);

export function take(source: Iterator<string>, count: number): string[] {
  return Array.from({ length: count }, () => source.next().value);
}
