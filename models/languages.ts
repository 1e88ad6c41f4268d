/** The Indian languages of the shipped weights. Weights that users train may know more. */
export const INDIAN_LANGUAGES = ['hi', 'bn', 'gu', 'kn', 'ml', 'mr', 'ta', 'te'] as const;

export type IndianLanguage = (typeof INDIAN_LANGUAGES)[number];

export function isIndianLanguage(code: string | null | undefined): code is IndianLanguage {
  return INDIAN_LANGUAGES.includes(code as IndianLanguage);
}

// Intl takes longer to start than the tagger does, so it is asked only about languages that users add.
const NAMES: Readonly<Record<string, string>> = {
  en: 'English',
  hi: 'Hindi',
  bn: 'Bengali',
  gu: 'Gujarati',
  kn: 'Kannada',
  ml: 'Malayalam',
  mr: 'Marathi',
  ta: 'Tamil',
  te: 'Telugu',
  O: 'another language',
};

/** "Hindi" for `hi`. */
export function languageName(code: string): string {
  return NAMES[code] ?? new Intl.DisplayNames('en', { type: 'language' }).of(code) ?? code;
}
