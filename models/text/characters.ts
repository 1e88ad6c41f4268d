export const LOWER = 1;
export const UPPER = 2;
/** A letter of a script without capitals. */
export const CASELESS = 3;
export const DIGIT = 4;
/** A combining mark or an invisible character: it continues a word, and starts none. */
export const MARK = 5;
export const SPACE = 6;
export const PICTOGRAPH = 7;
export const SYMBOL = 8;

// The first that matches wins.
const RULES: readonly [RegExp, number][] = [
  [/\s/, SPACE],
  [/[\p{Extended_Pictographic}\p{Regional_Indicator}\p{Emoji_Modifier}]/u, PICTOGRAPH],
  [/[\p{M}\p{Cf}]/u, MARK],
  [/\p{Lowercase}/u, LOWER],
  [/\p{Uppercase}/u, UPPER],
  [/\p{L}/u, CASELESS],
  [/\p{Nd}/u, DIGIT],
];

// Filled as characters are met, which keeps start-up short.
const classes = new Uint8Array(0x110000);

function classify(point: number): number {
  const character = String.fromCodePoint(point);
  classes[point] = RULES.find(([pattern]) => pattern.test(character))?.[1] ?? SYMBOL;
  return classes[point];
}

export function classOf(point: number): number {
  return classes[point] || classify(point);
}

/** The class of the character at `index`; past the end of the text there is space. */
export function classAt(text: string, index: number): number {
  return index < text.length ? classOf(text.codePointAt(index) as number) : SPACE;
}

export function isLetter(characterClass: number): boolean {
  return characterClass <= CASELESS;
}

export function isLetterOrDigit(characterClass: number): boolean {
  return characterClass <= DIGIT;
}
