const VOWELS = /[aeiou]+/g;
const MOST_VOWELS = 4;

/** The ways to shorten a word as chat does, by leaving out vowels between its consonants: "mjhe", "nhi", "kb". */
export function shortenings(roman: string): string[] {
  const inner = [...roman.matchAll(VOWELS)].filter(
    ({ 0: vowels, index }) => index > 0 && index + vowels.length < roman.length,
  );
  if (inner.length > MOST_VOWELS) return [];
  let forms = [roman];
  // From the right, so that the indexes stay true.
  for (const { 0: vowels, index } of inner.reverse()) {
    forms = forms.flatMap((form) => [form, form.slice(0, index) + form.slice(index + vowels.length)]);
  }
  return forms.slice(1);
}
