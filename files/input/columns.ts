import { KhichdiError } from '../../models/errors.ts';

export const DELIMITERS = [',', ';', '\t', '|'];

/** Excel's way for a file to state its delimiter. */
export const DELIMITER_LINE = /^"?sep=([,;\t|])"?$/i;

export const MAX_COLUMNS = 5000;

export type ColumnChoice = string | number | undefined;

const TEXT_WORD =
  '(text|message|msg|comment|tweet|post|review|body|content|sentence|utterance|question|query|feedback|caption)s?';
const TEXT_NAME = new RegExp(`^${TEXT_WORD}$`);
const ENDS_IN_TEXT_NAME = new RegExp(`^[a-z]{2,}[ _.-]${TEXT_WORD}$`);
/** Counts and flags that are named after the text, and our own columns. */
const NOT_TEXT = /^(khichdi|num|no|total|is|has)[ _.-]/;
const LISTED_COLUMNS = 30;

export function foldName(name: string): string {
  return name.normalize('NFKC').trim().replaceAll(/\s+/g, ' ').toLowerCase();
}

/** The positions of the columns that `choice` names or, without one, of those whose names suggest the text. */
export function matchingColumns(columns: readonly string[], choice?: ColumnChoice): number[] {
  const where = (test: (name: string) => boolean): number[] | undefined => {
    const found = columns.flatMap((name, index) => (test(name) ? [index] : []));
    return found.length > 0 ? found : undefined;
  };
  if (choice !== undefined) {
    return where((name) => name === choice) ?? where((name) => foldName(name) === foldName(String(choice))) ?? [];
  }
  const words = (name: string): string => foldName(name.replaceAll(/([a-z])([A-Z])/g, '$1 $2'));
  return (
    where((name) => TEXT_NAME.test(foldName(name))) ??
    where((name) => ENDS_IN_TEXT_NAME.test(words(name)) && !NOT_TEXT.test(words(name))) ??
    []
  );
}

/** The position of the text among the columns. `holdsText` rules out a count of "comments" beside the "text". */
export function chooseColumn(
  columns: readonly string[],
  choice: ColumnChoice,
  holdsText: (index: number) => boolean,
): number {
  const candidates = columns.map((name, index) =>
    choice !== undefined || foldName(name) === 'text' || holdsText(index) ? name : '',
  );
  const matches = matchingColumns(candidates, choice);
  if (matches.length === 1) return matches[0];
  const number = /^\d+$/.test(String(choice)) ? Number(choice) : 0;
  if (number >= 1 && number <= columns.length) return number - 1;
  // A lone heading of several words is as likely to be the first message.
  if (choice === undefined && columns.length === 1 && !/\s/.test(columns[0].trim())) return 0;

  const listed = columns.slice(0, LISTED_COLUMNS).map((name) => JSON.stringify(name.slice(0, 40)));
  const list = `The columns are ${listed.join(', ')}${columns.length > LISTED_COLUMNS ? ' and more' : ''}.`;
  const remedy = 'Set the column option to the name or number of the one that holds the text.';
  if (choice === undefined) {
    throw new KhichdiError('COLUMN_UNCLEAR', {
      problem: `It is not clear which column holds the text. ${list}`,
      remedy,
      field: 'column',
      value: columns,
    });
  }
  throw new KhichdiError(matches.length === 0 ? 'COLUMN_NOT_FOUND' : 'COLUMN_UNCLEAR', {
    problem: `There is ${matches.length === 0 ? 'no' : 'more than one'} column "${choice}". ${list}`,
    remedy,
    field: 'column',
    value: choice,
  });
}
