import { stemmer } from 'stemmer';
import { foldWord } from '../text/fold.ts';

/** What a Wikipedia page says about its subject. */
export interface PageText {
  /** The text before the first heading. */
  readonly lead: string;
  readonly categories?: readonly string[];
}

const LEAD_LENGTH = 1200;
const MAX_CATEGORIES = 12;
const WORD = /\p{L}+|\d+/gu;
const ASIDE = /\([^()]*\)/g;
// Not the stop after an initial or a short title: "M. S. Dhoni", "Dr. Rao", "Apple Inc. is".
const SENTENCE_END = /(?<!\b(?:\p{Lu}\p{Ll}?|Mrs|Smt|Ltd|Pvt|Inc))\.(?=\s+\p{Lu}|\s*$)|\n/u;
const COPULA = /\b(?:is|was|are|were)\b/;
const END_OF_PHRASE =
  /\s(?:in|of|from|for|by|on|at|to|with|that|which|who|near|and (?:the|an?|is|was)|[a-z]{3,}ed (?:in|by|on|at|as|to|for|and)|known|held|built|written)\b/;
const OPENING = /^\s*(?:one of|(?:an?|the) (?:name|type|kind|group|member|part) of)\b/;
const LIFE_CATEGORY = /^living people$|\b(?:births|deaths)$/i;

/** The first sentence of a lead, without what it has in brackets. */
export function firstSentence(lead: string): string {
  // Twice, as pronunciations nest.
  const plain = lead.slice(0, LEAD_LENGTH).replace(ASIDE, '').replace(ASIDE, '').trim();
  return plain.split(SENTENCE_END, 1)[0].replaceAll(/\s+/g, ' ').replaceAll(' ,', ',').trim();
}

export function isLifeCategory(category: string): boolean {
  return LIFE_CATEGORY.test(category);
}

function stems(text: string): string[] {
  return (foldWord(text).match(WORD) ?? []).map((word) => (/\d/.test(word) ? '0'.repeat(word.length) : stemmer(word)));
}

/** "an Indian political party" of "an Indian political party founded in 2012". */
function nounPhrase(text: string): string[] {
  return stems(text.replace(OPENING, '').split(END_OF_PHRASE, 1)[0]);
}

/**
 * The distinct features of a page. The letter before the colon tells where a word stood: `h` at the head of the
 * defining phrase, `p` in that phrase, `s` in the subject, `f` in the first sentence, `w` anywhere in the lead.
 */
export function pageFeatures({ lead, categories = [] }: PageText): Set<string> {
  const features = new Set<string>();
  const add = (place: string, words: readonly string[]): void => {
    for (const word of words) features.add(`${place}:${word}`);
  };
  const addDefinition = (text: string): void => {
    const phrase = nounPhrase(text);
    add('p', phrase);
    add('h', phrase.slice(-1));
  };
  const sentence = firstSentence(lead);
  const copula = COPULA.exec(sentence);
  if (copula !== null) {
    add('s', stems(sentence.slice(0, copula.index)));
    addDefinition(sentence.slice(copula.index + copula[0].length));
  }
  add('f', stems(sentence));
  add('w', stems(lead.slice(0, LEAD_LENGTH)));
  const hasLifeDates = /^[^.]{0,80}\([^)]*(?:\bborn\b|\d{4}\s*[–-][^)]*\d{4})/.test(lead);
  if (hasLifeDates || categories.some(isLifeCategory)) add('h', ['(life)']);
  // A category defines its pages as a first sentence does: "Cities in Bihar", "Indian film directors".
  for (const category of categories.slice(0, MAX_CATEGORIES)) {
    if (!/^\d/.test(category)) add('p', nounPhrase(category).slice(-1));
  }
  return features;
}
