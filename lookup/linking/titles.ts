import { capitalized } from '../../models/capitalized.ts';
import { foldWord } from '../../models/text/fold.ts';

/** How a title resembles a name, from the closest way to the loosest. */
export type Resemblance =
  /** The same words, bar a qualifier: "Salem, Tamil Nadu", "Nani (actor)", "Apple Inc." */
  | 'same'
  /** The same, as another person might romanize it: "Kolkatta". */
  | 'spelling'
  | 'initials'
  | 'last-word'
  | 'first-word'
  | 'inside';

const SEPARATORS = /[\s._,'’-]+/u;
const QUALIFIER = /\s*\(.*\)$|, .*$/;
const GENERIC_ENDING = / (?:Inc\.?|Limited|Ltd\.?|Company|Corporation|Group|City|district|River)$/;
const SMALL_WORDS = new Set(['of', 'the', 'and', 'for', 'in', 'on', 'de', '&']);
const MAX_ACRONYM_LETTERS = 8;
const MAX_LEADING_ACRONYM_LETTERS = 4;
const MIN_SPELLING_LENGTH = 5;

export function nameWords(name: string): string[] {
  return foldWord(name).split(SEPARATORS).filter(Boolean);
}

export function withoutQualifier(title: string): string {
  return title.replace(QUALIFIER, '');
}

/**
 * The titles under which a name may have its article, likeliest first. Titles are case-sensitive and messages are not,
 * so these depend on how the name was typed only where that mixes the cases, as in "McDonald" or "UP Yoddhas".
 */
export function titlesFor(name: string): string[] {
  const typed = name
    .normalize('NFKC')
    .replaceAll(/\p{Default_Ignorable_Code_Point}/gu, '')
    .replaceAll('’', "'")
    .trim()
    .split(/\s+/);
  const words = typed.map((word) => word.toLowerCase());
  const inTitleCase = words.map((word, at) => (at > 0 && SMALL_WORDS.has(word) ? word : capitalized(word)));
  const titles = [inTitleCase.join(' ')];
  if (/\p{Ll}/u.test(name) && /\p{Lu}/u.test(name)) titles.unshift(capitalized(typed.join(' ')));
  const acronym = words[0].replaceAll('.', '').toUpperCase();
  if (acronym.length <= (words.length === 1 ? MAX_ACRONYM_LETTERS : MAX_LEADING_ACRONYM_LETTERS)) {
    titles.push([acronym, ...inTitleCase.slice(1)].join(' '));
  }
  return [...new Set(titles)];
}

function spellingKey(letters: string): string {
  return letters
    .replaceAll('ee', 'i')
    .replaceAll('oo', 'u')
    .replaceAll('w', 'v')
    .replaceAll(/(?<=[bdgjkt])h/g, '')
    .replaceAll(/(.)\1+/g, '$1');
}

export function resemblance(name: string, title: string): Resemblance | undefined {
  const words = nameWords(name);
  const letters = words.join('');
  const base = withoutQualifier(title);
  const baseWords = nameWords(base);
  const forms = [title, base, base.replace(GENERIC_ENDING, ''), base.replace(/^The /, '')].map((form) =>
    nameWords(form).join(''),
  );
  if (forms.includes(letters)) return 'same';
  if (letters.length >= MIN_SPELLING_LENGTH && forms.map(spellingKey).includes(spellingKey(letters))) return 'spelling';
  if (baseWords.length < 2) return undefined;
  const initials = [baseWords, baseWords.filter((word) => !SMALL_WORDS.has(word))].map((some) =>
    some.map((word) => word[0]).join(''),
  );
  if (letters.length > 1 && initials.includes(letters)) return 'initials';
  if (words.length === 1 && baseWords.at(-1) === letters) return 'last-word';
  if (words.length === 1 && baseWords[0] === letters) return 'first-word';
  return ` ${baseWords.join(' ')} `.includes(` ${words.join(' ')} `) ? 'inside' : undefined;
}
