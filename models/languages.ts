/** The Indian languages of the shipped weights. Weights that users train may know more. */
export const INDIAN_LANGUAGES = ['hi', 'bn', 'gu', 'kn', 'ml', 'mr', 'ta', 'te'] as const;

export type IndianLanguage = (typeof INDIAN_LANGUAGES)[number];

export function isIndianLanguage(code: string | null | undefined): code is IndianLanguage {
  return INDIAN_LANGUAGES.includes(code as IndianLanguage);
}

let displayNames: Intl.DisplayNames | undefined;

/** "Hindi" for `hi`. */
export function languageName(code: string): string {
  if (code === 'O') return 'another language';
  // CLDR says "Bangla"; the docs and most Indian users say "Bengali".
  if (code === 'bn') return 'Bengali';
  displayNames ??= new Intl.DisplayNames('en', { type: 'language' });
  return displayNames.of(code) ?? code;
}
