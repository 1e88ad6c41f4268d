import { mix } from '../text/hash.ts';
import { hashText } from '../transliteration/hashing.ts';
import { QUESTION_CUES } from './cues.ts';
import { findHead, findQuestionWord, isContent, isCuedNoun, nearest } from './focus.ts';
import { type Question, type Term } from './terms.ts';

/** The ways of looking at a question, each with the length that the vector of its features is given. */
const VIEW_LENGTHS = { words: 1, letters: 1, meaning: 1, focus: 0.7 };

export type View = keyof typeof VIEW_LENGTHS;

/** The hashes of a question's features, for each view. */
export type Features = Readonly<Record<View, readonly number[]>>;

/** The value of each of the `count` features that `view` found. */
export const featureValue = (view: View, count: number): number => VIEW_LENGTHS[view] / Math.sqrt(Math.max(count, 1));

const EDGE = 1;

/** `template` keeps the kinds of feature apart. Never 0, which marks an empty slot in the weights. */
const feature = (template: number, first: number, second = 0): number => mix(mix(mix(0, template), first), second) || 1;

const cueHash = (term: Term | undefined): number => (term === undefined ? EDGE : hashText(term.cue));
const meaningOf = (term: Term | undefined): number => term?.meaning ?? EDGE;
const soundOf = (term: Term | undefined): number => (term?.isName ? term.meaning : (term?.spelling.sound ?? EDGE));

export function extractFeatures(question: Question): Features {
  const { terms } = question;
  return {
    words: wordFeatures(terms),
    letters: letterFeatures(terms),
    meaning: meaningFeatures(terms),
    focus: focusFeatures(question),
  };
}

function wordFeatures(terms: readonly Term[]): number[] {
  const features: number[] = [];
  terms.forEach((term, at) => {
    features.push(feature(1, term.spelling.typed), feature(2, term.spelling.sound));
    features.push(feature(3, soundOf(at > 0 ? terms[at - 1] : undefined), soundOf(term)));
  });
  const last = terms.at(-1);
  if (last !== undefined) {
    features.push(feature(3, soundOf(last), EDGE));
    for (const ending of last.spelling.endings) features.push(feature(4, ending));
  }
  return features;
}

function letterFeatures(terms: readonly Term[]): number[] {
  const features: number[] = [];
  for (const { spelling, isName } of terms) if (!isName) for (const ngram of spelling.ngrams) features.push(ngram || 1);
  return features;
}

function meaningFeatures(terms: readonly Term[]): number[] {
  const features: number[] = [];
  let previous = EDGE;
  let previousCue = EDGE;
  for (const term of terms) {
    const { meaning } = term;
    if (meaning === 0 || meaning === previous) continue;
    const cue = cueHash(term);
    features.push(feature(10, meaning), feature(11, previous, meaning), feature(12, previousCue, cue));
    if (term.cue !== '') features.push(feature(13, cue));
    previous = meaning;
    previousCue = cue;
  }
  features.push(feature(11, previous, EDGE), feature(12, previousCue, EDGE));
  return features;
}

/** The question word, joined with each word that may settle what it asks for. */
function focusFeatures(question: Question): number[] {
  const { terms, isEnglish } = question;
  const at = findQuestionWord(question);
  // "naam ki" asks for the name; "hotel ki khola ache" asks for a yes or no.
  const isInside = !isEnglish && terms[at]?.cue === 'what' && at < terms.length - 2;
  const asker = mix(cueHash(terms[at]), Number(isInside));
  // Word order differs, so what is known by position is learnt apart for English.
  const placed = mix(asker, Number(isEnglish));
  const head = findHead(question, at);
  const from = at === -1 && !isEnglish ? terms.length : at;
  const [before, after] = [terms[from - 1], terms[from + 1]];
  const features = [
    feature(20, asker),
    feature(21, placed, Math.min(3, terms.length - 1 - from)),
    feature(22, soundOf(terms[at])),
    feature(23, meaningOf(head)),
    feature(24, cueHash(head)),
    feature(25, asker, meaningOf(head)),
    feature(26, asker, cueHash(head)),
    feature(27, placed, cueHash(head)),
    feature(28, placed, meaningOf(after)),
    feature(29, placed, meaningOf(before)),
    feature(30, placed, cueHash(after)),
    feature(31, placed, cueHash(before)),
    feature(32, mix(placed, cueHash(after)), cueHash(head)),
    feature(33, placed, cueHash(nearest(terms, from, 1, isCuedNoun))),
    feature(34, placed, cueHash(nearest(terms, from, -1, isCuedNoun))),
    feature(35, placed, meaningOf(nearest(terms, from, 1, isContent))),
    feature(36, placed, meaningOf(nearest(terms, from, -1, isContent))),
    feature(37, placed, meaningOf(terms.at(-1))),
    feature(38, placed, after?.spelling.endings[1] ?? EDGE),
    feature(39, placed, before?.spelling.endings[1] ?? EDGE),
    feature(40, placed, soundOf(after)),
    feature(41, placed, soundOf(before)),
    feature(42, placed, cueHash(terms[0])),
  ];
  terms.forEach((term, other) => {
    if (other === at) return;
    if (QUESTION_CUES.has(term.cue) || (isContent(term) && term.cue !== '')) {
      features.push(feature(43, asker, cueHash(term)), feature(44, mix(asker, cueHash(head)), cueHash(term)));
    }
    if (isContent(term)) features.push(feature(45, asker, term.meaning));
  });
  return features;
}
