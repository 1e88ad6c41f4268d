import type { Annotate, Token } from '../annotation.ts';
import { isNameLabel, labelLanguage } from '../labels.ts';
import { isIndianLanguage } from '../languages.ts';
import { classAt, DIGIT, isLetterOrDigit } from '../text/characters.ts';
import { foldWord } from '../text/fold.ts';
import { mix } from '../text/hash.ts';
import type { Glosser } from '../translation/glosser.ts';
import { hashText } from '../transliteration/hashing.ts';
import { memoize } from '../transliteration/memo.ts';
import { type CueLists, NOUN_CUES, openCues, QUESTION_CUES, roughSound } from './cues.ts';

/** What the letters of a word give, whatever stands around it. All numbers are hashes. */
interface Spelling {
  readonly folded: string;
  readonly typed: number;
  readonly sound: number;
  readonly ngrams: readonly number[];
  /** Its last letter, last two and last three, where the southern languages mark a yes-or-no question. */
  readonly endings: readonly number[];
}

/** A word or number of a question, as the features see it. */
export interface Term {
  readonly spelling: Spelling;
  /** The hash of its English; of its type for a name; 0 for a particle. */
  readonly meaning: number;
  /** One of the cues in training/data/questions/cues, the type of a name after `@`, or ''. */
  readonly cue: string;
  readonly isName: boolean;
}

export interface Question {
  readonly terms: readonly Term[];
  readonly isEnglish: boolean;
  readonly hasQuestionMark: boolean;
}

export interface ReaderStages {
  readonly annotate: Annotate;
  readonly glosser: Pick<Glosser, 'gloss'>;
}

const MEMO_SIZE = 16_384;
const LONGEST_SPELLING = 24;
const QUESTION_MARK = /[?？؟¿❓❔⁇⁈⁉]/u;
const ADDRESS = /[/@]/;

function addNgrams(ngrams: number[], word: string, seed: number, shortest: number, longest: number): void {
  const padded = ` ${word} `;
  for (let start = 0; start < padded.length; start++) {
    let hash = seed;
    for (let end = start; end < Math.min(padded.length, start + longest); end++) {
      hash = mix(hash, padded.charCodeAt(end));
      if (end - start + 1 >= shortest) ngrams.push(hash);
    }
  }
}

function spell(text: string): Spelling {
  const folded = foldWord(text.slice(0, LONGEST_SPELLING));
  const sound = roughSound(folded);
  const ngrams: number[] = [];
  addNgrams(ngrams, folded, 1, 2, 5);
  addNgrams(ngrams, sound, 2, 3, 4);
  const endings = [1, 2, 3].map((length) => hashText(folded.slice(-length)));
  return { folded, typed: hashText(folded), sound: hashText(sound), ngrams, endings };
}

/** The second paper's pipeline: lower-case, take the names out, translate. Punctuation and addresses are dropped. */
export function createQuestionReader(lists: CueLists, { annotate, glosser }: ReaderStages): (text: string) => Question {
  const cues = openCues(lists);
  const spellingOf = memoize(MEMO_SIZE, spell);
  const cueFinders: Record<string, ((word: string) => string)[]> = {};
  const cueOf = (word: string, language: string, isEnglish = true): string => {
    cueFinders[language] ??= [false, true].map((exact) =>
      memoize(MEMO_SIZE, (text) => cues.ofWord(text, language, exact)),
    );
    return cueFinders[language][Number(isEnglish)](word);
  };
  const senseOf = memoize(MEMO_SIZE, (gloss) => {
    const english = foldWord(gloss);
    const words = english.split(' ');
    const last = words[words.length - 1];
    const phrase = words.length > 1 ? cues.ofPair(words[0], words[1], 'en') || questionCue(words[0]) : '';
    return { meaning: hashText(english), cue: phrase || cueOf(last, 'en') };
  });

  function questionCue(word: string): string {
    const cue = cueOf(word, 'en');
    return QUESTION_CUES.has(cue) ? cue : '';
  }

  function readTerm({ text, label }: Token, gloss: string | null, language: string, nameType?: string): Term {
    if (label === 'X' && classAt(text, 0) === DIGIT) {
      const spelling = spellingOf(text.length === 4 ? '0000' : '0');
      return { spelling, meaning: spelling.typed, cue: '', isName: false };
    }
    const spelling = spellingOf(text);
    const cue = cueOf(spelling.folded, language, label === 'en');
    if (nameType !== undefined && !QUESTION_CUES.has(cue)) {
      return { spelling, meaning: hashText(nameType), cue: `@${nameType}`, isName: true };
    }
    if (gloss === null) return { spelling, meaning: spelling.sound, cue, isName: false };
    // A noun on the English list is that noun, whatever the gloss makes of it.
    const isListed = NOUN_CUES.has(cue) && cue === cueOf(spelling.folded, 'en');
    const sense = senseOf(isListed ? spelling.folded : gloss);
    return { spelling, meaning: sense.meaning, cue: cue || sense.cue, isName: false };
  }

  return (question) => {
    const annotation = annotate(question);
    const { tokens, entities, language } = annotation;
    const glosses = glosser.gloss(annotation);
    const host = language ?? 'en';
    const terms: Term[] = [];
    let hasQuestionMark = false;
    let entity = 0;
    tokens.forEach((token, at) => {
      const { text, label, start } = token;
      if (!isLetterOrDigit(classAt(text, 0))) {
        hasQuestionMark ||= QUESTION_MARK.test(text);
        return;
      }
      if (label === 'X' && ADDRESS.test(text)) return;
      while (entity < entities.length && entities[entity].end <= start) entity++;
      const own = labelLanguage(label);
      const wordLanguage = isIndianLanguage(own) ? own : host;
      const nameType = isNameLabel(label) ? (entities[entity]?.type ?? 'other') : undefined;
      const term = readTerm(token, glosses[at], wordLanguage, nameType);
      const previous = terms.at(-1);
      const pairCue = previous ? cues.ofPair(previous.spelling.folded, term.spelling.folded, wordLanguage) : '';
      if (previous && pairCue) {
        terms[terms.length - 1] = { ...previous, cue: pairCue, isName: false };
        terms.push({ ...term, cue: 'joined', isName: false });
      } else terms.push(term);
    });
    return { terms, isEnglish: host === 'en', hasQuestionMark };
  };
}
