/** What the lexicon may know of a word besides its costs, a bit each. Weights files hold the bits. */
export const Mark = {
  givenName: 1 << 0,
  surname: 1 << 1,
  /** A name that is enough on its own, as famous people's are. */
  person: 1 << 2,
  place: 1 << 3,
  /** Any listed town, however small. */
  town: 1 << 4,
  organization: 1 << 5,
  otherName: 1 << 6,
  /** A word within a longer name. */
  inPlace: 1 << 7,
  inOrganization: 1 << 8,
  abbreviation: 1 << 9,
  /** A longer name starts with this word, or with this run of words. */
  startsPhrase: 1 << 10,
  /** Laughter, an interjection or a chat acronym. */
  chat: 1 << 11,
  /** An English function word. */
  grammar: 1 << 12,
  /** A greeting or term of address ("yaar"), which people drop into any language. */
  address: 1 << 13,
  /** A people, a faith or a language: it has a capital, and names nothing. */
  demonym: 1 << 14,
  /** Typed plainly, it is labelled the same in every context that training showed. */
  settledHost: 1 << 18,
  settledEnglish: 1 << 19,
} as const;

/** Anything that gives the marks of a word or phrase by its hash. */
export interface NameList {
  read(hash: number): number;
}

/** The marks that say what a word names. */
export const NAME_MARKS = Mark.startsPhrase - 1;

// Three more bits tell how often the word has a capital in the middle of a sentence: 0 unknown, 1 never, 5 always.
export const CAPITALS_SHIFT = 15;
export const CAPITALS_LEVELS = 6;

export const capitalsOf = (marks: number): number => (marks >> CAPITALS_SHIFT) & 7;

export const NAME_CLASSES = 8;

/** The strongest thing that the lists say of a word. */
export function nameClassOf(marks: number): number {
  if (marks & Mark.place) return 7;
  if (marks & Mark.organization) return 6;
  if (marks & Mark.person) return 5;
  if (marks & Mark.givenName) return 4;
  if (marks & Mark.surname) return 3;
  if (marks & Mark.otherName) return 2;
  return marks & Mark.town ? 1 : 0;
}
