import { INDIAN_LANGUAGES } from '../../models/languages.ts';
import { Mark } from '../../models/words/marks.ts';
import { writtenData } from '../corpora.ts';
import { type ListedName, MIN_FIRST_WORD } from './gazetteer.ts';

const WELL_KNOWN = Mark.person | Mark.place | Mark.organization | Mark.surname;
/** A word with this count in subtitles is English, whatever else it may be. */
export const COMMON_IN_SUBTITLES = 3000;
const MIN_ROOT = 5;

/** Well-known names that are not also everyday words. Corpora often count them as the language around them. */
export class PlainNames {
  private readonly names: ReadonlySet<string>;
  private readonly everyday: ReadonlySet<string>;
  private readonly endings: ReadonlyMap<string, readonly string[]>;

  constructor(
    listed: readonly ListedName[],
    english: ReadonlyMap<string, number>,
    endings: ReadonlyMap<string, readonly string[]>,
  ) {
    const rows = [
      ...INDIAN_LANGUAGES.flatMap((language) => writtenData(`vocabulary/${language}.tsv`)),
      ...writtenData('words/address.tsv'),
      ...writtenData('words/word-classes.tsv'),
    ];
    this.everyday = new Set(rows.flatMap(([first, words]) => [first, ...words.split(' ')]));
    this.endings = endings;
    this.names = new Set(
      listed
        .filter(({ mark, weight }) => weight > 1 && mark & WELL_KNOWN)
        .map(({ name, mark }) =>
          (mark === Mark.place && name.indexOf(' ') >= MIN_FIRST_WORD ? name.split(' ')[0] : name).toLowerCase(),
        )
        .filter(
          (name) => name.length > 2 && !this.everyday.has(name) && (english.get(name) ?? 0) < COMMON_IN_SUBTITLES,
        ),
    );
  }

  /** Whether a lower-case word is one, bare or with an ending of `language`. */
  has(word: string, language = ''): boolean {
    if (this.names.has(word)) return true;
    const isEnding = (ending: string): boolean =>
      word.length - ending.length >= MIN_ROOT && word.endsWith(ending) && this.names.has(word.slice(0, -ending.length));
    return language !== 'en' && !this.everyday.has(word) && (this.endings.get(language)?.some(isEnding) ?? false);
  }
}
