import { coarseLabel } from '../../models/labels.ts';
import {
  ALL_STATES,
  BEGIN,
  ENGLISH,
  HOST,
  INSIDE,
  MIXED,
  NAME_STATES,
  OTHER,
  PLAIN_STATES,
} from '../../models/words/states.ts';
import type { Row } from '../corpora.ts';

/** What a word is counted as, besides a language. */
export const NAME = 'NE';

/** A word, with as much as its corpus tells of it. */
export interface Word {
  readonly text: string;
  /** The states that it may have, a bit each: a bare NE is any name, and a word outside a name is any other. */
  readonly states: number;
  /** The language code, or NAME, whose word model it teaches. */
  readonly teaches?: string;
  /** The ending of an inflected name. */
  readonly ending?: string;
}

export interface Sentence {
  /** Corpora label by different conventions, so the tagger learns what is peculiar to each apart. */
  readonly source: string;
  readonly words: readonly Word[];
  /** Its Indian language, where that is known and not all of its words' labels are. */
  readonly language?: string;
}

export const textOf = ({ words }: Sentence): string => words.map(({ text }) => text).join(' ');

export const isName = ({ states }: Word): boolean => (states & PLAIN_STATES) === 0;

const TYPE_LETTERS = 'PLOX';
const BIO_TYPES = ['PER', 'LOC', 'ORG', 'MISC'];

export const typeOfLetter = (letter: string): number => TYPE_LETTERS.indexOf(letter);

const statesOfType = (type: number): number => (1 << (BEGIN + type)) | (1 << (INSIDE + type));

export function nameWords(texts: readonly string[], type: number): Word[] {
  return texts.map((text, index) => ({ text, states: 1 << ((index === 0 ? BEGIN : INSIDE) + type), teaches: NAME }));
}

/** A word with one of FIRE's labels. */
export function labelledWord(text: string, label: string): Word {
  switch (coarseLabel(label)) {
    case '?':
    case 'O':
      return { text, states: ALL_STATES };
    case 'X':
      return { text, states: 1 << OTHER };
    case 'MIX':
      return { text, states: 1 << MIXED };
    case 'NE': {
      const type = label.length > 3 ? typeOfLetter(label[3]) : -1;
      return { text, states: type < 0 ? NAME_STATES : statesOfType(type), teaches: NAME };
    }
    default:
      return { text, states: 1 << (label === 'en' ? ENGLISH : HOST), teaches: label };
  }
}

/** Words with BIO tags; `outside` makes those that are in no name. */
export function taggedWords(rows: readonly Row[], outside: (text: string) => Word): Word[] {
  return rows.map(([text, tag], index) => {
    if (tag === 'O') return outside(text);
    const continues = tag[0] === 'I' && rows[index - 1]?.[1].slice(1) === tag.slice(1);
    return { text, states: 1 << ((continues ? INSIDE : BEGIN) + BIO_TYPES.indexOf(tag.slice(2))), teaches: NAME };
  });
}

export interface TypedName {
  readonly start: number;
  readonly texts: string[];
  readonly type: number;
}

/** The names whose bounds and type the sentence gives exactly. */
export function typedNames({ words }: Sentence): TypedName[] {
  return words.flatMap(({ states }, start) => {
    const type = Math.log2(states) - BEGIN;
    if (!Number.isInteger(type) || type < 0 || type >= TYPE_LETTERS.length) return [];
    let end = start + 1;
    while (words[end]?.states === 1 << (INSIDE + type)) end++;
    return [{ start, type, texts: words.slice(start, end).map(({ text }) => text) }];
  });
}
