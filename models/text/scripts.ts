export const LATIN = 0;

const SCRIPT_NAMES = [
  'Latin',
  'Devanagari',
  'Bengali',
  'Gurmukhi',
  'Gujarati',
  'Oriya',
  'Tamil',
  'Telugu',
  'Kannada',
  'Malayalam',
  'Sinhala',
  'Arabic',
  'other',
];
const ARABIC = SCRIPT_NAMES.indexOf('Arabic');
const OTHER = SCRIPT_NAMES.indexOf('other');

export const SCRIPT_COUNT = SCRIPT_NAMES.length;

export const scriptName = (script: number): string => SCRIPT_NAMES[script];

/** The script of a folded letter. Unicode gives each Indian script a block of 128, in the order of the names above. */
export function scriptOf(code: number): number {
  if (code < 0x2b0) return LATIN;
  if (code >= 0x900 && code < 0xe00) return 1 + ((code - 0x900) >> 7);
  return code >= 0x600 && code < 0x780 ? ARABIC : OTHER;
}
